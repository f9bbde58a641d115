package nodes_test

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"mote/internal/runner"
)

func grid(counts vec, weave in, inputs ...in) *node {
	woven := in{"counts": counts, "spacing": 0.1, "initializers": n("spring.weave", weave).named("weave")}
	return shaped("grid", 1, append([]in{woven}, inputs...)...)
}

func drag(k float64) *node { return n("force.drag", in{"coefficient": k}) }

func springs(t *testing.T, text string, seconds float64) int {
	t.Helper()
	s := runner.NewSimulation(mustCompile(t, text).Program, 2)
	defer s.Close()
	finish(t, s, seconds)
	snapshot := snapshotOf(t, s)
	return snapshot.Program.Plan.Types[0].Springs.Count(snapshot.State.Containers["main"])
}

func TestRulesMakeEachSpringOnce(t *testing.T) {
	for _, c := range []struct {
		counts vec
		weave  in
		want   int
	}{
		{vec{10, 1, 1}, in{"rules": "rope"}, 9},
		{vec{1, 1, 10}, in{"rules": "rope", "bend": 1}, 9 + 8},
		{vec{10, 10, 1}, in{"rules": "cloth"}, 180 + 162 + 160},
		{vec{10, 1, 10}, in{}, 502},
		{vec{1, 2, 2}, in{}, 6},
		{vec{1, 1, 1}, in{}, 0},
		{vec{4, 4, 4}, in{"rules": "jello"}, 144 + 216 + 108},
		{vec{4, 4, 4}, in{"rules": "jello", "bend": 0.5}, 468 + 96},
		{vec{4, 3, 1}, in{"rules": list{vec{1, 0, 0}, vec{-1, 0, 0}, vec{1, -2, 0}, vec{0, 0, 1}}}, 9 + 3},
		{vec{4, 1, 3}, in{"rules": list{vec{0, 1}}}, 8},
		{vec{5, 1, 3}, in{"rules": "rope", "matrix": list{vec{2, 0}, vec{0, 1}}}, 9 + 10},
		{vec{5, 3, 1}, in{"rules": list{vec{1, 0, 0}}, "matrix": list{vec{0, -1, 0}, vec{1, 0, 0}, vec{0, 0, 1}}}, 10},
	} {
		if got := springs(t, file(system(grid(c.counts, c.weave))), 0.1); got != c.want {
			t.Errorf("%v on %v makes %d springs, want %d", c.weave, c.counts, got, c.want)
		}
	}
}

func TestEmissionsAreWovenApart(t *testing.T) {
	ropes := grid(nil, in{"rules": "rope"}, in{"rate": 10, "burst": 0, "batch": 2, "counts": formula("vec(3 + ordinal, 1, 1)")})
	if got := springs(t, file(system(list{ropes, burst(5)}, gravity())), 0.25); got != 2*(2+3+4) {
		t.Errorf("%d springs, want 18", got)
	}
}

func TestASpringStretchesByHookesLaw(t *testing.T) {
	for _, fps := range []int{10, 60, 240} {
		for _, weave := range []in{
			{"rules": "rope", "stiffness": 100, "damping": 20},
			{"rules": list{in{"offset": vec{0, 1, 0}, "stiffness": 100, "damping": 20}}},
		} {
			weave["pinned"] = formula("cell.y == 2")
			all := rows(t, file(in{"fps": fps}, system(grid(vec{1, 3, 1}, weave, in{"mass": 2, "spacing": 1}), gravity())), 8)
			near(t, "the heights", column(all, "position", 1), 1e-3, -1-3*0.1962, -2*0.1962, 1)
			near(t, "the speeds", column(all, "velocity", 1), 1e-3, 0, 0, 0)
		}
	}
}

func TestASpringSwingsAtItsFrequencyAndDecays(t *testing.T) {
	const k, d, m, seconds = 40.0, 1.0, 2.0, 1.234
	weave := in{"rules": "rope", "stiffness": k, "damping": d, "pinned": formula("cell.x == 0")}
	all := rows(t, file(system(grid(vec{2, 1, 1}, weave, in{"mass": m, "spacing": 2, "velocity": vec{1, 0, 0}}))), seconds)
	decay := d / (2 * m)
	turn := math.Sqrt(k/m - decay*decay)
	near(t, "the ends", column(all, "position", 0), 2e-3, -1, 1+math.Exp(-decay*seconds)*math.Sin(turn*seconds)/turn)
}

func TestFreeClothMovesAsItsParticlesWould(t *testing.T) {
	forces := []any{gravity(), drag(0.7), n("force.wind", in{"force": vec{1, 0, 2}})}
	loose := shaped("grid", 1, in{"counts": vec{4, 4, 1}, "velocity": vec{1, 3, 0}})
	want := rows(t, file(system(loose, forces...)), 1.01)
	for i, got := range rows(t, file(system(grid(vec{4, 4, 1}, in{}, in{"velocity": vec{1, 3, 0}}), forces...)), 1.01) {
		near(t, "a position", got["position"], 1e-3, want[i]["position"]...)
		near(t, "a velocity", got["velocity"], 2e-3, want[i]["velocity"]...)
	}
}

