package flipbook_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"strings"
	"testing"
)

var (
	// mover starts 8 pixels into 64, and goes 1.6 a frame.
	mover = system("mover", `"rate": 0, "burst": 1, "lifetime": 9, "position": [-1.5, 0, 0], "velocity": [1, 0, 0]`,
		"billboard", `"size": 0.5, "color": [1, 0, 0, 1]`)
	smoke = system("smoke", `"rate": 20, "lifetime": 1.7, "position": [0, -1, 0], "velocity": [0, 1.2, 0], "spread": 40`,
		"billboard", `"size": 1, "color": [0.3, 0.4, 0.6, 0.6]`)
	fire = system("fire", `"rate": 20, "lifetime": 1, "velocity": [0, 1, 0], "spread": 60`, "billboard",
		`"size": 1.2, "color": [3, 0.8, 0.1, 0.5], "blend": "add"`)
	glow = `"picture": {"type": "scene.picture", "inputs": {"bloom": 0.3, "tone_map": "filmic"}},`
)

func TestCellsAreEvenlySpacedAndTheAtlasHasTheirRate(t *testing.T) {
	b, doc := newBench(t), document(t, front, mover)
	for _, c := range []struct {
		options     string
		cells       int
		first, step float64
		sheet       image.Point
	}{
		{"frames=0-3 grid=2x2 size=128x128", 4, 0, 1, image.Pt(128, 128)},
		{"frames=4-13 grid=2x2 size=128x128", 4, 4, 2.5, image.Pt(128, 128)},
		{"frames=2-4 grid=2x2 size=128x128", 3, 2, 1, image.Pt(128, 128)},
		{"frames=0-5 grid=3x2 size=206x137 padding=2 supersample=2", 6, 0, 1, image.Pt(206, 137)},
	} {
		book := b.flipbook(doc, c.options)
		if len(book.Frames) != c.cells || len(book.Animations["fx"]) != c.cells || book.sheet.Rect.Max != c.sheet {
			t.Fatalf("%s: %d frames on a sheet of %v", c.options, len(book.Frames), book.sheet.Rect.Max)
		}
		near(t, c.options+": the rate", book.Meta.FPS, 10/c.step, 1e-9)
		near(t, c.options+": the duration", book.Frames["1"].Duration, 100*c.step, 1e-9)
		var covered float64
		for i := range c.cells {
			area, x := balance(book.cell(i))
			near(t, fmt.Sprintf("%s: x in cell %d", c.options, i), x, 8+1.6*(c.first+c.step*float64(i)), 0.1)
			covered += area
		}
		all, _ := balance(book.sheet)
		near(t, c.options+": coverage outside the frames", all-covered, 0, 1e-6)
	}
}

func TestTheSheetOverABackgroundIsTheRenderersPicture(t *testing.T) {
	b := newBench(t)
	backgrounds := [][3]uint8{{0, 0, 0}, {255, 255, 255}, {32, 96, 160}, {200, 40, 10}}
	for _, c := range []struct {
		alpha       string
		nodes       []string
		backgrounds [][3]uint8
	}{
		{"straight", []string{smoke}, backgrounds},
		{"straight", []string{smoke, fire, glow}, backgrounds[:1]},
		{"premultiplied", []string{smoke, fire, glow}, backgrounds},
		{"additive", []string{fire, glow}, backgrounds},
	} {
		doc := document(t, front, c.nodes...)
		cell := b.flipbook(doc, "frames=9-12 grid=2x2 size=128x96 alpha="+c.alpha).cell(3)
		for _, behind := range c.backgrounds {
			var worst float64
			eachPixel(b.still(doc, fmt.Sprintf("frames=12 size=64x48 background=#%x", behind)), func(x, y int, want []uint8) {
				got := cell.Pix[cell.PixOffset(x, y):]
				source, covered := 1.0, float64(got[3])/255
				switch c.alpha {
				case "straight":
					source = covered
				case "additive":
					covered = 1 - covered
				}
				for i := range 3 {
					worst = max(worst, math.Abs(encoded(source*linear(got[i])+(1-covered)*linear(behind[i]))-float64(want[i])))
				}
			})
			near(t, fmt.Sprintf("the error of %s alpha over %v", c.alpha, behind), worst, 0, 2)
		}
	}
}

