package viewport_test

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/render"
	"mote/internal/ui"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

func clickTool(d *uitest.Driver, tool int) {
	d.Click(viewport.ViewToolArea(d.Areas().Viewport, tool).Center())
}

func TestBackgroundsAreChosenInThePopup(t *testing.T) {
	d := uitest.Drive(t, ui.Options{})
	camera, view := *d.Viewport.Camera(), d.Areas().Viewport
	bare := geom.Sized(view.Min.Shift(10, view.Height()-106), 96, 96)
	clickTool(d, viewport.GridTool)
	clickTool(d, viewport.BackgroundTool)
	for i, preset := range viewport.Backgrounds() {
		d.Click(viewport.SwatchArea(view, i).Center())
		if got := d.Count(bare, uitest.Near(preset)); got != 96*96 {
			t.Errorf("%d pixels are %v", got, preset)
		}
	}
	d.Click(viewport.SwatchArea(view, len(viewport.Backgrounds())).Center())
	if light := d.Count(bare, func(r, _, _ uint8) bool { return r > 100 }); light != 96*96/2 {
		t.Errorf("%d pixels of the checkerboard are light", light)
	}
	d.Click(viewport.SwatchArea(view, 4).Center().Shift(0, 80)) // in the picker's square
	custom := d.Viewport.Background()
	if r, g, _, _ := custom.Channels(); r == g || d.Count(bare, uitest.Near(custom)) != 96*96 {
		t.Errorf("the custom background %08x is grey, or is not shown", custom)
	}
	d.Press(widget.Plain(glfw.KeyEscape))
	if d.Model.Session.History.Dirty() || *d.Viewport.Camera() != camera {
		t.Error("the options changed the document or the view")
	}
	d.Press(widget.Ctrl(glfw.KeyN))
	if d.Count(bare, uitest.Near(custom)) != 96*96 {
		t.Error("the background went with the document")
	}
}

func TestWireframeDrawsOnlyEdges(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.Squares(1, `"square"`))
	d.Press(widget.Plain(glfw.KeyG))
	d.Simulate()
	isDrawn := func(r, g, b uint8) bool { return !uitest.Near(viewport.Backgrounds()[0])(r, g, b) }
	filled := d.Count(d.Middle(), isDrawn)
	clickTool(d, int(render.Wireframe))
	if edges := d.Count(d.Middle(), isDrawn); edges < 50 || edges > filled/5 {
		t.Errorf("%d pixels of wire, after %d filled", edges, filled)
	}
	d.Press(widget.Plain(glfw.KeyW))
	if d.Count(d.Middle(), isDrawn) != filled {
		t.Error("W did not bring the shaded view back")
	}
}

func TestTheLegendHasTheHeatMapsColors(t *testing.T) {
	d := uitest.Drive(t, ui.Options{})
	d.Press(widget.Plain(glfw.KeyO))
	for i, heat := range viewport.HeatColors {
		layers := 1 << (2 * i)
		d.Open(uitest.DocumentOf(t, uitest.Squares(layers, `"square"`)), "")
		d.Simulate()
		corner, _ := d.Areas().Viewport.CutBottom(70)
		picture, legend := d.Count(d.Middle(), uitest.Near(heat)), d.Count(corner, uitest.Near(heat))
		if picture < 5000 || legend == 0 {
			t.Errorf("the colour for %d layers has %d pixels in the picture and %d in the legend", layers, picture, legend)
		}
	}
}

func TestSpringsAreShownFromTheCache(t *testing.T) {
	d := uitest.DriveNodes(t, `"weave": {"type": "spring.weave", "inputs": {"rules": "cloth"}},
		"grid": {"type": "emitter.grid", "inputs": {"counts": [6, 6, 1], "spacing": 0.4, "rate": 0, "burst": 1,
		"initializers": [{"link": "weave"}]}},
		"all": {"type": "system", "inputs": {"emitters": [{"link": "grid"}]}}`)
	d.Viewport.HideGrid()
	d.Model.Clock.Step(30)
	for d.Simulate(); d.Model.Status.Filling; d.Settle() {
		<-d.Woken
	}
	lit := func() int {
		return d.Count(d.Areas().Viewport.Inset(50, 130), func(r, g, b uint8) bool { return max(r, g, b) > 80 })
	}
	before, hidden := d.Model.Status, lit()
	d.Click(viewport.ViewToolArea(d.Areas().Viewport, viewport.SpringsTool).Center())
	d.Simulate()
	if lit() < hidden+500 {
		t.Errorf("%d pixels are lit with the springs, and %d without", lit(), hidden)
	}
	if d.Model.Status.Memory != before.Memory || len(d.Model.Status.Cached) != len(before.Cached) {
		t.Errorf("the cache went from %d bytes to %d", before.Memory, d.Model.Status.Memory)
	}
}
