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

// velocityAfter is that of a particle which starts at rest.
func velocityAfter(t *testing.T, seconds float64, from vec, behaviors ...any) vec {
	t.Helper()
	return only(t, file(system(burst(1, in{"position": from, "mass": 4}), behaviors...)), seconds)["velocity"]
}

func TestWindGustsAndDividesByMass(t *testing.T) {
	wind := n("force.wind", in{"force": vec{8, 0, 0}, "pulse": 0.5, "frequency": 0.25})
	near(t, "the velocity", velocityAfter(t, 2, vec{0, 0, 0}, wind), 1e-3, 2*(2+0.5*2/(math.Pi/2)), 0, 0)
}

func TestAnOrbitKeepsItsRadiusAndPeriod(t *testing.T) {
	planet := n("force.attractor", in{"center": vec{1, 0, 0}, "strength": 4, "softening": 0})
	moon := system(burst(1, in{"position": vec{2, 0, 0}, "velocity": vec{0, 0, 2}}), planet)
	near(t, "the position after ten turns", only(t, file(moon, in{"fps": 240}), 10*math.Pi)["position"], 3e-3, 2, 0, 0)
	near(t, "the pull at the very centre", velocityAfter(t, 1, vec{0, 0, 0}, n("force.attractor", in{"softening": 0})), 0, 0, 0, 0)
}

func TestAPulsarPullsAndThenPushes(t *testing.T) {
	pulsar := n("force.pulsar", in{"strength": 1e4, "frequency": 0.5})
	near(t, "the velocity after the pull", velocityAfter(t, 1, vec{1000, 0, 0}, pulsar), 1e-5, -0.02/math.Pi, 0, 0)
	near(t, "the velocity after the push", velocityAfter(t, 2, vec{1000, 0, 0}, pulsar), 1e-5, 0, 0, 0)
}

func TestABlackHoleCatchesExactlyWhatComesWithinItsRadius(t *testing.T) {
	volley := shaped("grid", 1, in{
		"counts": vec{1, 100, 1}, "spacing": 0.01, "position": vec{-5.5, 0, 0}, "velocity": vec{3000, 0, 0},
	})
	count(t, file(system(list{volley, burst(1)}, n("force.black_hole", in{"strength": 1e-6, "radius": 0.2}))), 0.1, 60)
}

func TestFieldsOfAccelerationAndOfVelocity(t *testing.T) {
	field := func(text, mode string) *node { return n("force.field", in{"formula": text, "mode": mode}) }
	thrown := func(behaviors ...any) row {
		return only(t, file(system(burst(1, in{"position": vec{1, 0, 0}, "velocity": vec{0, 1, 0}}), behaviors...)), 3)
	}
	near(t, "a spring", thrown(field("vec(-4 * x, 0, 0)", "acceleration"))["position"], 1e-3, math.Cos(6), 3, 0)
	magnet := field("cross(velocity, vec(0, 0, 1))", "acceleration")
	near(t, "a magnet", thrown(magnet)["velocity"], 1e-3, math.Sin(3), math.Cos(3), 0)
	carried := thrown(field("vec(-z, 0, x)", "velocity"), gravity())
	near(t, "the carried position", carried["position"], 1e-3, math.Cos(3), 3-4.905*9, math.Sin(3))
	near(t, "the carried velocity", carried["velocity"], 1e-3, -math.Sin(3), 1-9.81*3, math.Cos(3))
}

func TestAVortexIsStrongestAtItsRadius(t *testing.T) {
	vortex := n("force.vortex", in{"mode": "velocity", "strength": 5, "pull": 1, "lift": 2, "radius": 2})
	near(t, "the velocity at the radius", velocityAfter(t, 0, vec{2, 7, 0}, vortex), 1e-5, -1, 2, -5)
	near(t, "the velocity at twice that", velocityAfter(t, 0, vec{4, 7, 0}, vortex), 1e-5, -0.8, 1.6, -4)
}

func TestTurbulenceStirsWithoutBunching(t *testing.T) {
	stir := n("force.turbulence", in{"mode": "velocity", "strength": 0.5, "octaves": 1})
	all := rows(t, file(system(shaped("box", 20000, in{"extent": 8}), stir)), 1)
	power := 0.0
	for _, r := range all {
		power += r["velocity"].length() * r["velocity"].length() / float64(len(all))
	}
	near(t, "the typical speed", vec{math.Sqrt(power)}, 0.07, 0.5)
	near(t, "the share still in the middle", share(all, func(r row) bool {
		return r["position"].length() < 2
	}), 0.006, 4.0/3*math.Pi*8/512)
}
