package nodes_test

import (
	"math"
	"slices"
	"testing"
)

func seek(inputs in) *node { return n("force.seek", inputs) }

func magnitude(v vec) float64 { return math.Sqrt(v[0]*v[0] + v[1]*v[1] + v[2]*v[2]) }

func countingArrivals() *node { return set("arrivals", formula("arrivals + 1")) }

func TestSeekingHoldsItsTurnRateAndSpeed(t *testing.T) {
	for _, fps := range []int{10, 60, 240} {
		steer := seek(in{"position": vec{-1e5, 1e3, 0}, "speed": 4, "turn_rate": 90})
		velocity := only(t, file(system(burst(1, in{"velocity": vec{4, 0, 0}}), steer), in{"fps": fps}), 1.5)["velocity"]
		near(t, "the velocity after 135°", velocity, 2e-3, -2*math.Sqrt2, 2*math.Sqrt2, 0)
	}
}

func TestASeekerAtRestSetsOffAtItsAcceleration(t *testing.T) {
	steer := in{"position": vec{0, 0, 100}, "speed": 3, "acceleration": 2, "turn_rate": 1}
	near(t, "the velocity", velocityAfter(t, 1, vec{0, 0, 0}, seek(steer)), 1e-3, 0, 0, 2)
	near(t, "the top speed", velocityAfter(t, 3, vec{0, 0, 0}, seek(steer)), 1e-3, 0, 0, 3)
	near(t, "the velocity with no strength", velocityAfter(t, 1, vec{0, 0, 0}, seek(steer).with(in{"strength": 0})), 0, 0, 0, 0)
}

func TestEverySeekerArrivesWhereverItStarts(t *testing.T) {
	// Many start with the target inside their tightest turn, which is 3.2 m in radius.
	swarm := shaped("box", 300, in{"extent": 8, "velocity": vec{10, 0, 0}, "spread": 180})
	count(t, file(system(swarm, seek(in{"speed": 10, "turn_rate": 180, "actions": n("action.kill")}))), 5, 0)
	behind := burst(1, in{"position": vec{1, 0, 0}, "velocity": vec{5, 0, 0}})
	count(t, file(system(behind, seek(in{"actions": n("action.kill")}))), 2, 0)
}

func TestAFastSeekerCannotStepOverItsTarget(t *testing.T) {
	note := set("at", formula("vec(x, t, 0)"))
	steer := seek(in{"position": vec{100, 0, 0}, "speed": 900, "arrival_radius": 0.05, "actions": note})
	particle := only(t, file(system(burst(1, in{"velocity": vec{900, 0, 0}}), steer)), 0.2)
	near(t, "where and when", particle["at"], 2e-3, 99.95, 99.95/900, 0)
}

func TestASeekerHeadsOffAMovingTarget(t *testing.T) {
	steer := seek(in{
		"position": formula("vec(3 * t, 8, 0)"), "speed": 5, "acceleration": 1e4, "arrival_radius": 0.01,
		"actions": set("at", attribute("t")),
	})
	near(t, "the time of arrival", only(t, file(system(burst(1), steer)), 2.1)["at"], 0.02, 2)
}

func TestASeekerThatSlowsRestsOnItsTargetAndArrivesOnceAtEach(t *testing.T) {
	for _, fps := range []int{15, 60} {
		steer := seek(in{"position": formula("t < 4 ? vec(2, 1, 0) : vec(-1, 0, 3)"), "slowing": 0.2, "actions": countingArrivals()})
		swarm := shaped("box", 50, in{"extent": 1, "velocity": vec{0, 2, 0}, "spread": 180, "initializers": set("arrivals", 0)})
		for _, r := range rows(t, file(system(swarm, steer), in{"fps": fps, "duration": 10}), 9) {
			near(t, "the position", r["position"], 1e-3, -1, 0, 3)
			near(t, "the velocity", r["velocity"], 1e-3, 0, 0, 0)
			near(t, "the arrivals", r["arrivals"], 0, 2)
		}
	}
}

func TestSeekersGatherEvenlyOnAMeshAndKeepUpWithIt(t *testing.T) {
	steer := seek(in{"target": "mesh", "mesh": "cube", "position": formula("vec(t, 0, 0)"), "scale": 2, "slowing": 1})
	all := rows(t, file(system(burst(1200), steer)), 4)
	for _, r := range all {
		p := r["position"]
		near(t, "the distance from the middle", vec{max(math.Abs(p[0]-4), math.Abs(p[1]), math.Abs(p[2]))}, 5e-3, 1)
	}
	near(t, "the share on top", share(all, func(r row) bool { return r["position"][1] > 0.995 }), 0.04, 1.0/6)
}

func TestASeekerMeetsTheNearestParticleOfAnotherSystem(t *testing.T) {
	prey := system(list{
		burst(1, in{"position": vec{0, 8, 0}, "velocity": vec{30, 0, 0}}), burst(1, in{"position": vec{0, -15, 0}}),
	}).named("prey")
	steer := seek(in{
		"target": "system", "system": "prey", "speed": 50, "acceleration": 1e6, "turn_rate": 720, "arrival_radius": 0.02,
		"actions": set("at", attribute("position")),
	})
	hunter := system(burst(1, in{"velocity": vec{30, 40, 0}}), steer).named("hunter")
	near(t, "where they meet", only(t, file(hunter, prey), 0.25, "hunter")["at"], 0.03, 6, 8, 0)

	steer.with(in{"radius": 1, "speed": 1})
	hunter = system(burst(1, in{"velocity": vec{0, 0, 2}}), steer).named("hunter")
	near(t, "the position with none in sight", only(t, file(hunter, prey), 1, "hunter")["position"], 1e-4, 0, 0, 2)
	steer.with(in{"system": "pray"})
	refused(t, file(hunter, prey), "pray", "prey")
}

func TestSeekersGatherOnThePoseOfAClip(t *testing.T) {
	depth := func(text string) float64 {
		along := column(rows(t, text, 4), "position", 2)
		return slices.Max(along) - slices.Min(along)
	}
	figure, stride := in{"mesh": "figure"}, in{"animation": "walk", "animation_time": 0.2}
	steer := func() *node { return seek(in{"target": "mesh", "slowing": 1}).with(figure) }
	want := depth(file(system(shaped("mesh", 2000, figure).with(stride))))
	near(t, "the length of the stride", vec{depth(file(system(burst(2000), steer().with(stride))))}, 0.04, want)
	if standing := depth(file(system(burst(2000), steer()))); standing > want-0.1 {
		t.Errorf("it is %.2f m deep when standing, and %.2f m in its stride", standing, want)
	}
}
