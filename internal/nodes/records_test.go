package nodes_test

import (
	"math"
	"testing"

	"mote/internal/look"
)

func recordOf(t *testing.T, renderer *node) look.Record {
	t.Helper()
	drawn := system(burst(1, in{"position": vec{1, 2, 3}})).with(in{"renderers": renderer})
	return recordsAt(t, file(drawn), 0.1)[0]
}

func widened(numbers ...float32) (v vec) {
	for _, x := range numbers {
		v = append(v, float64(x))
	}
	return v
}

func TestARingsBoundsHoldItsFarthestPoint(t *testing.T) {
	r := recordOf(t, n("render.ring", in{"size": 2, "outer": 2, "widen": 1, "height": 3, "rise": 1}))
	near(t, "size and radius", widened(r.Size, r.Radius), 1e-5, 2, 10)
}

func TestALightsRecordHoldsItsPlaceReachAndStrength(t *testing.T) {
	r := recordOf(t, n("render.light", in{"color": vec{1, 0.5, 0, 0.5}, "intensity": 8, "radius": 6, "offset": vec{0, 1, 0}}))
	near(t, "position", widened(r.Position[:]...), 1e-6, 1, 3, 3)
	near(t, "light and radius", widened(r.Color[0], r.Color[1], r.Color[2], r.Radius), 1e-6, 4, 2, 0, 6)
}

func TestADecalsBoundsHoldItsBox(t *testing.T) {
	r := recordOf(t, n("render.decal", in{"size": 2, "depth": 1}))
	near(t, "size, share of depth and radius", widened(r.Size, r.Aspect, r.Radius), 1e-5, 2, 0.5, math.Sqrt(9)/2)
}
