package flipbook_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/export"
	"mote/internal/export/studio"
)

// front shows x and y from -2 to 2.
const front = `"camera": {"position": [0, 0, 10], "target": [0, 0, 0], "ortho": 4}`

// system is a system with one point emitter and one renderer, as three nodes.
func system(name, emitter, kind, renderer string) string {
	return fmt.Sprintf(
		`"%[1]s_from": {"type": "emitter.point", "inputs": {%s}}, "%[1]s_look": {"type": "render.%[3]s", "inputs": {%s}},
		"%[1]s": {"type": "system", "inputs": {"emitters": [{"link": "%[1]s_from"}], "renderers": [{"link": "%[1]s_look"}]}},`,
		name, emitter, kind, renderer)
}

func document(t *testing.T, settings string, nodes ...string) *effect.Document {
	t.Helper()
	doc, err := effect.Parse("test.mote",
		fmt.Appendf(nil, `{"format": 1, "fps": 10, %s, "nodes": {%s}}`, settings, strings.Join(nodes, "")))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// bench exports into a folder of its own.
type bench struct {
	*testing.T
	graphics *studio.Studio
	folder   string
}

func newBench(t *testing.T) bench {
	b := bench{t, studio.New(), t.TempDir()}
	t.Cleanup(b.graphics.Close)
	return b
}

// run takes options as "name=value name=value".
func (b bench) run(doc *effect.Document, format, name, options string) (export.Result, error) {
	f, err := export.FormatNamed(format)
	if err != nil {
		b.Fatal(err)
	}
	settings := export.Settings{Format: f, Output: filepath.Join(b.folder, name)}
	for option := range strings.FieldsSeq(options) {
		name, value, _ := strings.Cut(option, "=")
		settings = settings.With(name, value)
	}
	return export.Run(b.Context(), export.Job{Settings: settings, Document: doc, File: "test.mote", Graphics: b.graphics})
}

func (b bench) picture(name string) *image.NRGBA {
	b.Helper()
	decoded, err := png.Decode(strings.NewReader(b.text(name)))
	if err != nil {
		b.Fatal(err)
	}
	picture, straight := decoded.(*image.NRGBA)
	if !straight {
		picture = image.NewNRGBA(decoded.Bounds())
		draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	}
	return picture
}

func (b bench) text(name string) string {
	b.Helper()
	data, err := os.ReadFile(filepath.Join(b.folder, name))
	if err != nil {
		b.Fatal(err)
	}
	return string(data)
}

// still is the renderer's own picture of a frame.
func (b bench) still(doc *effect.Document, options string) *image.NRGBA {
	b.Helper()
	if _, err := b.run(doc, "png", "still.png", options); err != nil {
		b.Fatal(err)
	}
	return b.picture("still.png")
}

type book struct {
	Frames map[string]struct {
		Frame    struct{ X, Y, W, H int }
		Duration float64
	}
	Animations map[string][]string
	Meta       struct {
		Image         string
		FPS           float64
		MotionVectors struct {
			Image string
			Scale float64
		}
	}
	sheet    *image.NRGBA
	warnings diag.Problems
}

func (b bench) flipbook(doc *effect.Document, options string) book {
	b.Helper()
	return b.flipbookNamed(doc, "fx", options)
}

func (b bench) flipbookNamed(doc *effect.Document, name, options string) book {
	b.Helper()
	result, err := b.run(doc, "flipbook", name+".png", options)
	if err != nil {
		b.Fatal(err)
	}
	read := book{warnings: result.Warnings}
	if err := json.Unmarshal([]byte(b.text(name+".json")), &read); err != nil {
		b.Fatal(err)
	}
	read.sheet = b.picture(read.Meta.Image)
	return read
}

func (k book) cell(i int) *image.NRGBA { return k.cellOf(k.sheet, i) }

func (k book) cellOf(sheet *image.NRGBA, i int) *image.NRGBA {
	f := k.Frames[strconv.Itoa(i)].Frame
	return &image.NRGBA{Pix: sheet.Pix[sheet.PixOffset(f.X, f.Y):], Stride: sheet.Stride, Rect: image.Rect(0, 0, f.W, f.H)}
}

func eachPixel(p *image.NRGBA, do func(x, y int, rgba []uint8)) {
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			do(x, y, p.Pix[p.PixOffset(x, y):][:4])
		}
	}
}

// difference is the largest in alpha, and the sum of them all in pixels.
func difference(a, b *image.NRGBA) (largest, sum float64) {
	eachPixel(a, func(x, y int, rgba []uint8) {
		d := math.Abs(float64(rgba[3]) - float64(b.NRGBAAt(x, y).A))
		largest, sum = max(largest, d), sum+d/255
	})
	return largest, sum
}

// balance is a picture's coverage in pixels, and where that is centred.
func balance(p *image.NRGBA) (area, centreX float64) {
	eachPixel(p, func(x, _ int, rgba []uint8) {
		area, centreX = area+float64(rgba[3])/255, centreX+(float64(x)+0.5)*float64(rgba[3])/255
	})
	return area, centreX / area
}

func linear(level uint8) float64 {
	if level <= 10 {
		return float64(level) / 255 / 12.92
	}
	return math.Pow((float64(level)/255+0.055)/1.055, 2.4)
}

func encoded(light float64) float64 {
	if light <= 0.0031308 {
		return 255 * 12.92 * light
	}
	return 255 * (1.055*math.Pow(min(light, 1), 1/2.4) - 0.055)
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s = %.4g, want %.4g within %v", what, got, want, within)
	}
}
