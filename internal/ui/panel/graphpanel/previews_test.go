package graphpanel_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

// material is a square that is green to the left of an edge, which sweeps across it in the second that it lives.
const material = `
	"tint": {"type": "value.formula", "inputs": {"formula": "vec(0, surface.uv.x < a + life, 0)", "a": 0.25}},
	"jet": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 1, "lifetime": 1, "velocity": [0, 0, 0], "position": [0, 1, 0]}},
	"look": {"type": "render.billboard", "inputs": {"size": 2, "texture": "square", "color": {"link": "tint"}}},
	"one": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}}`

func pausedMaterial(t *testing.T) *uitest.Driver {
	t.Helper()
	d := uitest.DriveNodes(t, material)
	d.Model.Clock.Step(0)
	d.Simulate()
	return d
}

func previewArea(d *uitest.Driver, id string) geom.Rect {
	return d.Model.Canvas.View.RectToScreen(d.Model.Canvas.Model().Box(id).Preview)
}

// greenShare returns how much of a node's preview is green.
func greenShare(d *uitest.Driver, id string) float32 {
	area := previewArea(d, id)
	return float32(d.Count(area, uitest.IsGreen)) / (area.Width() * area.Height())
}

func expectGreen(d *uitest.Driver, want float32) {
	d.T.Helper()
	if got := greenShare(d, "tint"); !(got > want-0.04 && got < want+0.04) {
		d.T.Errorf("%.2f of the preview is green, not %.2f", got, want)
	}
}

func edit(d *uitest.Driver, edit effect.Edit) {
	d.Model.Session.History.Do(edit)
	d.Simulate()
}

func TestAPreviewFollowsEditsAndThePlayhead(t *testing.T) {
	d := pausedMaterial(t)
	expectGreen(d, 0.25)
	edit(d, effect.SetInput("tint", "a", effect.NumberOf(0.5)))
	expectGreen(d, 0.5)
	d.Model.Clock.Step(15)
	d.Simulate()
	expectGreen(d, 0.75)

	size := d.Model.Canvas.Model().Box("tint").Rect
	edit(d, effect.SetInput("tint", "formula", effect.TextOf("vec(")))
	expectGreen(d, 0)
	if d.Model.Canvas.Model().Box("tint").Rect != size {
		t.Error("a slip in the formula changed the node's size")
	}
	edit(d, effect.SetInput("tint", "formula", effect.TextOf("life")))
	if box := d.Model.Canvas.Model().Box("tint"); box.Preview != (geom.Rect{}) || box.Rect.Height() >= size.Height() {
		t.Error("a value that is the same all over still has room for a preview")
	}
}

func TestSlowPreviewsArriveFromTheBackground(t *testing.T) {
	d := pausedMaterial(t)
	d.Model.Session.Worker.Patience = time.Nanosecond
	d.Model.Session.History.Do(effect.SetInput("tint", "a", effect.NumberOf(1)))
	d.Until("the new preview", func() bool { return greenShare(d, "tint") > 0.95 })
}

func TestAPreviewIsPartOfItsNode(t *testing.T) {
	d := pausedMaterial(t)
	canvas := d.Model.Canvas
	box := canvas.Model().Box("tint")
	if box.Preview.Min.Y < box.Rows[len(box.Rows)-1].Rect.Max.Y || box.Rect.Union(box.Preview) != box.Rect {
		t.Errorf("the preview at %v is not under the rows of %v", box.Preview, box.Rect)
	}
	d.Click(previewArea(d, "tint").Center())
	if !canvas.IsSelected("tint") || d.Model.Session.History.Dirty() {
		t.Error("a click on the preview did not just select its node")
	}
	if d.Graph.PreviewsPainted() != 1 {
		t.Fatal("the preview in view is not painted")
	}
	canvas.View.Pan(geom.Pt(5000, 0))
	d.Settle()
	if d.Graph.PreviewsPainted() != 0 {
		t.Error("a preview out of view is still painted")
	}
}

func TestNodesInsideAGroupHavePreviews(t *testing.T) {
	d := uitest.InsideGroup(t, material, "tint")
	d.Simulate()
	expectGreen(d, 0.25)
}