func TestColourIsBledWithinEachCell(t *testing.T) {
	green := system("green", `"rate": 0, "burst": 1, "start": 0.1, "lifetime": 0.05`,
		"billboard", `"size": 1, "color": [0, 1, 0, 1]`)
	red := system("red", `"rate": 0, "burst": 1, "lifetime": 0.05, "position": [1.8, 0, 0]`,
		"billboard", `"size": 1, "color": [1, 0, 0, 1]`)
	book := newBench(t).flipbook(document(t, front, red, green), "frames=0-2 grid=3x1 size=96x32 padding=2")
	eachPixel(book.sheet, func(x, y int, got []uint8) {
		if want := [3][3]uint8{{255, 0, 0}, {0, 255, 0}, {}}[x/32]; got[3] == 0 && [3]uint8(got) != want {
			t.Fatalf("pixel %d,%d = %v, want %v", x, y, got, want)
		}
	})
}

func TestSupersamplingAveragesLight(t *testing.T) {
	// The square's edge halves a pixel. Drawn at twice the size, it is black beside far more than white.
	bright := system("bright", `"rate": 0, "burst": 1`, "billboard", `"size": 1.5, "texture": "square", "color": [8, 8, 8, 1]`)
	book := newBench(t).flipbook(document(t, front, bright), "frames=0 size=8x8 supersample=2 alpha=additive")
	if got, want := book.sheet.NRGBAAt(2, 4), (color.NRGBA{188, 188, 188, 255}); got != want {
		t.Errorf("the edge is %v, want %v", got, want)
	}
}

func TestFittingHoldsAllOfTheEffectAndLittleElse(t *testing.T) {
	b := newBench(t)
	far := system("far", `"rate": 0, "burst": 1, "position": [20, 5, 1], "velocity": [9, 4, 0]`, "billboard", `"size": 2`)
	for _, camera := range []string{front, `"seed": 1`, `"camera": {"position": [0, 9, 0], "target": [0, 0, 0]}`} {
		book := b.flipbook(document(t, camera, far), "frames=0-7 grid=4x2 size=384x128 fit=true")
		var seen image.Rectangle
		for i := range 8 {
			eachPixel(book.cell(i), func(x, y int, rgba []uint8) {
				if rgba[3] > 1 {
					seen = seen.Union(image.Rect(x, y, x+1, y+1))
				}
			})
		}
		if !seen.In(image.Rect(1, 1, 95, 63)) || (seen.Dx() < 85 && seen.Dy() < 56) {
			t.Errorf("with %s the effect covers %v of 96x64", camera, seen)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = "a\"b\\c\n<é>"
	b := newBench(t)
	book := b.flipbookNamed(document(t, front, mover), name, "frames=0-3 grid=2x1 size=40x20 padding=1 godot=true")
	if book.Meta.Image != name+".png" || len(book.Animations[name]) != 2 {
		t.Errorf("the atlas has %q and %v", book.Meta.Image, book.Animations)
	}
	resource := b.text(name + ".tres")
	for _, want := range []string{
		`path="a\"b\\c\u000a<é>.png"`, `"name": &"a\"b\\c\u000a<é>",`, "\"speed\": 5.0\n", `"loop": false`,
		"id=\"frame_1\"]\natlas = ExtResource(\"1\")\nregion = Rect2(21, 1, 18, 18)\n", `SubResource("frame_1")`,
	} {
		if !strings.Contains(resource, want) {
			t.Errorf("the resource lacks %s:\n%s", want, resource)
		}
	}
}

func TestBadOptionsAreRefusedBeforeAnyWork(t *testing.T) {
	b, doc := newBench(t), document(t, front, mover)
	for options, want := range map[string]string{
		"size=16385x64": "16384", "grid=0x4": "grid", "grid=200x200": "16384 cells", "grid=8x8 size=4x64": "too small",
		"grid=2x2 size=16x16 padding=4": "from 0 to 3", "grid=1x1 size=9000x64 supersample=2": "from 1 to 1",
		"alpha=some": "premultiplied",
	} {
		if _, err := b.run(doc, "flipbook", "fx.png", options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", options, err, want)
		}
	}
	if left, _ := os.ReadDir(b.folder); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}