func TestAnyStiffnessIsStable(t *testing.T) {
	for _, stiffness := range []float64{1e3, 1e6, 1e30} {
		for _, fps := range []int{5, 30} {
			cloth := grid(vec{12, 1, 12}, in{"stiffness": stiffness, "damping": 0, "pinned": formula("cell.z == 0")}, in{"mass": 0.01})
			all := rows(t, file(in{"fps": fps}, system(cloth, gravity(), drag(3))), 5)
			near(t, fmt.Sprint("the hem at ", stiffness), column(all, "position", 1).ends(), 0.02, -1.1, 0)
			near(t, "the moving share", share(all, func(r row) bool { return r["velocity"].length() > 0.05 }), 0, 0)
		}
	}
}

func TestPinsFollowTheEmitter(t *testing.T) {
	moving := in{
		"position": formula("vec(sin(t), 0, 0)"), "motion": vec{0, 1, 0}, "rotation": formula("vec(0, 0, 90 * t)"), "spacing": 1,
	}
	rope := grid(vec{3, 1, 1}, in{"rules": "rope", "stiffness": 1e7, "pinned": formula("x > 0.5")}, moving)
	all := rows(t, file(system(rope, gravity())), 1)
	near(t, "the pin", all[2]["position"], 1e-4, math.Sin(1), 2, 0)
	near(t, "its link", vec{all[2]["position"].minus(all[1]["position"]).length()}, 2e-3, 1)
}

func TestSpringsTearAndDie(t *testing.T) {
	hanging := func(tear float64) string {
		weave := in{"rules": "rope", "stiffness": 1000, "damping": 100, "tear": tear, "pinned": formula("cell.y == 3")}
		return file(system(grid(vec{1, 4, 1}, weave), gravity()))
	}
	// The top spring holds three particles, and stretches by 29%.
	if whole, torn := springs(t, hanging(0.4), 1), springs(t, hanging(0.25), 1); whole != 3 || torn != 2 {
		t.Errorf("%d and %d springs, want 3 and 2", whole, torn)
	}
	if lowest := column(rows(t, hanging(0.25), 2), "position", 1); lowest[2] > -5 {
		t.Errorf("what tore off is still at %v", lowest)
	}
	dying := in{"lifetime": formula("cell.y == 2 ? 0.5 : 100")}
	rope := grid(vec{1, 5, 1}, in{"rules": "rope", "pinned": formula("cell.y == 4")}, dying)
	cut := file(system(rope, gravity()))
	if heights := column(rows(t, cut, 1.5), "position", 1); springs(t, cut, 1.5) != 2 || heights[1] > -4 || heights[2] < 0.09 {
		t.Errorf("after a death the heights are %v", heights)
	}
}

func TestOnlyRealStrainTears(t *testing.T) {
	rope := func(weave in, inputs in) string {
		weave["rules"], weave["tear"] = "rope", 0.1
		return file(system(grid(vec{1, 100, 1}, weave, inputs), gravity()))
	}
	if got := springs(t, rope(in{"stiffness": 1e9, "pinned": formula("cell.y == 99")}, in{"spacing": 0.01}), 2); got != 99 {
		t.Errorf("a stiff rope's own weight left %d of 99 springs", got)
	}
	pulled := rope(in{"stiffness": 1e6, "pinned": formula("cell.y == 0 || cell.y == 99")}, in{"spacing": formula("0.1 + t / 50")})
	if got := springs(t, pulled, 1); got == 99 || got < 93 {
		t.Errorf("a rope pulled taut has %d of 99 springs, and should have snapped in a place or two", got)
	}
	weighed := grid(vec{1, 4, 1}, in{
		"rules": "rope", "bend": 0.01, "stiffness": 1000, "damping": 100, "tear": 0.25, "pinned": formula("cell.y == 3"),
	})
	if got := springs(t, file(system(weighed, gravity())), 0.4); got != 3 {
		t.Errorf("%d springs, want 3: the bend spring goes with the one under it", got)
	}
}

