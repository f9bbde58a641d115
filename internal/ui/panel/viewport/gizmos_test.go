package viewport_test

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
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

// stage opens a system with the given inputs and other nodes, paused on its first frame.
func stage(t *testing.T, system, nodes string) *uitest.Driver {
	t.Helper()
	d := uitest.DriveNodes(t, nodes+`, "all": {"type": "system", "inputs": {`+system+`}}`)
	d.Model.Clock.Step(0)
	d.Settle()
	return d
}

func onScreen(d *uitest.Driver, at mgl64.Vec3) geom.Point {
	point, _ := d.Viewport.GizmoView(d.Areas().Viewport).Project(at)
	return point
}

func handle(d *uitest.Driver, shape gizmo.Shape, axis int) gizmo.Handle {
	d.T.Helper()
	for _, h := range d.Viewport.Handles() {
		if h.Shape == shape && h.Axis == axis {
			return h
		}
	}
	d.T.Fatalf("there is no handle of shape %d on axis %d", shape, axis)
	return gizmo.Handle{}
}

// pull drags an arrow or a knob some metres its own way.
func pull(d *uitest.Driver, h gizmo.Handle, metres float64) {
	from := h.Outline[0]
	if h.Shape == gizmo.Arrow {
		from = h.Outline[1]
	}
	grip, _ := d.Viewport.GizmoView(d.Areas().Viewport).Ray(from).OnLine(h.Origin, h.Direction)
	to := onScreen(d, grip.Add(h.Direction.Mul(metres)))
	d.Stroke(widget.LeftButton, from, to.Shift(9, 9), to)
}

func expectNear(d *uitest.Driver, node, input string, want ...float64) {
	d.T.Helper()
	got, _ := d.Model.Session.Graph().Nodes[node].Inputs[input].Numbers()
	for i := range want {
		if len(got) != len(want) || math.Abs(got[i]-want[i]) > 0.03 {
			d.T.Fatalf("%s.%s is %v, not %v", node, input, got, want)
		}
	}
}

const onlyJet = `"emitters": [{"link": "jet"}]`

func TestAClickSelectsAnInstanceAndItsArrowMovesItInTheSystemsFrame(t *testing.T) {
	d := stage(t, `"emitters": [{"link": "copy"}], "position": [1, 0, 0], "rotation": [0, 0, 90], "scale": 2`,
		`"jet": {"type": "emitter.point", "inputs": {"position": [0.25, 0.123456, 0], "motion": [0.5, 0, 0]}},
		"copy": {"type": "instance", "inputs": {"of": {"link": "jet"}}}`)
	opened, camera := d.Model.Session.Document(), *d.Viewport.Camera()
	d.Model.Clock.Step(30)
	d.Settle()
	d.Click(onScreen(d, mgl64.Vec3{1 - 2*0.123456, 1, 0}))
	if !d.Model.Canvas.IsSelected("copy") {
		t.Fatal("the marker is not where the emitter is")
	}
	pull(d, handle(d, gizmo.Arrow, 0), 1)
	expectNear(d, "copy", "position", 0.75, 0.123456, 0)
	if y := d.Model.Session.Document().Nodes["copy"].Inputs["position"].Items[1].Number; y != 0.123456 ||
		*d.Viewport.Camera() != camera {
		t.Errorf("y became %v, and the camera %v", y, *d.Viewport.Camera())
	}
	d.Press(widget.Ctrl(glfw.KeyZ))
	if d.Model.Session.Document() != opened {
		t.Errorf("one step back is\n%s", d.Model.Session.Document().Marshal())
	}
}

