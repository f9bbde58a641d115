package nodes_test

import (
	"math"
	"testing"
)

// valueAfter is what a node gives to a particle that was born at the start.
func valueAfter(t *testing.T, seconds float64, subject *node) vec {
	t.Helper()
	return only(t, file(system(burst(1, in{"endless": true}), n("modifier.set", in{"attribute": "result", "value": subject}))),
		seconds)["result"]
}

func TestScrollTurnsThenTilesThenSlides(t *testing.T) {
	right := vec{1, 0.5, 0}
	near(t, "by age", valueAfter(t, 1, n("value.scroll", in{"uv": right})), 1e-5, 0.5, 0.5, 0)
	all := in{
		"uv": right, "rotation": 45, "spin": 22.5, "tiles": vec{2, 3, 1}, "speed": vec{0, 0.25, 0}, "shift": vec{0.1, 0, 0}, "time": 2,
	}
	near(t, "all at once", valueAfter(t, 0.1, n("value.scroll", all)), 1e-5, 0.9, 2.5, 0)
}

func TestScrollKeepsItsDigitsAfterDays(t *testing.T) {
	late := n("value.scroll", in{"uv": 0, "speed": vec{-3, 0, 0}, "time": formula("t + 1048576")})
	near(t, "the shift", valueAfter(t, 0.1, late), 1e-4, 0.3, 0, 0)
}

func TestPolarRunsAnticlockwiseFromTheRight(t *testing.T) {
	near(t, "above", valueAfter(t, 0.1, n("value.polar", in{"uv": vec{0.5, 0, 0}})), 1e-4, 0.25, 1, 0)
	near(t, "below, twisted", valueAfter(t, 0.1, n("value.polar", in{"uv": vec{0.5, 0.75, 0}, "twist": 1})), 1e-4, 0.25, 0.5, 0)
}

func TestDistortMovesWithinItsStrength(t *testing.T) {
	near(t, "by white", valueAfter(t, 0.1, n("value.distort", in{"uv": 0.5, "texture": "square"})), 1e-4, 0.6, 0.6, 0)
	first, later := valueAfter(t, 0.1, n("value.distort", in{"uv": 0})), valueAfter(t, 0.6, n("value.distort", in{"uv": 0}))
	if first.minus(later).length() < 0.005 || max(math.Abs(first[0]), math.Abs(first[1])) > 0.1 {
		t.Errorf("it is %v, and then %v", first, later)
	}
}

func TestTheShapesOfAMask(t *testing.T) {
	for shape, want := range map[string][3]float64{
		"circle": {1, 1, 0}, "ring": {0, 1, 0}, "box": {1, 1, 0},
		"fade_u": {1, 1, 1}, "fade_v": {1, 1, 0}, "band_u": {1, 1, 1}, "band_v": {1, 1, 0},
	} {
		for i, uv := range []vec{{0.5, 0.5, 0}, {0.8, 0.5, 0}, {0.7, 0.05, 0}} {
			mask := in{"shape": shape, "uv": uv, "size": 0.8, "softness": 0, "color": vec{1, 2, 3, 0.5}}
			near(t, shape, valueAfter(t, 0.1, n("value.mask", mask)), 1e-5, 1, 2, 3, want[i]/2)
		}
	}
	near(t, "half way through a soft edge", valueAfter(t, 0.1, n("value.mask", in{"uv": vec{0.875, 0.5, 0}})), 1e-5, 1, 1, 1, 0.5)
	near(t, "inverted", valueAfter(t, 0.1, n("value.mask", in{"uv": 0.5, "invert": true})), 1e-5, 1, 1, 1, 0)
}

func TestAGradientMapReadsBrightnessTimesAlpha(t *testing.T) {
	keys := list{list{0, vec{0, 0, 1, 1}}, list{1, vec{1, 0, 0, 1}}}
	mapped := n("value.gradient_map", in{"keys": keys, "source": vec{0.5, 0.5, 0.5, 0.5}, "color": vec{2, 2, 2, 0.5}})
	near(t, "the colour", valueAfter(t, 0.1, mapped), 1e-5, 0.5, 0, 1.5, 0.5)
}

func TestADissolveIsWholeAtFirstAndGoneAtLast(t *testing.T) {
	for _, pattern := range []float64{0, 1} {
		for _, soft := range []float64{0, 1} {
			at := func(amount float64) vec {
				return valueAfter(t, 0.1, n("value.dissolve", in{"pattern": pattern, "amount": amount, "softness": soft}))
			}
			near(t, "at 0", at(0), 1e-4, 1, 1, 1, 1)
			near(t, "at 1", at(1)[3:], 0, 0)
		}
	}
}

func TestSomeReadyMadeNodesNeedASurface(t *testing.T) {
	for _, name := range []string{"value.dissolve", "value.rim", "value.intersection", "value.wobble"} {
		setter := n("modifier.set", in{"attribute": "result", "value": n(name).named("lost")})
		refused(t, file(system(burst(1), setter)), "lost", "renderer")
	}
}
