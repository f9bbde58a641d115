package ui

import (
	"math"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/render"
	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/widget"
)

// stage opens a system with the given inputs and other nodes, paused on its first frame.
func stage(t *testing.T, system, nodes string) *driver {
	t.Helper()
	d := drive(t, Options{Document: documentOf(t, nodes+`, "all": {"type": "system", "inputs": {`+system+`}}`)})
	d.model.Clock.Step(0)
	d.settle()
	return d
}

func (d *driver) onScreen(at mgl64.Vec3) geom.Point {
	point, _ := d.viewport.GizmoView(d.areas().viewport).Project(at)
	return point
}

func (d *driver) handle(shape gizmo.Shape, axis int) gizmo.Handle {
	d.t.Helper()
	for _, h := range d.viewport.Gizmos.Handles {
		if h.Shape == shape && h.Axis == axis {
			return h
		}
	}
	d.t.Fatalf("there is no handle of shape %d on axis %d", shape, axis)
	return gizmo.Handle{}
}

// pull drags an arrow or a knob some metres its own way.
func (d *driver) pull(h gizmo.Handle, metres float64) {
	from := h.Outline[0]
	if h.Shape == gizmo.Arrow {
		from = h.Outline[1]
	}
	grip, _ := d.viewport.GizmoView(d.areas().viewport).Ray(from).OnLine(h.Origin, h.Direction)
	to := d.onScreen(grip.Add(h.Direction.Mul(metres)))
	d.stroke(widget.LeftButton, from, to.Shift(9, 9), to)
}

func (d *driver) expectNear(node, input string, want ...float64) {
	d.t.Helper()
	got, _ := d.model.Session.Graph().Nodes[node].Inputs[input].Numbers()
	for i := range want {
		if len(got) != len(want) || math.Abs(got[i]-want[i]) > 0.03 {
			d.t.Fatalf("%s.%s is %v, not %v", node, input, got, want)
		}
	}
}

const onlyJet = `"emitters": [{"link": "jet"}]`

func TestAClickSelectsAnInstanceAndItsArrowMovesItInTheSystemsFrame(t *testing.T) {
	d := stage(t, `"emitters": [{"link": "copy"}], "position": [1, 0, 0], "rotation": [0, 0, 90], "scale": 2`,
		`"jet": {"type": "emitter.point", "inputs": {"position": [0.25, 0.123456, 0], "motion": [0.5, 0, 0]}},
		"copy": {"type": "instance", "inputs": {"of": {"link": "jet"}}}`)
	opened, camera := d.model.Session.Document(), d.viewport.Camera
	d.model.Clock.Step(30)
	d.settle()
	if d.click(d.onScreen(mgl64.Vec3{1 - 2*0.123456, 1, 0})); !d.model.Canvas.IsSelected("copy") {
		t.Fatal("the marker is not where the emitter is")
	}
	d.pull(d.handle(gizmo.Arrow, 0), 1)
	d.expectNear("copy", "position", 0.75, 0.123456, 0)
	if y := d.model.Session.Document().Nodes["copy"].Inputs["position"].Items[1].Number; y != 0.123456 ||
		d.viewport.Camera != camera {
		t.Errorf("y became %v, and the camera %v", y, d.viewport.Camera)
	}
	if d.press(widget.Ctrl(glfw.KeyZ)); d.model.Session.Document() != opened {
		t.Errorf("one step back is\n%s", d.model.Session.Document().Marshal())
	}
}

func TestCtrlSnapsAndEscapeCancels(t *testing.T) {
	d := stage(t, onlyJet, `"jet": {"type": "emitter.point"}`)
	opened := d.model.Session.Document()
	d.click(d.onScreen(mgl64.Vec3{}))
	tip := d.handle(gizmo.Arrow, 0).Outline[1]
	d.ui.Input.Move(tip)
	d.ui.Input.Button(widget.LeftButton, true, glfw.ModControl)
	d.settle()
	d.ui.Input.Move(tip.Add(d.onScreen(mgl64.Vec3{1.97, 0, 0}).Sub(d.onScreen(mgl64.Vec3{}))))
	d.settle()
	d.expect("jet", "position", "[2, 0, 0]")
	d.press(widget.Plain(glfw.KeyEscape))
	d.ui.Input.Move(tip.Shift(30, 0))
	d.ui.Input.Button(widget.LeftButton, false, 0)
	if d.settle(); d.model.Session.Document() != opened || d.viewport.Camera != render.DefaultCamera() {
		t.Errorf("Escape left\n%s", d.model.Session.Document().Marshal())
	}
}

func TestAKeyedInputGetsAKeyAndALinkedOneHasNoHandle(t *testing.T) {
	d := stage(t, onlyJet, `"path": {"type": "value.keyframes", "inputs": {"keys": [[0, [0, 1, 0]]]}},
		"spin": {"type": "value.formula", "inputs": {"formula": "vec(0, t, 0)"}},
		"jet": {"type": "emitter.point", "inputs": {"position": {"link": "path"}, "rotation": {"link": "spin"}}}`)
	d.model.Clock.Step(60)
	d.model.Canvas.Select("jet")
	d.press(widget.Shift(glfw.KeyR))
	d.pull(d.handle(gizmo.Arrow, 0), 1)
	track := keys.Find(d.model.Session.Document(), keys.ID{Node: "path"})
	if len(track.Keys) != 2 || track.Keys[1].Time != 1 || math.Abs(track.Keys[1].Value[0]-1) > 0.03 || track.Keys[1].Value[1] != 1 {
		t.Errorf("the keys are %v", track.Keys)
	}
	d.model.Session.History.Do(effect.Connect("jet", "position", "spin"))
	d.simulate()
	if len(d.viewport.Gizmos.Handles) > 0 {
		t.Error("a formula's result has handles")
	}
}

