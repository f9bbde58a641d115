package flipbook_test

import (
	"fmt"
	"image"
	"math"
	"math/cmplx"
	"path/filepath"
	"strings"
	"testing"
)

func formula(id, text string) string {
	return fmt.Sprintf(`%q: {"type": "value.formula", "inputs": {"formula": %q}},`, id, text)
}

// colourError sums the differences in premultiplied light.
func colourError(a, b *image.NRGBA) (sum float64) {
	eachPixel(a, func(x, y int, p []uint8) {
		q := b.Pix[b.PixOffset(x, y):]
		for c := range 3 {
			sum += math.Abs(linear(p[c])*float64(p[3])-linear(q[c])*float64(q[3])) / 255
		}
	})
	return sum
}

func TestAnExportedSheetPlaysBackBetweenItsFrames(t *testing.T) {
	b := newBench(t)
	// From one frame to the next it moves a fifth of its side, grows by a sixth and turns by 15°.
	truth := document(t, front, formula("grow", "1.5 + 2.5 * t"), formula("roll", "150 * t"),
		system("s", `"rate": 0, "burst": 1, "position": [-0.5, -0.3, 0], "velocity": [3, 2, 0]`, "billboard",
			`"texture": "flag", "size": {"link": "grow"}, "rotation": {"link": "roll"}`))
	// A grid with a cell for every half frame is the true picture between them.
	between := b.flipbookNamed(document(t, front, formula("grow", "1.5 + 1.25 * t"), formula("roll", "75 * t"),
		system("s", `"rate": 0, "burst": 1, "position": [-0.5, -0.3, 0], "velocity": [1.5, 1, 0]`, "billboard",
			`"texture": "flag", "size": {"link": "grow"}, "rotation": {"link": "roll"}`)), "true", "frames=0-7 grid=4x2 size=384x192")
	for _, c := range []struct{ options, renderer, inputs string }{
		{"size=192x192", "billboard", `"size": 4`},
		{"size=256x256 padding=16 motion-green=up", "billboard", `"size": 5.3333`},
		{"size=192x192", "mesh", `"size": 4, "mesh": "quad", "lighting": 0`},
	} {
		b.flipbook(truth, "frames=0-3 grid=2x2 motion-vectors=true "+c.options)
		played := func(frame float64, more string) *image.NRGBA {
			inputs := fmt.Sprintf(`%s, "texture": %q, "columns": 2, "rows": 2, "frame": %v%s`,
				c.inputs, filepath.Join(b.folder, "fx.png"), frame, more)
			return b.still(document(t, front, system("p", `"rate": 0, "burst": 1`, c.renderer, inputs)), "frames=0-0 size=96x96")
		}
		vectors := fmt.Sprintf(`, "motion_vectors": %q`, filepath.Join(b.folder, "fx_motion.png"))
		for _, half := range []int{1, 5} {
			want, frame := between.cell(half), float64(half)/2
			warped, plain := colourError(played(frame, vectors), want), colourError(played(frame, ""), want)
			t.Logf("%v, frame %v: %.0f against %.0f", c, frame, warped, plain)
			near(t, fmt.Sprintf("%v: the share of plain blending's error at frame %v", c, frame), warped/plain, 0, 0.3)
		}
		near(t, "the error of a strength of 0", colourError(played(0.5, vectors+`, "motion_strength": 0`), played(0.5, "")), 0, 0.5)
	}
}

// moveAt is the first cell's motion at a pixel, in pixels. The cell is 64 square, and shows 16 to the metre.
func (b bench) moveAt(nodes string, points ...image.Point) (moves []complex128) {
	b.Helper()
	book := b.flipbook(document(b.T, front, nodes), "frames=0-1 size=128x64 motion-vectors=true")
	vectors, scale := b.picture(book.Meta.MotionVectors.Image), book.Meta.MotionVectors.Scale*64/127
	for _, at := range points {
		level := vectors.NRGBAAt(at.X, at.Y)
		moves = append(moves, complex((float64(level.R)-128)*scale, (float64(level.G)-128)*scale))
	}
	return moves
}

