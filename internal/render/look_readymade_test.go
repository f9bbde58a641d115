package render_test

import (
	"fmt"
	"math"
	"testing"
)

const linkedColor = `"color": {"link": "v"}`

func unlitBall(draws string) string {
	return system("ball", "point", `"size": 3`, "mesh", `"mesh": "sphere", "lighting": 0, `+draws)
}

func TestAScrollMovesThePictureToTheRight(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	s.seconds = 1
	s.drawBoth(node("v", "value.scroll", "")+
		system("s", "point", `"size": 4`, "billboard", `"texture": "q.png", "uv": {"link": "v"}`)).
		has(-1, 1, green).has(1, 1, red).has(1, -1, blue)
}

func TestPolarCoordinatesLeaveNoSeamWhenTiled(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	// The angle starts again within a pair of rows, from which a mipmap's level is found.
	s.drawBoth(node("p", "value.polar", "")+
		node("v", "value.scroll", `"uv": {"link": "p"}, "speed": 0, "tiles": [3, 0, 0], "shift": [-0.25, -0.25, 0]`)+
		system("s", "point", `"size": 4, "position": [0, 0.0625, 0]`, "billboard", `"texture": "q.png", "uv": {"link": "v"}`)).
		has(1.5, 0.03, red).has(1.5, 0.09, red)
}

func TestMasksChain(t *testing.T) {
	newStage(t).drawBoth(node("disc", "value.mask", `"softness": 0`)+
		node("v", "value.mask", `"color": {"link": "disc"}, "shape": "fade_u", "size": 0.5, "softness": 0`)+
		card("s", `"size": 4, "color": [1, 0, 0, 1]`, linkedColor)).covers(2*math.Pi).has(1, 0, red).has(-1, 0, empty)
}

func TestAGradientMapColoursEachPixel(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	s.drawBoth(node("v", "value.gradient_map",
		`"texture": "q.png", "interpolation": "step", "keys": [[0, [1, 0, 0, 1]], [0.5, [0, 0, 1, 1]]]`)+
		card("s", `"size": 4`, linkedColor)).has(-1, 1, red).has(1, 1, blue)
}

func TestADissolveKeepsPaceWithLife(t *testing.T) {
	s := newStage(t)
	for _, pattern := range []string{`"size": 0.05`, `"texture": "cloud"`} {
		for _, gone := range []float64{0.25, 0.5, 0.75} {
			s.seconds = 2 * gone
			left := s.draw(node("v", "value.dissolve", `"width": 0, "softness": 0, `+pattern) +
				card("s", `"size": 4`, linkedColor))
			if got := left.total(3) / 16; math.Abs(got-(1-gone)) > 0.12 {
				t.Errorf("with %s, %.2f is left at %v of its life", pattern, got, gone)
			}
		}
	}
}

func TestAModelWithNoUVsDissolvesBehindAGlow(t *testing.T) {
	s := newStage(t)
	s.write("bare.obj", []byte("v -.5 -.5 0\nv .5 -.5 0\nv .5 .5 0\nv -.5 .5 0\nf 1 2 3 4\n"))
	at := func(amount float64) shot {
		return s.draw(node("v", "value.dissolve", fmt.Sprintf(`"amount": %v, "color": [0, 0, 1, 1], "glow": [1, 0, 0, 1]`, amount)) +
			system("s", "point", `"size": 3`, "mesh", `"mesh": "bare.obj", "lighting": 0, `+linkedColor))
	}
	whole, half := at(0).covers(9), at(0.5)
	if whole.total(0) > 0 || half.total(0) < 0.1 || half.total(2) < 1 || half.total(3) > 8 || at(1).total(3) > 0 {
		t.Errorf("the glow is %v and then %v, when %v m² are left; at last %v are",
			whole.total(0), half.total(0), half.total(3), at(1).total(3))
	}
}

func TestARimFollowsTheFresnelTerm(t *testing.T) {
	picture := newStage(t).drawBoth(node("v", "value.rim", `"color": [0, 0, 1, 1], "inside": 1, "glow": [1, 0, 0, 1], "power": 1`) +
		unlitBall(linkedColor))
	fresnel := 1 - math.Sqrt(1-math.Pow(middle(1.1)/1.5, 2))
	picture.has(0.01, 0.01, blue).has(1.1, 0.01, rgba{fresnel, 0, 1 - fresnel, 1})
}

func TestAnIntersectionGlowsNearASolidOnly(t *testing.T) {
	wall := system("wall", "point", `"size": 2, "position": [-1, 0, -0.5], "color": [0, 0, 0, 1]`, "mesh", `"mesh": "quad"`)
	newStage(t).drawBoth(node("v", "value.intersection", `"color": [0, 0, 1, 0], "glow": [1, 0, 0, 1], "width": 1`)+wall+
		card("s", `"size": 4`, linkedColor)).has(-1, 0, rgba{0.25, 0, 0, 1}).has(1, 0, empty)
}

func TestAWobbleMovesWithTimeAndStaysWithinItsAmount(t *testing.T) {
	s := newStage(t)
	for _, along := range []string{"any", "normal"} {
		text := node("v", "value.wobble", fmt.Sprintf(`"amount": 0.3, "along": %q`, along)) + unlitBall(`"offset": {"link": "v"}`)
		s.seconds = 0.1
		first := s.draw(text).has(1, 0, white).has(1.9, 0, empty)
		s.seconds = 0.6
		if changed := s.draw(text).unlike(first); changed < 50 {
			t.Errorf("along %s, %d pixels changed", along, changed)
		}
	}
}