func TestCtrlSnapsAndEscapeCancels(t *testing.T) {
	d := stage(t, onlyJet, `"jet": {"type": "emitter.point"}`)
	opened := d.Model.Session.Document()
	d.Click(onScreen(d, mgl64.Vec3{}))
	tip := handle(d, gizmo.Arrow, 0).Outline[1]
	d.UI.Input.Move(tip)
	d.UI.Input.Button(widget.LeftButton, true, glfw.ModControl)
	d.Settle()
	d.UI.Input.Move(tip.Add(onScreen(d, mgl64.Vec3{1.97, 0, 0}).Sub(onScreen(d, mgl64.Vec3{}))))
	d.Settle()
	d.Expect("jet", "position", "[2, 0, 0]")
	d.Press(widget.Plain(glfw.KeyEscape))
	d.UI.Input.Move(tip.Shift(30, 0))
	d.UI.Input.Button(widget.LeftButton, false, 0)
	d.Settle()
	if d.Model.Session.Document() != opened || *d.Viewport.Camera() != render.DefaultCamera() {
		t.Errorf("Escape left\n%s", d.Model.Session.Document().Marshal())
	}
}

func TestAKeyedInputGetsAKeyAndALinkedOneHasNoHandle(t *testing.T) {
	d := stage(t, onlyJet, `"path": {"type": "value.keyframes", "inputs": {"keys": [[0, [0, 1, 0]]]}},
		"spin": {"type": "value.formula", "inputs": {"formula": "vec(0, t, 0)"}},
		"jet": {"type": "emitter.point", "inputs": {"position": {"link": "path"}, "rotation": {"link": "spin"}}}`)
	d.Model.Clock.Step(60)
	d.Model.Canvas.Select("jet")
	d.Press(widget.Shift(glfw.KeyR))
	pull(d, handle(d, gizmo.Arrow, 0), 1)
	track := keys.Find(d.Model.Session.Document(), keys.ID{Node: "path"})
	if len(track.Keys) != 2 || track.Keys[1].Time != 1 || math.Abs(track.Keys[1].Value[0]-1) > 0.03 || track.Keys[1].Value[1] != 1 {
		t.Errorf("the keys are %v", track.Keys)
	}
	d.Model.Session.History.Do(effect.Connect("jet", "position", "spin"))
	d.Simulate()
	if len(d.Viewport.Handles()) > 0 {
		t.Error("a formula's result has handles")
	}
}

func TestACollidersRingsTurnItAndItsKnobsSizeIt(t *testing.T) {
	d := stage(t, onlyJet+`, "position": [-2, 0, 0], "behaviors": [{"link": "hit"}]`, `"jet": {"type": "emitter.point"},
		"crate": {"type": "shape.box", "inputs": {"center": [0, 1, 0], "extent": [2, 1, 1]}},
		"hit": {"type": "event.collision", "inputs": {"shape": {"link": "crate"}}}`)
	d.Press(widget.Plain(glfw.Key1))
	d.Click(onScreen(d, mgl64.Vec3{1, 1.2, 0.5}))
	d.Press(widget.Shift(glfw.KeyR))
	middle, slant := onScreen(d, mgl64.Vec3{0, 1, 0}), float32(gizmo.RingRadius*math.Sqrt2/2)
	d.Stroke(widget.LeftButton, middle.Shift(slant, -slant), middle.Shift(0, -90), middle.Shift(-80, -80))
	if got, _ := d.Model.Session.Document().Nodes["crate"].Inputs["rotation"].Numbers(); len(got) != 3 || got[0] != 0 ||
		got[1] != 0 ||
		math.Abs(got[2]-90) > 1.5 {
		t.Fatalf("a quarter turn anticlockwise gave %v", got)
	}
	d.Press(widget.Shift(glfw.KeyS))
	if knob := handle(d, gizmo.Knob, 0); knob.Origin.Sub(mgl64.Vec3{0, 2, 0}).Len() > 0.05 {
		t.Errorf("the knob is at %v, and not on the turned face", knob.Origin)
	}
	pull(d, handle(d, gizmo.Knob, 0), 0.5)
	if got, _ := d.Model.Session.Document().Nodes["crate"].Inputs["extent"].Numbers(); math.Abs(got[0]-3) > 0.06 || got[1] != 1 ||
		got[2] != 1 {
		t.Errorf("the extent is %v", got)
	}
}