func TestACollidersRingsTurnItAndItsKnobsSizeIt(t *testing.T) {
	d := stage(t, onlyJet+`, "position": [-2, 0, 0], "behaviors": [{"link": "hit"}]`, `"jet": {"type": "emitter.point"},
		"crate": {"type": "shape.box", "inputs": {"center": [0, 1, 0], "extent": [2, 1, 1]}},
		"hit": {"type": "event.collision", "inputs": {"shape": {"link": "crate"}}}`)
	d.press(widget.Plain(glfw.Key1))
	d.click(d.onScreen(mgl64.Vec3{1, 1.2, 0.5}))
	d.press(widget.Shift(glfw.KeyR))
	middle, slant := d.onScreen(mgl64.Vec3{0, 1, 0}), float32(gizmo.RingRadius*math.Sqrt2/2)
	d.stroke(widget.LeftButton, middle.Shift(slant, -slant), middle.Shift(0, -90), middle.Shift(-80, -80))
	if got, _ := d.model.Session.Document().Nodes["crate"].Inputs["rotation"].Numbers(); len(got) != 3 || got[0] != 0 ||
		got[1] != 0 ||
		math.Abs(got[2]-90) > 1.5 {
		t.Fatalf("a quarter turn anticlockwise gave %v", got)
	}
	d.press(widget.Shift(glfw.KeyS))
	if knob := d.handle(gizmo.Knob, 0); knob.Origin.Sub(mgl64.Vec3{0, 2, 0}).Len() > 0.05 {
		t.Errorf("the knob is at %v, and not on the turned face", knob.Origin)
	}
	d.pull(d.handle(gizmo.Knob, 0), 0.5)
	if got, _ := d.model.Session.Document().Nodes["crate"].Inputs["extent"].Numbers(); math.Abs(got[0]-3) > 0.06 || got[1] != 1 ||
		got[2] != 1 {
		t.Errorf("the extent is %v", got)
	}
}

func TestACurvesAnchorTakesItsHandleAlong(t *testing.T) {
	d := stage(t, onlyJet, `"jet": {"type": "emitter.bezier", "inputs": {"position": [0, 0.5, 0]}}`)
	d.model.Canvas.Select("jet")
	d.press(widget.Plain(glfw.Key1))
	d.click(d.onScreen(mgl64.Vec3{-1, 0.5, 0}))
	d.pull(d.handle(gizmo.Arrow, 1), -0.5)
	for i, want := range []mgl64.Vec3{{-1, -0.5, 0}, {-1, 0.5, 0}, {1, 1, 0}, {1, 0, 0}} {
		if got := d.viewport.Gizmos.Rig.Pose.Controls()[i]; got.Sub(want).Len() > 0.04 {
			t.Errorf("point %d is at %v, not %v", i, got, want)
		}
	}
}

func TestArrowsAreTheRealForcesInTheWorld(t *testing.T) {
	d := stage(
		t,
		onlyJet+`, "space": "local", "position": [1, 0, 0], "rotation": [0, 0, 90], "behaviors": [{"link": "wind"}, {"link": "stream"}]`,
		`"jet": {"type": "emitter.point", "inputs": {"mass": 4}}, "wind": {"type": "force.wind", "inputs": {"force": [8, 0, 0]}},
		"stream": {"type": "force.field", "inputs": {"formula": "vec(0, 0, x + t)", "mode": "velocity"}}`,
	)
	d.model.Clock.Step(30)
	check := func(acceleration mgl64.Vec3) {
		t.Helper()
		arrows := &d.viewport.Forces
		for i, at := range arrows.Points {
			if push := arrows.Pushes[i]; push.Acceleration.Sub(acceleration).Len() > 1e-4 ||
				push.Flow.Sub(mgl64.Vec3{0, 0, at[1] + 0.5}).Len() > 1e-4 {
				t.Fatalf("at %v the push is %v", at, push)
			}
		}
		if len(arrows.Points) < 50 {
			t.Fatalf("there are %d arrows", len(arrows.Points))
		}
	}
	d.press(widget.Shift(glfw.KeyV))
	check(mgl64.Vec3{0, 2, 0})
	d.model.Canvas.Select("stream")
	d.settle()
	check(mgl64.Vec3{})
}

func TestAxisViewsAreOrthographicUntilTheViewIsOrbited(t *testing.T) {
	d := stage(t, onlyJet, `"jet": {"type": "emitter.point"}`)
	area := d.areas().viewport
	expect := func(forward mgl64.Vec3) {
		t.Helper()
		if got := d.viewport.GizmoView(area).Forward(); got.Sub(forward).Len() > 1e-9 || d.viewport.Camera.Ortho == 0 {
			t.Fatalf("the camera looks along %v: %v", got, d.viewport.Camera)
		}
	}
	d.press(widget.Plain(glfw.Key7))
	expect(mgl64.Vec3{0, -1, 0})
	d.click(viewport.CompassArea(area).Center().Shift(viewport.CompassArm, 0))
	expect(mgl64.Vec3{-1, 0, 0})
	d.click(viewport.CompassArea(area).Center())
	expect(mgl64.Vec3{1, 0, 0})
	if d.stroke(widget.LeftButton, area.Center().Shift(90, -60), area.Center().Shift(120, -50)); d.viewport.Camera.Ortho != 0 {
		t.Error("the view is still orthographic")
	}
}
