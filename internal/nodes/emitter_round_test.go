package nodes_test

import (
	"math"
	"testing"
)

func fromAxis(r row) float64 { return math.Hypot(r["position"][0], r["position"][2]) }

func below(height float64) func(r row) bool {
	return func(r row) bool { return r["position"][1] < height }
}

func TestCylindersAndConesFillUniformly(t *testing.T) {
	straight := emitted(t, "cylinder", in{"radius": 2, "height": 3})
	near(t, "a cylinder's height", column(straight, "position", 1).ends(), 0.01, 0, 3)
	near(t, "its lowest third", share(straight, below(1)), 0.01, 1.0/3)
	near(t, "its core", share(straight, func(r row) bool { return fromAxis(r) < 1 }), 0.01, 0.25)
	for _, c := range []struct{ low, high, solid, side float64 }{
		{1, 0, 0.875, 0.75}, {0, 1, 0.125, 0.25}, {1, 3, 7.0 / 26, 3.0 / 8}, {0, 0, 0.5, 0.5}, {1, 1.000001, 0.5, 0.5},
	} {
		shape := in{"radius": c.low, "top_radius": c.high, "height": 2}
		near(t, "the lower half of a solid", share(emitted(t, "cylinder", shape), below(1)), 0.01, c.solid)
		shape["surface"] = true
		side := emitted(t, "cylinder", shape)
		near(t, "the lower half of a side", share(side, below(1)), 0.01, c.side)
		everyRow(t, "on the side, heading out", side, func(r row) bool {
			return math.Abs(fromAxis(r)-c.low-(c.high-c.low)*r["position"][1]/2) < 1e-5 &&
				math.Abs(r["velocity"][1]-(c.low-c.high)/math.Hypot(2, c.low-c.high)) < 1e-5
		})
	}
}

func TestATorusHasMoreOnItsOutside(t *testing.T) {
	outside := func(r row) bool { return fromAxis(r) > 2 }
	fromCore := func(r row) float64 { return math.Hypot(fromAxis(r)-2, r["position"][1]) }
	// By Pappus's theorem, from the centroids of half a disc and of half a circle.
	solid := emitted(t, "torus", in{"radius": 2, "thickness": 1})
	near(t, "a solid's outer half", share(solid, outside), 0.01, 0.5+1/(3*math.Pi))
	near(t, "its core", share(solid, func(r row) bool { return fromCore(r) < 0.5 }), 0.01, 0.25)
	skin := emitted(t, "torus", in{"radius": 2, "thickness": 1, "surface": true})
	near(t, "a skin's outer half", share(skin, outside), 0.01, 0.5+1/(2*math.Pi))
	everyRow(t, "on the skin, heading out", skin, func(r row) bool {
		behind := row{"position": r["position"].minus(r["velocity"])}
		return math.Abs(fromCore(r)-1) < 1e-5 && fromCore(behind) < 1e-5
	})
}

func TestAnArcRunsAnticlockwiseFromX(t *testing.T) {
	for _, shape := range []string{"cylinder", "torus"} {
		all := emitted(t, shape, in{"arc": 90})
		everyRow(t, "in the first quarter", all, func(r row) bool { return r["position"][0] > -1e-6 && r["position"][2] < 1e-6 })
		near(t, "its first half", share(all, func(r row) bool { return r["position"][0] > -r["position"][2] }), 0.01, 0.5)
	}
}

func TestALineEmitsWholeRowsWithBothEnds(t *testing.T) {
	line := shaped("line", 2, in{"count": 5, "burst": 2, "from": vec{0, 1, 0}, "to": vec{0, 1, 8}, "speed": 1},
		in{"size": attribute("along")})
	all := rows(t, file(system(line)), 0)
	if len(all) != 20 {
		t.Fatalf("%d particles", len(all))
	}
	for i, r := range all {
		along := float64(i%5) / 4
		near(t, "along, and a size that reads it", vec{r["along"][0], r["size"][0]}, 1e-6, along, along)
		near(t, "the position", r["position"], 1e-6, 0, 1, 8*along)
		near(t, "the speed, and that along the line", vec{r["velocity"].length(), r["velocity"][2]}, 1e-5, 1, 0)
	}
	near(t, "a line of one", only(t, file(system(shaped("line", 1, in{"count": 1}))), 0)["position"], 0, -1, 0, 0)
}
