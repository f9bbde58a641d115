package ui

import (
	"fmt"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/render"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// squares is a stack of particles that fills the middle of the view. texture is JSON.
func squares(count int, texture string) string {
	return fmt.Sprintf(`
	"jet": {"type": "emitter.point", "inputs": {"rate": 0, "burst": %d, "endless": true, "velocity": [0, 0, 0], "position": [0, 1, 0]}},
	"look": {"type": "render.billboard", "inputs": {"size": 4, "texture": %s}},
	"stack": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}},`, count, texture)
}

func near(c theme.Color) func(r, g, b uint8) bool {
	within := func(got uint8, want theme.Color) bool {
		return max(int(got)-int(want&0xff), int(want&0xff)-int(got)) <= 3
	}
	return func(r, g, b uint8) bool { return within(r, c>>24) && within(g, c>>16) && within(b, c>>8) }
}

// middle is a part of the viewport that no caption or button covers.
func (d *driver) middle() geom.Rect {
	return geom.Sized(d.areas().viewport.Center().Round().Shift(-100, -100), 200, 200)
}

func (d *driver) clickTool(tool int) {
	d.click(viewport.ViewToolArea(d.areas().viewport, tool).Center())
}

func TestBackgroundsAreChosenInThePopup(t *testing.T) {
	d := drive(t, Options{})
	camera, view := d.viewport.Camera, d.areas().viewport
	bare := geom.Sized(view.Min.Shift(10, 450), 96, 96)
	d.clickTool(viewport.GridTool)
	d.clickTool(viewport.BackgroundTool)
	for i, preset := range viewport.Backgrounds {
		d.click(viewport.SwatchArea(view, i).Center())
		if got := d.count(bare, near(preset.Color)); got != 96*96 {
			t.Errorf("%d pixels are %s", got, preset.Name)
		}
	}
	d.click(viewport.SwatchArea(view, len(viewport.Backgrounds)).Center())
	if light := d.count(bare, func(r, _, _ uint8) bool { return r > 100 }); light != 96*96/2 {
		t.Errorf("%d pixels of the checkerboard are light", light)
	}
	d.click(viewport.SwatchArea(view, 4).Center().Shift(0, 80)) // in the picker's square
	custom := d.viewport.Options.Background
	if r, g, _, _ := custom.Channels(); r == g || d.count(bare, near(custom)) != 96*96 {
		t.Errorf("the custom background %08x is grey, or is not shown", custom)
	}
	d.press(widget.Plain(glfw.KeyEscape))
	if d.model.Session.History.Dirty() || d.viewport.Camera != camera {
		t.Error("the options changed the document or the view")
	}
	if d.press(widget.Ctrl(glfw.KeyN)); d.count(bare, near(custom)) != 96*96 {
		t.Error("the background went with the document")
	}
}

func TestWireframeDrawsOnlyEdges(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, squares(1, `"square"`))})
	d.press(widget.Plain(glfw.KeyG))
	d.simulate()
	isDrawn := func(r, g, b uint8) bool { return !near(viewport.Backgrounds[0].Color)(r, g, b) }
	filled := d.count(d.middle(), isDrawn)
	d.clickTool(int(render.Wireframe))
	if edges := d.count(d.middle(), isDrawn); edges < 50 || edges > filled/5 {
		t.Errorf("%d pixels of wire, after %d filled", edges, filled)
	}
	if d.press(widget.Plain(glfw.KeyW)); d.count(d.middle(), isDrawn) != filled {
		t.Error("W did not bring the shaded view back")
	}
}

func TestTheLegendHasTheHeatMapsColors(t *testing.T) {
	d := drive(t, Options{})
	d.press(widget.Plain(glfw.KeyO))
	for i, heat := range viewport.HeatColors {
		layers := 1 << (2 * i)
		d.open(documentOf(t, squares(layers, `"square"`)), "")
		d.simulate()
		corner, _ := d.areas().viewport.CutBottom(70)
		if picture, legend := d.count(d.middle(), near(heat)), d.count(corner, near(heat)); picture < 5000 || legend == 0 {
			t.Errorf("the colour for %d layers has %d pixels in the picture and %d in the legend", layers, picture, legend)
		}
	}
}

func TestSpringsAreShownFromTheCache(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, `"weave": {"type": "spring.weave", "inputs": {"rules": "cloth"}},
		"grid": {"type": "emitter.grid", "inputs": {"counts": [6, 6, 1], "spacing": 0.4, "rate": 0, "burst": 1, "initializers": [{"link": "weave"}]}},
		"all": {"type": "system", "inputs": {"emitters": [{"link": "grid"}]}}`)})
	d.viewport.Options.Grid = false
	d.model.Clock.Step(30)
	for d.simulate(); d.model.Status.Filling; d.settle() {
		<-d.woken
	}
	lit := func() int {
		return d.count(d.areas().viewport.Inset(50, 130), func(r, g, b uint8) bool { return max(r, g, b) > 80 })
	}
	before, hidden := d.model.Status, lit()
	d.click(viewport.ViewToolArea(d.areas().viewport, viewport.SpringsTool).Center())
	if d.simulate(); lit() < hidden+500 {
		t.Errorf("%d pixels are lit with the springs, and %d without", lit(), hidden)
	}
	if d.model.Status.Memory != before.Memory || len(d.model.Status.Cached) != len(before.Cached) {
		t.Errorf("the cache went from %d bytes to %d", before.Memory, d.model.Status.Memory)
	}
}