func TestMotionVectorsFollowMaterialsAndRings(t *testing.T) {
	b := newBench(t)
	const once, right, left = `"rate": 0, "burst": 1`, `, "velocity": [1, 0, 0]`, `, "velocity": [-1, 0, 0], "position": [0, 0, -1]`
	const square = `"texture": "square", "size": 3, `
	at := image.Pt(48, 31)
	offset := complex(16.5, -0.5)
	behind := system("behind", once+left, "billboard", square)
	for name, c := range map[string]struct {
		nodes string
		want  complex128
	}{
		"a ring whose radii grow as it spins": {
			formula("in", "0.5 + 0.5 * age") + formula("out", "1.5 + 1.5 * age") + formula("turn", "vec(90, 0, 90 * t)") +
				system("s", once, "ring", `"size": 1, "inner": {"link": "in"}, "outer": {"link": "out"}, "rotation": {"link": "turn"}`),
			offset*cmplx.Rect(1.1, -9*math.Pi/180) - offset},
		"an offset": {formula("o", "vec(0, surface.uv.x * t * 3, 0)") + system("s", once, "billboard",
			square+`"offset": {"link": "o"}`),
			complex(0, -(0.5+16.5/48)*4.8)},
		"a colour for each pixel": {formula("c", "vec(surface.uv.x * (1 + age), 0.1, 0, 1)") +
			system("s", once+right, "billboard", square+`"color": {"link": "c"}`), 1.6},
		"light that is masked away": {behind + formula("c", "vec(surface.uv.x < 0.5 ? 1 : 0, 0, 0, 1)") +
			system("s", once+right, "billboard", square+`"color": {"link": "c"}, "blend": "add"`), -1.6},
		"a filter":         {system("s", once+right, "billboard", square+`"blend": "multiply", "color": [1, 0.2, 0, 1]`), 1.6},
		"a clear filter":   {behind + system("s", once+right, "billboard", square+`"blend": "multiply"`), -1.6},
		"subtracted light": {system("s", once+right, "billboard", square+`"blend": "subtract"`), 1.6},
		"metaballs":        {system("s", once+left, "metaballs", `"radius": 1.5`), -1.6},
		"a decal": {`"wall": {"type": "scene.reference", "inputs": {"mesh": "quad", "size": 4, "export": "visible"}},` +
			system("s", once+right, "decal", square+`"rotation": [90, 0, 0]`), 1.6},
		"a mesh under a light that goes the other way": {system("s", once+right, "mesh", `"size": 3`) +
			system("lamp", once+`, "position": [1, 0, 2], "velocity": [-1, 0, 0]`, "light", `"color": [9, 0, 0, 1], "radius": 4`), 1.6},
		"a reference mesh beside what moves": {`"wall": {"type": "scene.reference", "inputs": {"size": 0.5, "position": [1, 0, 0],
			"export": "visible"}},` + system("s", once+`, "velocity": [0, 4, 0]`, "billboard", `"texture": "square", "size": 1.4`), 0},
		"a ribbon whose newer end rises": {formula("up", "vec(0, id, 0)") +
			strings.Replace(system("s", once+`, "count": 2, "from": [0, 0, 0], "to": [2, 0, 0], "velocity": {"link": "up"}`, "ribbon",
				`"texture": "square", "size": 1`), "emitter.point", "emitter.line", 1), complex(0, -1.6*16.5/32)},
	} {
		if got := b.moveAt(c.nodes, at)[0]; cmplx.Abs(got-c.want) > 0.1 {
			t.Errorf("%s moves by %.2f, want %.2f", name, got, c.want)
		}
	}
}

func TestALoopKeepsAMaterialsPaceAndHasNoSeam(t *testing.T) {
	b := newBench(t)
	waves := func(rate string) book {
		return b.flipbook(document(t, front, formula("c", "vec(1, 1, 1, 0.5 + 0.5 * sin(6.2831853 * (surface.uv.x + "+rate+")))"),
			system("s", `"rate": 0, "burst": 1, "lifetime": 1000`, "billboard", `"texture": "square", "size": 4, "color": {"link": "c"}`)),
			"frames=0-15 grid=4x4 size=64x64 loop=true")
	}
	for _, rate := range []string{"t / 1.6", "age / 1.6"} {
		for cell, repeating := 0, waves(rate); cell < 16; cell++ {
			want := 127.5 + 127.5*math.Sin(2*math.Pi*(4.5+float64(cell))/16)
			near(t, fmt.Sprintf("%s: alpha in cell %d", rate, cell), float64(repeating.cell(cell).NRGBAAt(4, 8).A), want, 2)
		}
	}
	uneven := waves("t / 3.2")
	_, step := difference(uneven.cell(0), uneven.cell(1))
	_, seam := difference(uneven.cell(15), uneven.cell(0))
	near(t, "the change at the seam, over that of a step", seam/step, 1, 0.2)
}
