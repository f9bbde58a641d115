package control_test

import (
	"path/filepath"
	"strconv"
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

func isMagenta(r, g, b uint8) bool { return r > 90 && b > 90 && g < min(r, b)/2 }

// From the end of a path's field to the middles of the two buttons after it.
const toList, toBrowse = 14, 40

func TestAnImageIsBrowsedForWhateverItsName(t *testing.T) {
	for _, name := range []string{"a b+c 100%s%20##x.png", "огонь/炎 نار.PNG", "𠮷🔥.png"} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			uitest.WriteFile(t, filepath.Join(folder, name), uitest.GreenPNG(t))
			d := uitest.Drive(t, ui.Options{Path: filepath.Join(folder, "a.mote"),
				Document: uitest.DocumentOf(t, uitest.Squares(1, `"square"`))})
			d.Click(d.Header("look"))
			d.ClickBeside(control.InputKey("look", "texture"), toBrowse, 12)
			for range strings.Split(name, "/") {
				d.Press(widget.Plain(glfw.KeyDown))
				d.Press(widget.Plain(glfw.KeyEnter))
			}
			d.Simulate()
			d.Expect("look", "texture", effect.TextOf(name).String())
			if green := d.Count(d.Middle(), uitest.IsGreen); green < 5000 || len(d.Model.Problems()) > 0 {
				t.Errorf("%d green pixels, with the problems %v", green, d.Model.Problems())
			}
			// Visiting the field must not change the path.
			d.Click(d.Field("look", "texture", ""))
			d.Press(widget.Plain(glfw.KeyEnter))
			d.Expect("look", "texture", effect.TextOf(name).String())

			d.Press(widget.Ctrl(glfw.KeyZ))
			d.Click(d.Field("look", "texture", ""))
			d.Enter(name)
			d.Expect("look", "texture", effect.TextOf(name).String())
		})
	}
}

func TestBuiltInsAreChosenByName(t *testing.T) {
	d := uitest.DriveNodes(t, `"look": {"type": "render.billboard"}, "prop": {"type": "scene.reference"}`)
	for node, input := range map[string]string{"look": "texture", "prop": "mesh"} {
		d.Click(d.Header(node))
		d.ClickBeside(control.InputKey(node, input), toList, 12)
		second := d.Model.Canvas.Model().Box(node).Type.Input(input).Choices[1]
		d.Click(d.Controls.AssetTiles()[second].Center())
		d.Expect(node, input, strconv.Quote(second))
	}
}

func TestAFileBesideTheEffectIsChosenByItsPicture(t *testing.T) {
	folder := t.TempDir()
	uitest.WriteFile(t, filepath.Join(folder, "art/leaf.png"), uitest.GreenPNG(t))
	d := uitest.Drive(t, ui.Options{Path: filepath.Join(folder, "a.mote"),
		Document: uitest.DocumentOf(t, `"look": {"type": "render.billboard"}`)})
	d.Click(d.Header("look"))
	d.ClickBeside(control.InputKey("look", "texture"), toList, 12)
	d.Until("its thumbnail", func() bool {
		tile, listed := d.Controls.AssetTiles()["art/leaf.png"]
		return listed && d.Count(tile, uitest.IsGreen) > 2000
	})
	d.Click(d.Controls.AssetTiles()["art/leaf.png"].Center())
	d.Expect("look", "texture", `"art/leaf.png"`)
}

func TestAFileThatCannotBeReadMarksItsNodeAndDrawsAPlaceholder(t *testing.T) {
	folder := t.TempDir()
	uitest.WriteFile(t, filepath.Join(folder, "torn 5%.png"), uitest.GreenPNG(t)[:40])
	uitest.WriteFile(t, filepath.Join(folder, "torn.glb"), []byte("glTF"))
	model := func(name string) string {
		return strings.Replace(
			uitest.Squares(1, strconv.Quote(name)),
			`billboard", "inputs": {"size": 4, "texture"`,
			`mesh", "inputs": {"size": 3, "mesh"`,
			1,
		)
	}
	d := uitest.Drive(t, ui.Options{})
	for name, nodes := range map[string]string{
		"gone+.png": uitest.Squares(1, `"gone+.png"`), "torn 5%.png": uitest.Squares(1, `"torn 5%.png"`),
		"gone.obj": model("gone.obj"), "torn.glb": model("torn.glb"),
	} {
		d.Open(uitest.DocumentOf(t, nodes), filepath.Join(folder, "a.mote"))
		d.Simulate()
		problems := d.Model.Problems()
		if len(problems) != 1 || problems[0].Node != "look" || !strings.Contains(problems[0].Cause, name) {
			t.Fatalf("%s gives the problems %v", name, problems)
		}
		box := d.Model.Canvas.View.RectToScreen(d.Model.Canvas.Model().Box("look").Rect).Inset(-3, -3)
		marks, placeholder := d.Count(box, uitest.Near(theme.Warning)), d.Count(d.Middle(), isMagenta)
		if marks < 100 || placeholder < 1000 {
			t.Errorf("%s: %d amber pixels around the node, %d magenta in the viewport", name, marks, placeholder)
		}
	}
}
