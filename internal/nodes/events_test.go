package nodes_test

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestAChildIsBornAtTheEventsExactTimeAndPlace(t *testing.T) {
	fall := math.Sqrt(2 / 9.81)
	splash := list{spawn("child", burst(1, in{"velocity": vec{0, 0, 1}}))}
	for name, event := range map[string]*node{
		"age":       n("event.age", in{"age": fall, "actions": splash}),
		"death":     n("event.death", in{"actions": splash}),
		"condition": n("event.condition", in{"condition": formula("y < 0"), "actions": splash}),
		"collision": collide(n("shape.plane"), in{"bounce": 1, "actions": splash}),
	} {
		lifetime := map[bool]float64{true: fall, false: 1.1}[name == "death"]
		parent := system(burst(1, in{"position": vec{0, 1, 0}, "velocity": vec{2, 0, 0}, "lifetime": lifetime}), gravity(), event)
		child := only(t, file(parent, empty("child"), in{"fps": 7}), 1, "child")
		near(t, name, append(child["position"], child["age"]...), 2e-4, 2*fall, 0, 1-fall, 1-fall)
	}
}

func TestEventsAtOneInstantAllHappenOnce(t *testing.T) {
	one := func() *node { return spawn("child", burst(1)) }
	behaviors := list{n("event.death", in{"actions": list{one()}})}
	for range 15 {
		behaviors = append(behaviors, atAge(0.5, one()))
	}
	parent := system(burst(1, in{"lifetime": 0.5}), append(behaviors, atAge(0.51, one()), atAge(0, one()))...)
	count(t, file(parent, empty("child")), 2, 17, "child")
	ground := n("shape.plane")
	bounce := collide(ground, in{"actions": list{one()}})
	both := system(burst(1, in{"position": vec{0, 1, 0}}), gravity(), n("cull.geometry", in{"shape": ground}), bounce)
	count(t, file(both, empty("child")), 2, 1, "child")
}

func TestAConditionFiresEachTimeItTurnsTrue(t *testing.T) {
	tally := set("times", formula("times + 1"))
	wave := n("event.condition", in{"condition": formula("sin(2 * pi * t) > 0.5"), "actions": list{tally}})
	near(t, "the crossings", only(t, file(system(burst(1), wave)), 3.2)["times"], 0, 4)
	wrap := n("event.condition", in{"condition": formula("x > 1"), "actions": list{set("x", 0), tally}})
	particle := only(t, file(system(burst(1, in{"velocity": vec{25, 0, 0}}), wrap), in{"fps": 10}), 0.5)
	near(t, "the laps and the rest", append(particle["times"], particle["position"][0]), 1e-3, 12, 0.5)
}

func TestCulling(t *testing.T) {
	emitters := list{burst(1, in{"velocity": vec{1, 0, 0}}), burst(1, in{"position": 3}), burst(1)}
	boxed := file(system(emitters, n("cull.box", in{"extent": 2})))
	for seconds, want := range map[float64]int{0: 2, 0.999: 2, 1.001: 1} {
		count(t, boxed, seconds, want)
	}
	volley := shaped("grid", 1, in{"counts": vec{1, 100, 1}, "spacing": 0.04, "position": vec{-9, 0, 0}, "velocity": vec{1e4, 0, 0}})
	cube := n("shape.mesh", in{"mesh": cubeMesh(t)})
	for _, shape := range []*node{n("shape.sphere"), n("shape.box", in{"extent": vec{0, 2, 2}}), cube} {
		count(t, file(system(volley, n("cull.geometry", in{"shape": shape}))), 0.1, 50)
	}
}

func TestChildrenInherit(t *testing.T) {
	parent := burst(1, in{"velocity": vec{4, 0, 0}, "color": vec{1, 2, 3, 4}, "size": 6}).carrying(in{"heat": 7})
	emitter := burst(1, in{"size": formula("parent.size / 2 + parent.age"), "inherit_velocity": 0.5, "position": vec{0, 1, 0}})
	event := atAge(1, set("heat", 8), spawn("child", emitter, in{"inherit": "color, heat"}), set("heat", 9))
	child := only(t, file(system(parent, event), empty("child")), 2, "child")
	inherited := slices.Concat(child["color"], child["heat"], child["size"], child["position"])
	near(t, "what it has", inherited, 1e-4, 1, 2, 3, 4, 8, 4, 6, 1, 0)
	refused(t, file(system(emitter)), "there is no parent here")
	refused(t, file(system(parent, atAge(1, spawn("mian", emitter)))), `did you mean "main"`)
}

func TestASystemBranchesIntoItself(t *testing.T) {
	twigs := burst(3, in{"lifetime": 1}).carrying(in{"generation": formula("parent.generation + 1")})
	branch := n("event.death", in{"actions": list{spawn("main", twigs, in{"condition": formula("generation < 4")})}})
	tree := file(system(burst(2, in{"lifetime": 1}), branch))
	if ids := simulate(t, tree, 4.5).ids["main"]; len(slices.Compact(ids)) != 162 {
		t.Errorf("%d distinct ids, want 2 · 3⁴", len(slices.Compact(ids)))
	}
	count(t, tree, 5, 0)
}

func TestEveryBounceHasChildrenOfItsOwn(t *testing.T) {
	ground := collide(n("shape.plane"), in{"bounce": 1, "actions": list{spawn("child", burst(5))}})
	ids := simulate(t, file(system(burst(2, in{"velocity": vec{0, 4.905, 0}}), gravity(), ground), empty("child")), 3.5).ids["child"]
	if got := len(slices.Compact(ids)); got != 30 {
		t.Errorf("%d distinct ids", got)
	}
}

