package nodes_test

import (
	"math"
	"testing"
)

func TestFadingScalesDensityToZeroAtDeath(t *testing.T) {
	fade := n("modifier.fade_out", in{"duration": 0.5})
	for seconds, want := range map[float64]float64{1: 0.8, 1.75: 0.4, 1.99: 0.016} {
		near(t, "the density", only(t, file(system(burst(1, in{"lifetime": 2, "density": 0.8}), fade)), seconds)["density"], 1e-5, want)
	}
	afresh := n("modifier.set", in{"attribute": "density", "value": attribute("t")})
	faded := only(t, file(system(burst(1, in{"lifetime": 2}), afresh, fade)), 1.75)["density"]
	near(t, "a density that is set each step", faded, 1e-5, 0.875)
}

func TestSettingRunsOnceAStep(t *testing.T) {
	counter := n("modifier.set", in{"attribute": "steps", "value": formula("steps + 1"), "kind": "int"})
	near(t, "the count", only(t, file(system(burst(1), counter, atAge(0.55)), in{"fps": 10}), 1)["steps"], 0, 11)
}

func TestASpeedLimitHoldsForVelocityAndDistance(t *testing.T) {
	limit := n("modifier.speed_limit", in{"speed": 2})
	particle := only(t, file(system(burst(1, in{"velocity": vec{0, -30, 0}}), gravity(), limit)), 3)
	near(t, "the velocity", particle["velocity"], 1e-5, 0, -2, 0)
	near(t, "the position", particle["position"], 1e-4, 0, -6, 0)
}

func TestRandomVelocityIsBoundedAndIgnoresTheFrameRate(t *testing.T) {
	wander := func(fps int) []row {
		return rows(t, file(system(burst(3000), n("modifier.random_velocity", in{"amount": vec{2, 0, 1}})), in{"fps": fps}), 1)
	}
	all := wander(30)
	near(t, "the range", column(all, "velocity", 0).ends(), 0.05, -2, 2)
	near(t, "the share moving right", share(all, func(r row) bool { return r["velocity"][0] > 0 }), 0.03, 0.5)
	near(t, "the position at another frame rate", wander(120)[5]["position"], 3e-3, all[5]["position"]...)
}

func TestSpinTurnsTheOrientation(t *testing.T) {
	spin := n("modifier.spin", in{"speed": 100})
	near(t, "a spun orientation", only(t, file(system(burst(1), spin)), 2.5)["orientation"], 0.02, 0, 0, -110)
	spinning := burst(1, in{"initializers": list{set("spin", vec{30, 0, 0}), set("orientation.x", 10)}})
	near(t, "an initial spin", only(t, file(system(spinning)), 2)["orientation"], 0.02, 70, 0, 0)
}

func TestABallRollsWithoutSlipping(t *testing.T) {
	ball := burst(1, in{"position": vec{0, 0.5001, 0}, "velocity": vec{1, 0, 0}, "size": 1})
	ground := collide(n("shape.plane"), in{"radius": 0.5, "friction": 0.1})
	particle := only(t, file(system(ball, gravity(), ground, n("modifier.roll"))), 3)
	near(t, "the turn once it has stopped", particle["orientation"], 0.1, 0, 0, -1/(2*0.981)/0.5*180/math.Pi)
	near(t, "the spin", particle["spin"], 1e-3, 0, 0, 0)
}
