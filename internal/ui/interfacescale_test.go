package ui_test

import (
	"path/filepath"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/sysfont"
	"mote/internal/ui"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

func TestPanelsAndScaleOutlastTheWindow(t *testing.T) {
	opts := ui.Options{Preferences: filepath.Join(t.TempDir(), "preferences.json")}
	var left ui.Areas
	t.Run("first", func(t *testing.T) {
		d := uitest.Drive(t, opts)
		d.Press(widget.Ctrl(glfw.KeyEqual), widget.Ctrl(glfw.KeyEqual), widget.Shift(glfw.KeyC))
		before := d.Areas()
		for _, border := range []geom.Rect{before.StageSplitter(), before.InspectorSplitter(), before.TimelineSplitter()} {
			d.Stroke(widget.LeftButton, border.Center(), border.Center().Shift(-20, -20), border.Center().Shift(-40, -40))
		}
		left = d.Areas()
		if left.Inspector.Width() <= before.Inspector.Width() || left.Timeline.Height() <= before.Timeline.Height() {
			t.Fatalf("the borders did not move: %+v", left)
		}
	})
	d := uitest.Drive(t, opts)
	d.Press(widget.Shift(glfw.KeyC))
	if d.Areas() != left || d.Scale() != 1.25 {
		t.Errorf("at a scale of %v, the panels are\n%+v, not\n%+v", d.Scale(), d.Areas(), left)
	}
}

// titleInk shows a notice, and counts its pixels.
func titleInk(d *uitest.Driver, text string) int {
	d.Settle()
	d.Model.Warn(text)
	d.Settle()
	return d.Count(
		geom.Sized(geom.Pt(uitest.ScreenWidth-300, 0), 300, theme.MenuHeight),
		func(r, _, b uint8) bool { return int(r) > int(b)+40 },
	)
}

func TestTextBeyondTheBuiltInFontUsesTheSystems(t *testing.T) {
	d := uitest.Drive(t, ui.Options{})
	unknown := titleInk(d, "????")
	if titleInk(d, "Жжą→") <= unknown || titleInk(d, "\u200d") != 0 {
		t.Error("the built-in font's other characters are not drawn as they are")
	}
	for _, density := range []float32{2, 1} {
		d.UI.Fonts.SetDensity(density)
		if ink := titleInk(d, "火花闪烁"); ink < 2*unknown {
			t.Errorf("at a density of %v, ideographs have %d pixels, and question marks %d", density, ink, unknown)
		}
	}
	if titleInk(d, "불꽃불꽃") < 2*unknown {
		t.Error("Hangul is not drawn")
	}
	d.UI.Fonts.System.Close()
	d.UI.Fonts.System = sysfont.New(t.TempDir())
	if titleInk(d, "가나다라") != unknown {
		t.Error("with no font, characters are not question marks")
	}
}
