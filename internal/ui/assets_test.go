package ui

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

func isMagenta(r, g, b uint8) bool { return r > 90 && b > 90 && g < min(r, b)/2 }

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

func greenPNG(t *testing.T) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, &image.NRGBA{Pix: []byte{0, 255, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// From the end of a path's field to the middles of the two buttons after it.
const toList, toBrowse = 14, 40

func TestAnImageIsBrowsedForWhateverItsName(t *testing.T) {
	for _, name := range []string{"a b+c 100%s%20##x.png", "огонь/炎 نار.PNG", "𠮷🔥.png"} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			writeFile(t, filepath.Join(folder, name), greenPNG(t))
			d := drive(t, Options{Path: filepath.Join(folder, "a.mote"), Document: documentOf(t, squares(1, `"square"`))})
			d.click(d.header("look"))
			d.clickBeside(control.InputKey("look", "texture"), toBrowse, 12)
			for range strings.Split(name, "/") {
				d.press(widget.Plain(glfw.KeyDown))
				d.press(widget.Plain(glfw.KeyEnter))
			}
			d.simulate()
			d.expect("look", "texture", effect.TextOf(name).String())
			if green := d.count(d.middle(), isGreen); green < 5000 || len(d.model.Problems()) > 0 {
				t.Errorf("%d green pixels, with the problems %v", green, d.model.Problems())
			}
			// Visiting the field must not change the path.
			d.click(d.field("look", "texture", ""))
			d.press(widget.Plain(glfw.KeyEnter))
			d.expect("look", "texture", effect.TextOf(name).String())

			d.press(widget.Ctrl(glfw.KeyZ))
			d.click(d.field("look", "texture", ""))
			d.enter(name)
			d.expect("look", "texture", effect.TextOf(name).String())
		})
	}
}

func TestBuiltInsAreChosenByName(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, `"look": {"type": "render.billboard"}, "prop": {"type": "scene.reference"}`)})
	for node, input := range map[string]string{"look": "texture", "prop": "mesh"} {
		d.click(d.header(node))
		d.clickBeside(control.InputKey(node, input), toList, 12)
		second := d.model.Canvas.Model().Box(node).Type.Input(input).Choices[1]
		d.click(d.controls.AssetPicker.Tiles[second].Center())
		d.expect(node, input, strconv.Quote(second))
	}
}

func TestAFileBesideTheEffectIsChosenByItsPicture(t *testing.T) {
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "art/leaf.png"), greenPNG(t))
	d := drive(t, Options{Path: filepath.Join(folder, "a.mote"), Document: documentOf(t, `"look": {"type": "render.billboard"}`)})
	d.click(d.header("look"))
	d.clickBeside(control.InputKey("look", "texture"), toList, 12)
	d.until("its thumbnail", func() bool {
		tile, listed := d.controls.AssetPicker.Tiles["art/leaf.png"]
		return listed && d.count(tile, isGreen) > 2000
	})
	d.click(d.controls.AssetPicker.Tiles["art/leaf.png"].Center())
	d.expect("look", "texture", `"art/leaf.png"`)
}

func TestAFileThatCannotBeReadMarksItsNodeAndDrawsAPlaceholder(t *testing.T) {
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "torn 5%.png"), greenPNG(t)[:40])
	writeFile(t, filepath.Join(folder, "torn.glb"), []byte("glTF"))
	model := func(name string) string {
		return strings.Replace(
			squares(1, strconv.Quote(name)),
			`billboard", "inputs": {"size": 4, "texture"`,
			`mesh", "inputs": {"size": 3, "mesh"`,
			1,
		)
	}
	d := drive(t, Options{})
	for name, nodes := range map[string]string{
		"gone+.png": squares(1, `"gone+.png"`), "torn 5%.png": squares(1, `"torn 5%.png"`),
		"gone.obj": model("gone.obj"), "torn.glb": model("torn.glb"),
	} {
		d.open(documentOf(t, nodes), filepath.Join(folder, "a.mote"))
		d.simulate()
		problems := d.model.Problems()
		if len(problems) != 1 || problems[0].Node != "look" || !strings.Contains(problems[0].Cause, name) {
			t.Fatalf("%s gives the problems %v", name, problems)
		}
		box := d.model.Canvas.View.RectToScreen(d.model.Canvas.Model().Box("look").Rect).Inset(-3, -3)
		if marks, placeholder := d.count(box, near(theme.Warning)), d.count(d.middle(), isMagenta); marks < 100 || placeholder < 1000 {
			t.Errorf("%s: %d amber pixels around the node, %d magenta in the viewport", name, marks, placeholder)
		}
	}
}
