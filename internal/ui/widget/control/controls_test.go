package control_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui"
	"mote/internal/ui/theme"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

func inspect(t *testing.T, path, node string) *uitest.Driver {
	t.Helper()
	d := uitest.Drive(t, ui.Options{Path: path, Document: uitest.DocumentOf(t, `"drops": {"type": "system"}, "n": `+node)})
	d.Model.Canvas.Select("n")
	d.Settle()
	return d
}

func TestAPathGrowsAndShrinksByASegment(t *testing.T) {
	const line = "[[0, 0, 0], [1, 0, 0], [2, 0, 0], [3, 0.5, 0]"
	d := inspect(t, "", `{"type": "emitter.bezier", "inputs": {"points": `+line+`]}}`)
	d.Click(d.Field("n", "points", "3x").Shift(0, theme.FieldHeight+3))
	d.Click(d.Field("n", "points", "6z"))
	d.Enter("9")
	d.Expect("n", "points", line+", [4, 1, 0], [5, 1.5, 0], [6, 2, 9]]")
	for range 2 { // the last segment stays
		d.Click(d.Field("n", "points", "3z").Shift(0, 4*(theme.FieldHeight+3)))
		d.Expect("n", "points", line+"]")
	}
}

func TestALongFormulaIsEditedWithoutGainingLines(t *testing.T) {
	long := "vec(x, y, z)" + strings.Repeat(" * (1+sin(t))", 8)
	d := inspect(t, "", `{"type": "force.field", "inputs": {"formula": "`+long+`"}}`)
	typeAtEnd := func(text string, key glfw.Key) {
		d.Click(d.Field("n", "formula", ""))
		d.Press(widget.Ctrl(glfw.KeyEnd))
		for _, char := range text {
			d.UI.Input.Char(char)
		}
		d.Press(widget.Plain(key))
	}
	typeAtEnd(" / 3", glfw.KeyEscape)
	typeAtEnd(" / 2", glfw.KeyEnter)
	d.Expect("n", "formula", `"`+long+` / 2"`)

	box := d.UI.Fields.Drawn[0].Area
	reddish := func(r, g, _ uint8) bool { return int(r) > int(g)+50 }
	clean := d.Count(box, reddish)
	typeAtEnd(" $", glfw.KeyEnter)
	if marked := d.Count(box, reddish); clean != 0 || marked < 40 {
		t.Errorf("%d red pixels, then %d for %v", clean, marked, d.Model.Problems())
	}
}

func TestASystemIsChosenFromTheDocument(t *testing.T) {
	d := inspect(t, "", `{"type": "action.spawn"}`)
	input := d.Model.Canvas.Model().Box("n").Type.Input("system")
	if choices := d.Controls.ChoicesFor(input); len(choices) != 1 || choices[0] != "drops" {
		t.Errorf("the choices are %v", choices)
	}
}

func TestABrowsedMeshIsStoredRelativeToTheEffect(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "Tri.OBJ"), []byte("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{filepath.Join(folder, "fx", "a.mote"): "../Tri.OBJ",
		"": filepath.Join(folder, "Tri.OBJ")} {
		t.Run(want, func(t *testing.T) {
			d := inspect(t, path, `{"type": "shape.mesh"}`)
			d.ClickBeside(control.InputKey("n", "mesh"), toBrowse, 12)
			d.Enter(folder)
			d.Press(widget.Plain(glfw.KeyDown), widget.Plain(glfw.KeyEnter))
			d.Expect("n", "mesh", effect.TextOf(want).String())
		})
	}
}
