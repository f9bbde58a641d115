package render

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/asset/texture"
	"mote/internal/look"
	"mote/internal/platform/gltest"
)

var (
	red   = [4]float32{1, 0, 0, 1}
	blue  = [4]float32{0, 0, 1, 1}
	black = [4]float32{0, 0, 0, 1}

	// front shows x and y from -2 to 2, so that a metre is 16 of the 64 pixels.
	front = Camera{Position: mgl64.Vec3{0, 0, 10}, Ortho: 4}
)

func openRenderer(tb testing.TB) *Renderer {
	tb.Helper()
	gltest.Open(tb)
	r, err := New()
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(r.Close)
	return r
}

// The layers of frontScene.
const (
	softLayer look.Style = iota
	squareLayer
)

func frontScene(records ...look.Record) Scene {
	return Scene{Camera: front, Width: 64, Height: 64, Content: look.Content{
		Records: records,
		Materials: []look.Material{softLayer: {Texture: texture.BuiltIn("soft")},
			squareLayer: {Texture: texture.BuiltIn("square")}},
	}}
}

func sceneFrom(camera Camera, width, height int, records ...look.Record) Scene {
	scene := frontScene(records...)
	scene.Camera, scene.Width, scene.Height = camera, width, height
	return scene
}

// square takes a colour with straight alpha.
func square(x, y, z, size float32, color [4]float32) look.Record {
	for i := range 3 {
		color[i] *= color[3]
	}
	return look.Record{Position: [3]float32{x, y, z}, Size: size, Radius: size * (math.Sqrt2 / 2),
		Aspect: 1, Color: color, Style: squareLayer}
}

func additive(record look.Record) look.Record {
	record.Color[3] = 0
	return record
}

func rolled(record look.Record, degrees float32) look.Record {
	record.Shape[3] = degrees / 360
	return record
}

// cloud fills the front camera's view with soft, translucent billboards of many colours.
func cloud(count int, size float32) []look.Record {
	random := rand.New(rand.NewPCG(1, 2))
	records := make([]look.Record, count)
	for i := range records {
		records[i] = square(4*random.Float32()-2, 4*random.Float32()-2, 4*random.Float32()-2, size,
			[4]float32{random.Float32(), random.Float32(), random.Float32(), 0.7})
		records[i].ID, records[i].Style = [2]uint32{random.Uint32(), random.Uint32N(3)}, softLayer
		records[i].Age = float32(i%11) / 4
	}
	return records
}

func picture(tb testing.TB, r *Renderer, scene Scene) *image.NRGBA {
	tb.Helper()
	if err := r.Draw(scene); err != nil {
		tb.Fatal(err)
	}
	result, err := r.Image()
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func wantPixel(t *testing.T, p *image.NRGBA, x, y int, want [4]int) {
	t.Helper()
	got := p.Pix[p.PixOffset(x, y):][:4]
	for i := range want {
		if difference := int(got[i]) - want[i]; difference < -1 || difference > 1 {
			t.Errorf("pixel %d,%d = %v, want %v", x, y, got, want)
			return
		}
	}
}

// area is the sum of a picture's alpha, in pixels.
func area(p *image.NRGBA) float64 {
	var sum float64
	for i := 3; i < len(p.Pix); i += 4 {
		sum += float64(p.Pix[i]) / 255
	}
	return sum
}