func TestACurvesAnchorTakesItsHandleAlong(t *testing.T) {
	d := stage(t, onlyJet, `"jet": {"type": "emitter.bezier", "inputs": {"position": [0, 0.5, 0]}}`)
	d.Model.Canvas.Select("jet")
	d.Press(widget.Plain(glfw.Key1))
	d.Click(onScreen(d, mgl64.Vec3{-1, 0.5, 0}))
	pull(d, handle(d, gizmo.Arrow, 1), -0.5)
	for i, want := range []mgl64.Vec3{{-1, -0.5, 0}, {-1, 0.5, 0}, {1, 1, 0}, {1, 0, 0}} {
		if got := d.Viewport.HeldPose().Controls()[i]; got.Sub(want).Len() > 0.04 {
			t.Errorf("point %d is at %v, not %v", i, got, want)
		}
	}
}

func TestArrowsAreTheRealForcesInTheWorld(t *testing.T) {
	d := stage(
		t,
		onlyJet+`, "space": "local", "position": [1, 0, 0], "rotation": [0, 0, 90],
			"behaviors": [{"link": "wind"}, {"link": "stream"}]`,
		`"jet": {"type": "emitter.point", "inputs": {"mass": 4}}, "wind": {"type": "force.wind", "inputs": {"force": [8, 0, 0]}},
		"stream": {"type": "force.field", "inputs": {"formula": "vec(0, 0, x + t)", "mode": "velocity"}}`,
	)
	d.Model.Clock.Step(30)
	check := func(acceleration mgl64.Vec3) {
		t.Helper()
		points, samples := d.Viewport.ForceArrows()
		for i, at := range points {
			if force := samples[i]; force.Acceleration.Sub(acceleration).Len() > 1e-4 ||
				force.Flow.Sub(mgl64.Vec3{0, 0, at[1] + 0.5}).Len() > 1e-4 {
				t.Fatalf("at %v the force is %v", at, force)
			}
		}
		if len(points) < 50 {
			t.Fatalf("there are %d arrows", len(points))
		}
	}
	d.Press(widget.Shift(glfw.KeyV))
	check(mgl64.Vec3{0, 2, 0})
	d.Model.Canvas.Select("stream")
	d.Settle()
	check(mgl64.Vec3{})
}

func TestAxisViewsAreOrthographicUntilTheViewIsOrbited(t *testing.T) {
	d := stage(t, onlyJet, `"jet": {"type": "emitter.point"}`)
	area := d.Areas().Viewport
	expect := func(forward mgl64.Vec3) {
		t.Helper()
		if got := d.Viewport.GizmoView(area).Forward(); got.Sub(forward).Len() > 1e-9 || d.Viewport.Camera().Ortho == 0 {
			t.Fatalf("the camera looks along %v: %v", got, *d.Viewport.Camera())
		}
	}
	d.Press(widget.Plain(glfw.Key7))
	expect(mgl64.Vec3{0, -1, 0})
	d.Click(viewport.CompassArea(area).Center().Shift(viewport.CompassArm, 0))
	expect(mgl64.Vec3{-1, 0, 0})
	d.Click(viewport.CompassArea(area).Center())
	expect(mgl64.Vec3{1, 0, 0})
	d.Stroke(widget.LeftButton, area.Center().Shift(90, -60), area.Center().Shift(120, -50))
	if d.Viewport.Camera().Ortho != 0 {
		t.Error("the view is still orthographic")
	}
}

func TestInsideAGroupHandlesAreItsOwn(t *testing.T) {
	d := uitest.InsideGroup(t, uitest.SmallEffect, "jet", "drops")
	d.Model.Canvas.Select("jet")
	d.Settle()
	pull(d, handle(d, gizmo.Arrow, 0), 0.5)
	expectNear(d, "jet", "position", 0.5, 0, 0)
}
