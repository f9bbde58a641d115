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
		scene := Scene{Camera: Camera{Position: position, FOV: 90}, Width: 128, Height: 64, Sprites: []look.Sprite{square(0, 0, 0, 2, red)}}
		if got := area(picture(t, r, scene)); math.Abs(got-256) > 0.5 {
			t.Errorf("from %v the square covers %.1f pixels, want 256", position, got)
		}
	}
}

func TestRollTurnsAnticlockwise(t *testing.T) {
	r := openRenderer(t)
	for _, roll := range []float32{30, 30 + 360*10000} {
		sprite := square(0, 0, 0, 2, red)
		sprite.Roll = roll
		p := picture(t, r, frontScene(sprite))
		wantPixel(t, p, 36, 13, [4]int{255, 0, 0, 255}) // the top right corner, now 75° from +X
		wantPixel(t, p, 27, 13, [4]int{})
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
	sprite := square(3.2, 0, 0, 2, red)
	sprite.Roll = 45
	wantPixel(t, picture(t, openRenderer(t), frontScene(sprite)), 63, 32, [4]int{255, 0, 0, 255})
}

func TestASoftSpriteHasNoDarkFringe(t *testing.T) {
	p := picture(t, openRenderer(t), frontScene(look.Sprite{Size: 3, Color: white(1), Style: look.Style(look.Soft)}))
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
	veil := square(0, 0, 0, 1, [4]float32{1, 0, 0, 0.5})
	for _, c := range []struct {
		name       string
		background [4]float32
		sprites    []look.Sprite
		want       [4]int
	}{
		{"light sums linearly", black, []look.Sprite{glow, glow}, [4]int{188, 188, 188, 255}},
		{"faint light is not lost", black, slices.Repeat([]look.Sprite{faint}, 5000), [4]int{188, 188, 188, 255}},
		{"light hides nothing", blue, []look.Sprite{glow}, [4]int{137, 137, 255, 255}},
		{"light survives on transparency", [4]float32{}, []look.Sprite{glow}, [4]int{255, 255, 255, 64}},
		{"alpha is straight", [4]float32{}, []look.Sprite{veil}, [4]int{255, 0, 0, 128}},
		{"the background mixes in linear light", blue, []look.Sprite{veil}, [4]int{188, 0, 188, 255}},
		{"a background may be translucent", [4]float32{0, 0.5, 0, 0.5}, nil, [4]int{0, 188, 0, 128}},
		{"colours exceed 1", black, []look.Sprite{square(0, 0, -1, 1, [4]float32{2, 0, 0, 1}), square(0, 0, 0, 1, [4]float32{0, 0, 0, 0.75})}, [4]int{188, 0, 0, 255}},
		{"the nearer is on top", black, []look.Sprite{square(0, 0, 1, 1, red), square(0, 0, -1, 1, blue)}, [4]int{255, 0, 0, 255}},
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

func TestBadSpritesLeaveThePictureAlone(t *testing.T) {
	r := openRenderer(t)
	good := square(0, 0, 0, 1, red)
	want := picture(t, r, frontScene(good))

	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	sprites := []look.Sprite{
		good, square(0, 0, 1, -2, blue), square(0, 0, 1, 2, [4]float32{1, 1, 1, -1}), square(0, 0, 11, 2, blue),
		square(math.MaxFloat32, 0, 1, 2, blue), additive(square(0, 0, 1, 2, [4]float32{-5, -5, -5, 1})),
	}
	for _, bad := range []float32{nan, inf, -inf} {
		for i := range 9 {
			s := square(0, 0, 1, 2, blue)
			*[]*float32{&s.Position[0], &s.Position[1], &s.Position[2], &s.Size, &s.Roll, &s.Color[0], &s.Color[1], &s.Color[2], &s.Color[3]}[i] = bad
			sprites = append(sprites, s)
		}
	}
	if !bytes.Equal(picture(t, r, frontScene(sprites...)).Pix, want.Pix) {
		t.Error("bad sprites changed the picture")
	}
}

func TestHugeValuesSaturate(t *testing.T) {
	const huge = math.MaxFloat32
	blinding := additive(square(0, 0, -1, huge, [4]float32{huge, huge, huge, huge}))
	blinding.Roll = huge
	p := picture(t, openRenderer(t), frontScene(blinding, blinding, square(0, 0, 0, 1, red)))
	wantPixel(t, p, 0, 0, [4]int{255, 255, 255, 255})
	wantPixel(t, p, 32, 32, [4]int{255, 0, 0, 255})
}

// cloud fills the front camera's view with translucent sprites of many colours.
func cloud(count int, size float32) []look.Sprite {
	random := rand.New(rand.NewPCG(1, 2))
	sprites := make([]look.Sprite, count)
	for i := range sprites {
		sprites[i] = look.Sprite{
			Position: [3]float32{4*random.Float32() - 2, 4*random.Float32() - 2, 4*random.Float32() - 2},
			Size:     size,
			Color:    [4]float32{random.Float32(), random.Float32(), random.Float32(), 0.7},
			ID:       [2]uint32{random.Uint32(), random.Uint32N(3)},
		}
	}
	return sprites
}

func TestALargeRollIsItsRemainder(t *testing.T) {
	r := openRenderer(t)
	rolled := func(roll float32) []byte {
		sprite := square(0, 0, 0, 2, red)
		sprite.Roll = roll
		return picture(t, r, frontScene(sprite)).Pix
	}
	for roll := float32(3610.25); finite(roll); roll *= -1.9 {
		if !bytes.Equal(rolled(roll), rolled(float32(math.Mod(float64(roll), 360)))) {
			t.Errorf("a roll of %v is not its remainder", roll)
		}
	}
}
