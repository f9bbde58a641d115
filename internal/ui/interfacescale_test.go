package ui

import (
	"path/filepath"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/sysfont"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

func TestTheDensityLeavesRoomForThePanels(t *testing.T) {
	for _, c := range []struct{ wanted, width, height, want float32 }{
		{2, 1920, 1080, 2}, {2, 1280, 720, 1.25}, {1.1, 1280, 720, 1.1}, {4, 3840, 2160, 4}, {2, 300, 200, 1}, {0.75, 300, 200, 0.75},
	} {
		if got := densityFor(c.wanted, geom.Pt(c.width, c.height)); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestPanelsAndScaleOutlastTheWindow(t *testing.T) {
	opts := Options{Preferences: filepath.Join(t.TempDir(), "preferences.json")}
	var left areas
	t.Run("first", func(t *testing.T) {
		d := drive(t, opts)
		d.press(widget.Ctrl(glfw.KeyEqual), widget.Ctrl(glfw.KeyEqual), widget.Shift(glfw.KeyC))
		before := d.areas()
		for _, border := range []geom.Rect{before.stageSplitter, before.inspectorSplitter, before.timelineSplitter} {
			d.stroke(widget.LeftButton, border.Center(), border.Center().Shift(-20, -20), border.Center().Shift(-40, -40))
		}
		if left = d.areas(); left.inspector.Width() <= before.inspector.Width() || left.timeline.Height() <= before.timeline.Height() {
			t.Fatalf("the borders did not move: %+v", left)
		}
	})
	d := drive(t, opts)
	if d.press(widget.Shift(glfw.KeyC)); d.areas() != left || d.layout.scale != 1.25 {
		t.Errorf("at a scale of %v, the panels are\n%+v, not\n%+v", d.layout.scale, d.areas(), left)
	}
}

// titleInk shows a notice, and counts its pixels.
func (d *driver) titleInk(text string) int {
	d.settle()
	d.model.Warn(text)
	d.settle()
	return d.count(
		geom.Sized(geom.Pt(screenWidth-300, 0), 300, theme.MenuHeight),
		func(r, _, b uint8) bool { return int(r) > int(b)+40 },
	)
}

func TestTextBeyondTheBuiltInFontUsesTheSystems(t *testing.T) {
	d := drive(t, Options{})
	unknown := d.titleInk("????")
	if d.titleInk("Жжą→") <= unknown || d.titleInk("\u200d") != 0 {
		t.Error("the built-in font's other characters are not drawn as they are")
	}
	for _, density := range []float32{2, 1} {
		d.ui.Fonts.SetDensity(density)
		if ink := d.titleInk("火花闪烁"); ink < 2*unknown {
			t.Errorf("at a density of %v, ideographs have %d pixels, and question marks %d", density, ink, unknown)
		}
	}
	if d.titleInk("불꽃불꽃") < 2*unknown {
		t.Error("Hangul is not drawn")
	}
	d.ui.Fonts.System.Close()
	if d.ui.Fonts.System = sysfont.New(t.TempDir()); d.titleInk("가나다라") != unknown {
		t.Error("with no font, characters are not question marks")
	}
}
