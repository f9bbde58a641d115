package nodes_test

import (
	"math"
	"testing"
)

func TestAPerfectBounceKeepsItsHeight(t *testing.T) {
	fall := math.Sqrt(4 / 9.81)
	for _, fps := range []int{3, 24, 240} {
		ball := system(burst(1, in{"position": vec{0, 2, 0}}), gravity(), collide(n("shape.plane"), in{"bounce": 1}))
		near(t, "the tenth apex", only(t, file(ball, in{"fps": fps}), 20*fall)["position"], 1e-3, 0, 2, 0)
	}
}

func TestAPlaneIsHitFromEitherSideAndTakesFriction(t *testing.T) {
	for _, side := range []float64{1, -1} {
		ball := burst(1, in{"position": vec{0, side, 0}, "velocity": vec{4, -3 * side, 0}})
		particle := only(t, file(system(ball, collide(n("shape.plane"), in{"bounce": 0.5, "friction": 0.25, "radius": 0.1}))), 1)
		near(t, "the velocity", particle["velocity"], 1e-5, 3, 1.5*side, 0)
		near(t, "the position", particle["position"], 1e-3, 1.2+2.1, (0.1+1.05)*side, 0)
	}
}

func TestSeveralBouncesHappenInOneStep(t *testing.T) {
	wall := func(x float64) *node {
		return collide(n("shape.plane", in{"point": vec{x, 0, 0}, "normal": vec{-x, 0, 0}}), in{"bounce": 1})
	}
	shot := system(burst(1, in{"velocity": vec{85, 0, 0}}), wall(1), wall(-1))
	near(t, "the position", only(t, file(shot, in{"fps": 10}), 0.1)["position"], 2e-3, 0.5, 0, 0)
}

func TestARestingParticleNeitherSinksNorJitters(t *testing.T) {
	for _, fps := range []int{10, 60, 1000} {
		floor := collide(n("shape.plane"), in{"radius": 0.1})
		text := file(system(burst(1, in{"position": vec{3, 0.5, 0}}), gravity(), floor), in{"fps": fps})
		first := only(t, text, 2)
		near(t, "the position", first["position"], 2e-4, 3, 0.1, 0)
		for _, seconds := range []float64{2.5, 2.7077} {
			later := only(t, text, seconds)
			near(t, "the later position", later["position"], 2e-5, first["position"]...)
			near(t, "the velocity", later["velocity"], 0.015, 0, 0, 0)
		}
	}
}

func TestSlidingFollowsCoulombsLaw(t *testing.T) {
	puck := func(friction float64, normal, velocity vec) string {
		ground := collide(n("shape.plane", in{"normal": normal}), in{"bounce": 0, "friction": friction})
		return file(system(burst(1, in{"velocity": velocity}), gravity(), ground))
	}
	level, slope := vec{0, 1, 0}, vec{0.6, 0.8, 0}
	near(t, "the puck on ice", only(t, puck(0, level, vec{1, 0, 0}), 3)["position"], 1e-3, 3, 0, 0)
	near(t, "the stopped puck", only(t, puck(0.5, level, vec{0, 0, 3}), 3)["position"], 1e-3, 0, 0, 9/9.81)
	near(t, "the puck held on a slope", only(t, puck(0.8, slope, vec{0, 0, 0}), 10)["position"], 1e-3, 0, 0, 0)
	run := 9.81 * (0.6 - 0.5*0.8) * 2
	near(t, "the puck down a slope", only(t, puck(0.5, slope, vec{0, 0, 0}), 2)["position"], 5e-3, 0.8*run, -0.6*run, 0)
}

func TestAParticleSettlesInAGrooveAndSlidesAlongIt(t *testing.T) {
	for _, shallowness := range []float64{0.4, 1, 2} {
		side := func(x float64) *node {
			return collide(n("shape.plane", in{"normal": vec{x, shallowness, 0}}), in{"bounce": 0})
		}
		bead := burst(1, in{"position": vec{0.05, 0.5, 0}, "velocity": vec{0, 0, 1}})
		for _, seconds := range []float64{4, 4.05} {
			particle := only(t, file(system(bead, gravity(), side(1), side(-1))), seconds)
			near(t, "the place across the groove", particle["position"][:2], 3e-4, 0, 0)
			near(t, "the distance along it", particle["position"][2:], 0.01, seconds)
			near(t, "the velocity", particle["velocity"], 2e-3, 0, 0, 1)
		}
	}
}

func TestASlowTouchIsStillAnImpactAndRestIsNot(t *testing.T) {
	drift := burst(1, in{"position": vec{0, 0.01, 0}, "velocity": vec{0, -0.01, 0}})
	deadly := collide(n("shape.plane"), in{"actions": list{n("action.kill")}})
	count(t, file(system(drift, deadly)), 0.9, 1)
	count(t, file(system(drift, deadly)), 1.1, 0)
	count(t, file(system(burst(1), gravity(), deadly)), 1, 1)
}

func TestActionsReadTheHit(t *testing.T) {
	note := list{set("where", attribute("hit_point")), set("facing", attribute("hit_normal")), set("pace", attribute("hit_speed"))}
	ball := burst(1, in{"position": vec{0, -2, 0}, "velocity": vec{1, 3, 0}})
	particle := only(t, file(system(ball, collide(n("shape.plane"), in{"radius": 0.5, "actions": note}))), 1)
	near(t, "the point", particle["where"], 1e-3, 0.5, 0, 0)
	near(t, "the normal", particle["facing"], 0, 0, -1, 0)
	near(t, "the speed", particle["pace"], 1e-6, 3)
}
