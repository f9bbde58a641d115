package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

func inspect(t *testing.T, path, node string) *driver {
	t.Helper()
	d := drive(t, Options{Path: path, Document: documentOf(t, `"drops": {"type": "system"}, "n": `+node)})
	d.model.Canvas.Select("n")
	d.settle()
	return d
}

func TestAPathGrowsAndShrinksByASegment(t *testing.T) {
	const line = "[[0, 0, 0], [1, 0, 0], [2, 0, 0], [3, 0.5, 0]"
	d := inspect(t, "", `{"type": "emitter.bezier", "inputs": {"points": `+line+`]}}`)
	d.click(d.field("n", "points", "3x").Shift(0, theme.FieldHeight+3))
	d.click(d.field("n", "points", "6z"))
	d.enter("9")
	d.expect("n", "points", line+", [4, 1, 0], [5, 1.5, 0], [6, 2, 9]]")
	for range 2 { // the last segment stays
		d.click(d.field("n", "points", "3z").Shift(0, 4*(theme.FieldHeight+3)))
		d.expect("n", "points", line+"]")
	}
}

func TestALongFormulaIsEditedWithoutGainingLines(t *testing.T) {
	long := "vec(x, y, z)" + strings.Repeat(" * (1+sin(t))", 8)
	d := inspect(t, "", `{"type": "force.field", "inputs": {"formula": "`+long+`"}}`)
	typeAtEnd := func(text string, key glfw.Key) {
		d.click(d.field("n", "formula", ""))
		d.press(widget.Ctrl(glfw.KeyEnd))
		for _, char := range text {
			d.ui.Input.Char(char)
		}
		d.press(widget.Plain(key))
	}
	typeAtEnd(" / 3", glfw.KeyEscape)
	typeAtEnd(" / 2", glfw.KeyEnter)
	d.expect("n", "formula", `"`+long+` / 2"`)

	box := d.ui.Fields.Drawn[0].Area
	reddish := func(r, g, _ uint8) bool { return int(r) > int(g)+50 }
	clean := d.count(box, reddish)
	typeAtEnd(" $", glfw.KeyEnter)
	if marked := d.count(box, reddish); clean != 0 || marked < 40 {
		t.Errorf("%d red pixels, then %d for %v", clean, marked, d.model.Problems())
	}
}

func TestASystemIsChosenFromTheDocument(t *testing.T) {
	d := inspect(t, "", `{"type": "action.spawn"}`)
	input := d.model.Canvas.Model().Box("n").Type.Input("system")
	if choices := d.controls.ChoicesFor(input); len(choices) != 1 || choices[0] != "drops" {
		t.Errorf("the choices are %v", choices)
	}
}

func TestABrowsedMeshIsStoredRelativeToTheEffect(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "Tri.OBJ"), []byte("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{filepath.Join(folder, "fx", "a.mote"): "../Tri.OBJ", "": filepath.Join(folder, "Tri.OBJ")} {
		t.Run(want, func(t *testing.T) {
			d := inspect(t, path, `{"type": "shape.mesh"}`)
			d.clickBeside(control.InputKey("n", "mesh"), toBrowse, 12)
			d.enter(folder)
			d.press(widget.Plain(glfw.KeyDown), widget.Plain(glfw.KeyEnter))
			d.expect("n", "mesh", effect.TextOf(want).String())
		})
	}
}