// The middle of a plain wire has its colour, and that of a double wire the canvas's.
func TestSurfaceWiresAreDouble(t *testing.T) {
	d := pausedMaterial(t)
	d.Click(d.Header("one"))
	view := &d.Model.Canvas.View
	for view.TextSize() < slices.Max(graph.TextSizes) {
		view.ZoomAt(view.Area.Center(), 1)
	}
	for _, wire := range d.Model.Canvas.Model().Wires {
		view.CenterOn(wire.From.At.Add(wire.To.At).Scale(0.5))
		d.Settle()
		middle := geom.Sized(view.Area.Center().Round(), 1, 1)
		if hollow := d.Count(middle, uitest.Near(theme.Canvas)) == 1; hollow != (wire.From.Node == "tint") {
			t.Errorf("the wire from %s: hollow is %v", wire.From.Node, hollow)
		}
	}
}

func TestASurfaceWireIntoTheSimulationMarksBothEnds(t *testing.T) {
	d := pausedMaterial(t)
	edit(d, effect.Connect("jet", "velocity", "tint"))
	if problems := d.Model.Problems(); len(problems) != 1 || problems[0].Node != "tint" {
		t.Errorf("the problems are %v", problems)
	}
	for id, want := range map[string]bool{"tint": true, "jet": true, "one": false} {
		area := d.Model.Canvas.View.RectToScreen(d.Model.Canvas.Model().Box(id).Rect).Inset(-3, -3)
		if marked := d.Count(area, uitest.Near(theme.Error)) > 100; marked != want {
			t.Errorf("%s: marked is %v", id, marked)
		}
	}
}

func TestNewNodesAreWiredWhereASurfaceValueFits(t *testing.T) {
	d := uitest.DriveNodes(t, `"surface": {"type": "value.surface"}, "look": {"type": "render.billboard"}`)
	d.Simulate()
	canvas := d.Model.Canvas
	uv := canvas.Model().Box("surface").Outputs[0]
	if canvas.CanAdd(nodes.Lookup("force.gravity"), uv) {
		t.Error("a force is offered for the surface's UV")
	}
	canvas.Add(nodes.Lookup("render.ring"), geom.Pt(900, 0), &uv)
	d.Expect("ring", "uv", `{"link": "surface"}`)
	canvas.Add(nodes.Lookup("value.texture"), geom.Pt(900, 900), &graph.Socket{Node: "look", Name: "erosion"})
	d.Expect("look", "erosion", `{"link": "texture.alpha"}`)
}

// programs draws the window, and lists the shader programs of its context.
func programs(d *uitest.Driver) (names []uint32) {
	d.Draw(uitest.ScreenWidth, uitest.ScreenHeight)
	for name := range uint32(2000) {
		if gl.IsProgram(name) {
			names = append(names, name)
		}
	}
	return names
}

func TestAMaterialsSliderCompilesNoShaderAndSimulatesNothing(t *testing.T) {
	d := pausedMaterial(t)
	d.Click(d.Header("tint"))
	d.Model.Clock.Step(6)
	d.Until("a full cache", func() bool { return !d.Model.Status.Filling && len(d.Model.Status.Cached) > 0 })
	d.Simulate()
	green := func() int { return d.Count(d.Areas().Viewport, uitest.IsGreen) }
	shaders, recipes, cached, drawn := programs(d), d.Model.Session.Effect.Recipes(), d.Model.Status.Cached, green()

	at := d.Field("tint", "a", "")
	d.UI.Input.Move(at)
	d.UI.Input.Button(widget.LeftButton, true, 0)
	for _, by := range []float32{0, 10, 20, 40} {
		d.UI.Input.Move(at.Shift(by, 0))
		d.Simulate()
		if !slices.Equal(programs(d), shaders) {
			t.Fatal("the drag compiled a shader")
		}
		if !reflect.DeepEqual(d.Model.Session.Effect.Recipes(), recipes) || !reflect.DeepEqual(d.Model.Status.Cached, cached) {
			t.Fatal("the drag dropped the simulation's cache")
		}
	}
	d.UI.Input.Button(widget.LeftButton, false, 0)
	if drawn == 0 || green() <= drawn {
		t.Errorf("the drag took the green pixels from %d to %d", drawn, green())
	}
	edit(d, effect.SetInput("tint", "formula", effect.TextOf("surface.uv.y")))
	if slices.Equal(programs(d), shaders) {
		t.Error("a new formula's shader went unnoticed, so this test sees none")
	}
}