func TestSystemsThatShareAnEmitterHaveChildrenOfTheirOwn(t *testing.T) {
	for _, spawner := range []*node{
		atAge(0.1, spawn("child", burst(2))),
		n("modifier.sub_emitter", in{"system": "child", "emitter": n("emitter.point", in{"rate": 10})}),
		n("modifier.trace", in{"system": "child", "rate": 10}),
	} {
		jet := burst(3)
		alone := simulate(t, file(system(jet.named("jet"), spawner.named("spawner")), empty("child")), 0.25).ids["child"]
		text := file(system(jet, spawner), system(jet, spawner).named("second"), system(jet, spawner).named("third"), empty("child"))
		ids := simulate(t, text, 0.25).ids["child"]
		if different := len(slices.Compact(ids)); len(alone) == 0 || different != 3*len(alone) {
			t.Errorf("%s: %d different ids, want 3 times %d", spawner.kind, different, len(alone))
		}
	}
}

func TestAnInitializerSpawnsOnlyForParticlesThatAreBorn(t *testing.T) {
	parent := system(burst(50, in{"initializers": list{spawn("child", burst(2))}})).with(in{"limit": 20})
	count(t, file(parent, empty("child")), 0, 40, "child")
}

func TestEndlessRecursionInOneStepIsWarnedOf(t *testing.T) {
	again := atAge(0, spawn("main", burst(1).named("echo")))
	result := simulate(t, file(system(burst(1), again)), 0)
	if len(result.ids["main"]) != 16 || !strings.Contains(result.warnings, `"echo": births were dropped`) {
		t.Errorf("%d particles; warnings: %s", len(result.ids["main"]), result.warnings)
	}
}

func TestATraceIsEvenAtAnyFrameRateAndCopiesTheParticle(t *testing.T) {
	for _, fps := range []int{3, 24, 144} {
		comet := burst(1, in{"velocity": vec{30, 0, 0}, "color": vec{1, 0, 0, 1}, "lifetime": 2}).carrying(in{"heat": 7})
		trace := func(inputs in) string {
			tracer := n("modifier.trace", in{"system": "tail", "lifetime": 9}, inputs)
			return file(system(comet, gravity(), tracer), empty("tail"), in{"fps": fps})
		}
		tail := rows(t, trace(in{"rate": 300}), 1, "tail")
		evenlySpaced(t, column(tail, "position", 0), 0.1, 1e-4)
		everyRow(t, "a motionless copy on the parabola", tail, func(r row) bool {
			born := 1 - r["age"][0]
			return r["velocity"].length() == 0 && r["heat"][0] == 7 && r["color"][1] == 0 &&
				math.Abs(r["position"][1]+4.905*born*born) < 1e-4
		})
		near(t, "the count", vec{float64(len(tail))}, 0, 301)
		count(t, trace(in{"rate": 10}), 3, 20, "tail")
		// The parabola is 64.03 m long.
		count(t, trace(in{"rate": 0, "per_meter": 0.5}), 3, 33, "tail")
	}
}

func TestASubEmitterRunsFromItsParentsBirth(t *testing.T) {
	for _, fps := range []int{2, 60} {
		carried := func(inputs in, seconds float64) []row {
			sub := n("modifier.sub_emitter", in{"system": "sparks", "emitter": n("emitter.point", in{"lifetime": 100}, inputs)})
			parent := system(burst(1, in{"start": 0.3, "velocity": vec{1, 0, 0}}), sub)
			return rows(t, file(parent, empty("sparks"), in{"fps": fps}), seconds, "sparks")
		}
		stream := carried(in{"rate": 10, "start": 0.25, "stop": 0.55, "batch": 2}, 3)
		near(t, "a stream", column(stream, "position", 0), 1e-5, 0.25, 0.25, 0.35, 0.35, 0.45, 0.45)
		bursts := carried(in{"rate": 0, "burst": 2, "repeat": 0.2, "motion": vec{9, 0, 0}}, 0.7)
		near(t, "bursts", column(bursts, "position", 0), 1e-4, 0, 0, 2, 2, 4, 4)
	}
}

func TestCopiesInTheTracedSystemLeaveNone(t *testing.T) {
	count(t, file(system(burst(1), n("modifier.trace", in{"system": "main", "rate": 2, "lifetime": 9}))), 2, 6)
}

func TestLikelySlipsAreWarnedOf(t *testing.T) {
	for text, want := range map[string]string{
		file(system(burst(1), atAge(1, spawn("main", burst(1, in{"burst": 50}))))): "set batch",
		file(system(burst(1)), in{"parameters": in{"size": in{"value": 1}}}):       "only value.parameter",
		file(empty("idle")): "stays empty",
	} {
		if compiled, problems := tryCompile(t, text); compiled == nil || !strings.Contains(problems.Error(), want) {
			t.Errorf("want a warning with %q, got: %v", want, problems)
		}
	}
}

func TestATraceByDistanceIsEvenAsTheParticleSpeedsUp(t *testing.T) {
	trace := n("modifier.trace", in{"system": "tail", "rate": 0, "per_meter": 50, "lifetime": 9})
	text := file(system(burst(1), gravity(), trace), empty("tail"), in{"fps": 10})
	evenlySpaced(t, column(rows(t, text, 1, "tail"), "position", 1), 0.02, 1e-4)
}
