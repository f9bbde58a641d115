package nodes_test

import (
	"math"
	"testing"
)

func TestAThrowIsExactAtAnyFrameRate(t *testing.T) {
	for _, fps := range []int{1, 24, 144} {
		particle := only(t, file(system(burst(1, in{"velocity": vec{2, 5, 0}}), gravity()), in{"fps": fps}), 1.01)
		near(t, "the position", particle["position"], 3e-5, 2.02, 5.05-4.905*1.01*1.01, 0)
	}
}

func TestDragIsExactAtAnyStrength(t *testing.T) {
	for _, fps := range []int{5, 240} {
		for _, k := range []float64{1e-4, 0.3, 3, 500, 1e6} {
			drag := n("force.drag", in{"coefficient": k, "air": vec{0, 0, 2}})
			particle := only(t, file(system(burst(1, in{"velocity": vec{10, 0, 0}}), gravity(), drag), in{"fps": fps}), 1)
			reach := -math.Expm1(-k) / k
			near(t, "the velocity", particle["velocity"], 2e-4, 10*math.Exp(-k), -9.81*reach, 2*k*reach)
			near(t, "the position", particle["position"], 2e-4, 10*reach, -9.81*(1-reach)/k, 2*(1-reach))
		}
	}
}

func TestAnEmittersBehavioursActOnItsParticlesAlone(t *testing.T) {
	heavy := burst(1, in{"behaviors": list{gravity()}})
	near(t, "the heights", column(rows(t, file(system(list{burst(1), heavy})), 1), "position", 1), 1e-4, -4.905, 0)
}
