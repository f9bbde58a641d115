package render

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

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

func frontScene(sprites ...look.Sprite) Scene {
	return Scene{Camera: front, Width: 64, Height: 64, Sprites: sprites}
}

func square(x, y, z, size float32, color [4]float32) look.Sprite {
	return look.Sprite{Position: [3]float32{x, y, z}, Size: size, Color: color, Style: look.Style(look.Square)}
}

func additive(sprite look.Sprite) look.Sprite {
	sprite.Style |= look.Additive
	return sprite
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