func TestClothIsNotPulledThroughShapes(t *testing.T) {
	for name, c := range map[string]struct {
		shape  *node
		inside func(p vec) bool
	}{
		"plane":  {n("shape.plane", in{"point": vec{0, 1, 0}}), func(p vec) bool { return p[1] < 1 }},
		"sphere": {n("shape.sphere"), func(p vec) bool { return p.length() < 1 }},
		"box": {n("shape.box", in{"extent": 2}), func(p vec) bool {
			return max(math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2])) < 1
		}},
		"mesh": {n("shape.mesh", in{"mesh": ballMesh(t, 12)}), func(p vec) bool { return p.length() < 0.98 }},
	} {
		t.Run(name, func(t *testing.T) {
			placing := in{"spacing": 0.2, "mass": 0.05, "position": vec{0, 2, 0}, "velocity": vec{0, -3, 0}}
			cloth := grid(vec{15, 1, 15}, in{"stiffness": 1e5, "shear": 1e-4, "bend": 1e-5}, placing)
			text := file(system(cloth, gravity(), drag(2), collide(c.shape, in{"bounce": 0, "friction": 0.8, "radius": 0.02})))
			for _, seconds := range []float64{0.4, 3} {
				all := rows(t, text, seconds)
				near(t, "the share inside", share(all, func(r row) bool { return c.inside(r["position"]) }), 0, 0)
				if seconds == 3 {
					near(t, "the middle", all[112]["position"], 0.08, 0, 1.02, 0)
					near(t, "its speed", all[112]["velocity"], 0.02, 0, 0, 0)
				}
			}
		})
	}
}

func TestWovenParticlesBounceAndRunActions(t *testing.T) {
	recording := list{set("hits", formula("hits + 1")), set("struck", attribute("hit_speed"))}
	floor := collide(n("shape.plane"), in{"bounce": 0.5, "actions": recording})
	sheet := grid(vec{3, 1, 3}, in{}, in{"position": vec{0, 1.01, 0}, "velocity": vec{0, -2, 0}})
	for _, r := range rows(t, file(system(sheet, floor)), 1) {
		near(t, "the velocity", r["velocity"], 1e-3, 0, 1, 0)
		near(t, "hits and their speed", append(r["hits"], r["struck"]...), 1e-3, 1, 2)
	}
}

func TestSpringsIgnoreThreadsAndSlots(t *testing.T) {
	emitting := in{"rate": 8, "burst": 0, "lifetime": n("value.random", in{"min": 0.1, "max": 2})}
	cloth := grid(vec{70, 1, 70}, in{"tear": 0.01, "pinned": formula("cell.z == 0"), "solver_rate": 240}, emitting)
	compiled := mustCompile(t, file(system(cloth, gravity())))
	var first outcome
	for threads := 1; threads <= 3; threads++ {
		s := runner.NewSimulation(compiled.Program, threads)
		if got := finish(t, s, 0.31); threads == 1 {
			first = got
		} else if !reflect.DeepEqual(got, first) {
			t.Errorf("%d threads give other particles", threads)
		}
		s.Close()
	}
}

func TestBadWeavesAreRefused(t *testing.T) {
	weave := func() *node { return n("spring.weave").named("net") }
	refused(t, file(system(burst(3, in{"initializers": weave()}).named("spray"))), "net", "spray", "grid")
	refused(t, file(system(burst(3), atAge(1, weave()))), "net", "initializer")
	faulty := map[string]any{
		`did you mean "cloth"`: "clth", "itself": list{vec{0, 0, 0}},
		"whole cells": list{vec{0.5, 0, 0}}, `"stiffness"?`: list{in{"stifness": 1}},
	}
	for cause, rules := range faulty {
		refused(t, file(system(grid(vec{2, 2, 2}, in{"rules": rules}))), "weave", "rules", cause)
	}
	refused(t, file(system(grid(vec{2, 2, 2}, in{"matrix": list{vec{1, 0}}}))), "weave", "matrix")
}

func TestSpringsAreDrawnByRule(t *testing.T) {
	main := system(grid(vec{4, 4, 1}, in{})).with(in{"renderers": n("render.springs")})
	if layers := mustCompile(t, file(main)).Look.Layers; len(layers) != 6 {
		t.Errorf("%d layers, want one for each of cloth's 6 rules", len(layers))
	}
}

// A step of 16.7 ms is real time.
func BenchmarkCloth(b *testing.B) {
	for _, side := range []float64{32, 128} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			cloth := grid(vec{side, side, 1}, in{"pinned": formula("cell.x == 0")}, in{"spacing": 2 / side, "mass": 0.01, "endless": true})
			benchmarkSteps(b, file(system(cloth, gravity(), n("force.wind", in{"force": vec{0.1, 0, 0.02}, "pulse": 0.5}))), 0.5)
		})
	}
}

func BenchmarkGPUCloth(b *testing.B) {
	cloth := grid(vec{128, 128, 1}, in{"pinned": formula("cell.x == 0")}, in{"spacing": 2.0 / 128, "mass": 0.01, "endless": true})
	device := openGPU(b)
	device.Limits.BlockWords *= 8
	timeSteps(b, startOn(b, device, mustCompile(b, file(system(cloth, gravity())))), 0.1)
}
