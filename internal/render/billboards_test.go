package render

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/look"
)

func TestASquareLandsOnItsPixels(t *testing.T) {
	p := picture(t, openRenderer(t), frontScene(square(1, 1, 0, 1, red)))
	wantPixel(t, p, 40, 8, [4]int{255, 0, 0, 255})
	wantPixel(t, p, 55, 23, [4]int{255, 0, 0, 255})
	wantPixel(t, p, 16, 48, [4]int{})
	if got := area(p); math.Abs(got-256) > 0.5 {
		t.Errorf("the square covers %.1f pixels, want 256", got)
	}
}

func TestASpriteFacesAPerspectiveCameraFromAnySide(t *testing.T) {
	r := openRenderer(t)
	for _, position := range []mgl64.Vec3{{0, 0, 4}, {-4, 0, 0}, {0, 4, 0}, {0, -4, 0}} {
		scene := sceneFrom(Camera{Position: position, FOV: 90}, 128, 64, square(0, 0, 0, 2, red))
		if got := area(picture(t, r, scene)); math.Abs(got-256) > 0.5 {
			t.Errorf("from %v the square covers %.1f pixels, want 256", position, got)
		}
	}
}

func TestASpriteSmallerThanAPixelKeepsItsCoverage(t *testing.T) {
	r := openRenderer(t)
	for step := range 8 {
		shift := float32(step) / 8 / 16
		if got := area(picture(t, r, frontScene(square(shift, shift/2, 0, 0.5/16, red)))); math.Abs(got-0.25) > 0.02 {
			t.Errorf("shifted by %d/8 of a pixel it covers %.3f, want 0.25", step, got)
		}
	}
}

func TestASpriteCentredOutsideTheViewStillReachesIn(t *testing.T) {
	sprite := rolled(square(3.2, 0, 0, 2, red), 45)
	wantPixel(t, picture(t, openRenderer(t), frontScene(sprite)), 63, 32, [4]int{255, 0, 0, 255})
}

func TestASoftSpriteHasNoDarkFringe(t *testing.T) {
	sprite := square(0, 0, 0, 3, [4]float32{1, 1, 1, 1})
	sprite.Style = softLayer
	p := picture(t, openRenderer(t), frontScene(sprite))
	edge := 0
	for pixel := range slices.Chunk(p.Pix, 4) {
		if pixel[3] > 0 && slices.Min(pixel[:3]) < 254 {
			t.Fatalf("a white sprite has the pixel %v", pixel)
		}
		if pixel[3] > 8 && pixel[3] < 240 {
			edge++
		}
	}
	if centre := p.NRGBAAt(32, 32).A; edge < 500 || centre < 245 {
		t.Errorf("%d pixels are soft, and the centre's alpha is %d", edge, centre)
	}
	wantPixel(t, p, 10, 10, [4]int{})
}

func TestBlending(t *testing.T) {
	r := openRenderer(t)
	glow := additive(square(0, 0, 0, 1, [4]float32{0.25, 0.25, 0.25, 1}))
	faint := additive(square(0, 0, 0, 0.25, [4]float32{1, 1, 1, 1e-4}))
	sheer := square(0, 0, 0, 1, [4]float32{1, 0, 0, 0.5})
	for _, c := range []struct {
		name       string
		background [4]float32
		sprites    []look.Record
		want       [4]int
	}{
		{"light sums linearly", black, []look.Record{glow, glow}, [4]int{188, 188, 188, 255}},
		{"faint light is not lost", black, slices.Repeat([]look.Record{faint}, 5000), [4]int{188, 188, 188, 255}},
		{"light hides nothing", blue, []look.Record{glow}, [4]int{137, 137, 255, 255}},
		{"light survives on transparency", [4]float32{}, []look.Record{glow}, [4]int{255, 255, 255, 64}},
		{"alpha is straight", [4]float32{}, []look.Record{sheer}, [4]int{255, 0, 0, 128}},
		{"the background mixes in linear light", blue, []look.Record{sheer}, [4]int{188, 0, 188, 255}},
		{"a background may be translucent", [4]float32{0, 0.5, 0, 0.5}, nil, [4]int{0, 188, 0, 128}},
		{"colours exceed 1", black, []look.Record{square(0, 0, -1, 1, [4]float32{2, 0, 0, 1}),
			square(0, 0, 0, 1, [4]float32{0, 0, 0, 0.75})}, [4]int{188, 0, 0, 255}},
		{"the nearer is on top", black, []look.Record{square(0, 0, 1, 1, red), square(0, 0, -1, 1, blue)},
			[4]int{255, 0, 0, 255}},
	} {
		t.Log(c.name)
		scene := frontScene(c.sprites...)
		scene.Background = c.background
		wantPixel(t, picture(t, r, scene), 32, 32, c.want)
	}
}

func TestThePictureIgnoresTheOrderOfSprites(t *testing.T) {
	r := openRenderer(t)
	sprites := cloud(2000, 0.5)
	for i := range sprites {
		sprites[i].Position[2] = float32(i % 3)
	}
	want := picture(t, r, frontScene(sprites...))

	rand.New(rand.NewPCG(3, 4)).Shuffle(len(sprites), func(i, j int) { sprites[i], sprites[j] = sprites[j], sprites[i] })
	given := slices.Clone(sprites)
	if !bytes.Equal(picture(t, r, frontScene(sprites...)).Pix, want.Pix) {
		t.Error("shuffling the sprites changed the picture")
	}
	if !slices.Equal(sprites, given) {
		t.Error("Draw changed the caller's sprites")
	}
}
