package nodes_test

import (
	"math"
	"slices"
	"testing"
)

// gapsBetween returns each particle's distance to its nearest, from the least.
func gapsBetween(all []row) vec {
	gaps := slices.Repeat(vec{math.Inf(1)}, len(all))
	for i, a := range all {
		for j, b := range all {
			if p, q := a["position"], b["position"]; i != j {
				gaps[i] = min(gaps[i], magnitude(vec{p[0] - q[0], p[1] - q[1], p[2] - q[2]}))
			}
		}
	}
	slices.Sort(gaps)
	return gaps
}

func meanVelocityOf(all []row) vec {
	mean := vec{0, 0, 0}
	for _, r := range all {
		for axis := range mean {
			mean[axis] += r["velocity"][axis] / float64(len(all))
		}
	}
	return mean
}

func TestTheDefaultsFlockAtAnyFrameRate(t *testing.T) {
	for _, fps := range []int{15, 60} {
		birds := shaped("box", 150, in{"extent": 2, "velocity": vec{1, 0, 0}, "spread": 90})
		all := rows(t, file(system(birds, n("force.flock")), in{"fps": fps, "duration": 10}), 8)
		near(t, "the speed of the whole flock", vec{magnitude(meanVelocityOf(all))}, 0.2, 3)
		if gaps := gapsBetween(all); gaps[0] < 0.2 || gaps[140] > 0.8 {
			t.Errorf("at %d steps a second, the gaps run from %.2f to %.2f m", fps, gaps[0], gaps[140])
		}
	}
}

func TestAFastFlockHoldsTogetherLikeASlowOne(t *testing.T) {
	for _, speed := range []float64{5, 10, 20} {
		birds := shaped("box", 150, in{"extent": 2, "velocity": vec{speed / 3, 0, 0}, "spread": 90})
		all := rows(t, file(system(birds, n("force.flock", in{"speed": speed})), in{"duration": 10}), 8)
		near(t, "the speed of the whole flock", vec{magnitude(meanVelocityOf(all)) / speed}, 0.07, 1)
		if gaps := gapsBetween(all); gaps[0] < 0.2 || gaps[140] > 0.8 {
			t.Errorf("at %v m/s, the gaps run from %.2f to %.2f m", speed, gaps[0], gaps[140])
		}
	}
}

func TestACrowdedFlockThatSeesFarDoesNotBurstApart(t *testing.T) {
	for seed := range 6 {
		birds := shaped("box", 200, in{"extent": 3, "velocity": vec{1, 0, 0}, "spread": 120})
		all := rows(t, file(system(birds, n("force.flock", in{"radius": 2})), in{"duration": 10, "seed": seed}), 8)
		near(t, "the speed of the whole flock", vec{magnitude(meanVelocityOf(all))}, 0.2, 3)
	}
}

func TestEachRuleOfAFlockActsAlone(t *testing.T) {
	pair := func(rule string, velocity vec) []row {
		rules := n("force.flock", in{"separation": 0, "alignment": 0, "cohesion": 0, "speed": 1}).with(in{rule: 1})
		birds := list{burst(1, in{"velocity": vec{0, 0, 1}}), burst(1, in{"position": vec{0.5, 0, 0}, "velocity": velocity})}
		return rows(t, file(system(birds, rules)), 0.4)
	}
	if gap := gapsBetween(pair("separation", vec{0, 0, 1}))[0]; gap < 0.55 {
		t.Errorf("separation leaves them %.2f m apart", gap)
	}
	if gap := gapsBetween(pair("cohesion", vec{0, 0, 1}))[0]; gap > 0.4 {
		t.Errorf("cohesion leaves them %.2f m apart", gap)
	}
	aligned := pair("alignment", vec{0, 1, 0})
	near(t, "the aligned velocity", aligned[0]["velocity"], 0.1, aligned[1]["velocity"]...)
}

func TestParticlesBornAtOnePointPart(t *testing.T) {
	for _, kind := range []string{"force.flock", "force.fluid"} {
		if gaps := gapsBetween(rows(t, file(system(burst(60), n(kind))), 3)); gaps[0] < 0.05 {
			t.Errorf("%s leaves two %.3f m apart", kind, gaps[0])
		}
	}
}

func TestTwoDropsSettleWhereTheirForcesBalanceAndKeepTheirMomentum(t *testing.T) {
	drops := list{burst(1, in{"velocity": vec{0.2, 0, 0}}), burst(1, in{"position": vec{0.17, 0, 0}})}
	all := rows(t, file(system(drops, n("force.fluid", in{"cohesion": 1}))), 4)
	near(t, "the gaps", gapsBetween(all), 1e-3, 0.14, 0.14)
	near(t, "the mean velocity", meanVelocityOf(all), 1e-3, 0.1, 0, 0)
}

func TestAFluidFillsATankLevelAndComesToRest(t *testing.T) {
	for _, fps := range []int{30, 60} {
		tank := collide(n("shape.box", in{"center": vec{0, 2, 0}, "extent": vec{1.6, 4, 0.8}}), in{"bounce": 0})
		water := shaped("box", 400, in{"position": vec{-0.4, 1, 0}, "extent": vec{0.7, 1.8, 0.7}})
		all := rows(t, file(system(water, gravity(), n("force.fluid"), tank), in{"fps": fps, "duration": 10}), 6)
		left := share(all, func(r row) bool { return r["position"][0] < 0 })
		fastest := 0.0
		for _, r := range all {
			fastest = max(fastest, magnitude(r["velocity"]))
		}
		near(t, "the share on the left", left, 0.04, 0.5)
		near(t, "the fastest speed", vec{fastest}, 0.3, 0)
		// Longer steps make it softer.
		near(t, "the depth", vec{slices.Max(column(all, "position", 1))}, 0.06, map[int]float64{30: 0.28, 60: 0.49}[fps])
	}
}
