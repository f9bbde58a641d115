package nodes_test

import (
	"math"
	"slices"
	"testing"
)

func TestAParticleLivesFromItsBirthUntilJustBeforeItsDeath(t *testing.T) {
	for _, fps := range []float64{10, 24, 29.97, 60, 144} {
		stream := file(system(n("emitter.point", in{"rate": 100, "lifetime": 1})), in{"fps": fps})
		for seconds, want := range map[float64]int{0: 1, 0.5: 51, 0.505: 51, 0.99: 100, 1: 100, 2: 100, 7.31: 100} {
			count(t, stream, seconds, want)
		}
		brief := file(system(burst(3, in{"start": 0.7, "lifetime": 0.3})), in{"fps": fps})
		for seconds, want := range map[float64]int{0.699: 0, 0.7: 3, 0.999: 3, 1: 0} {
			count(t, brief, seconds, want)
		}
	}
}

func TestEmitterTiming(t *testing.T) {
	for name, c := range map[string]struct {
		inputs  in
		seconds float64
		want    int
	}{
		"none from stop on":     {in{"rate": 10, "start": 1, "stop": 2}, 5, 10},
		"a slow rate":           {in{"rate": 0.7}, 10, 8},
		"burst and rate":        {in{"rate": 10, "burst": 5, "batch": 3}, 0.95, 45},
		"repeating bursts":      {in{"rate": 0, "burst": 4, "repeat": 0.5, "stop": 2}, 5, 16},
		"several bursts a step": {in{"rate": 0, "burst": 2, "repeat": 0.004}, 0.1, 52},
		"disabled":              {in{"enabled": false, "burst": 9, "rate": 1e15}, 1, 0},
		"endless":               {in{"rate": 0, "burst": 1, "lifetime": 1, "endless": true}, 3, 1},
		"no lifetime":           {in{"lifetime": 0}, 1, 0},
		"by distance":           {in{"rate": 0, "per_meter": 4, "motion": vec{3, 4, 0}}, 1.01, 21},
	} {
		t.Run(name, func(t *testing.T) {
			count(t, file(system(n("emitter.point", in{"lifetime": 100}, c.inputs))), c.seconds, c.want)
		})
	}
}

func TestBirthsAreSpreadThroughTheStep(t *testing.T) {
	thrown := file(system(n("emitter.point", in{"rate": 1000, "velocity": vec{10, 0, 0}})), in{"fps": 30})
	evenlySpaced(t, column(rows(t, thrown, 0.5005), "position", 0), 0.01, 1e-5)
	moving := file(system(n("emitter.point", in{"rate": 2000, "motion": vec{200, 0, 0}})), in{"fps": 30})
	evenlySpaced(t, column(rows(t, moving, 0.5003), "position", 0), 0.1, 1e-4)
}

func TestSpreadFillsItsConeUniformly(t *testing.T) {
	all := rows(t, file(system(burst(20000, in{"velocity": vec{0, 0, 2}, "spread": 60}))), 0)
	near(t, "the range along the axis", column(all, "velocity", 2).ends(), 2e-3, 1, 2)
	near(t, "the share in the cap's upper half", share(all, func(r row) bool { return r["velocity"][2] > 1.5 }), 0.015, 0.5)
	near(t, "the share at full speed", share(all, func(r row) bool { return math.Abs(r["velocity"].length()-2) < 1e-5 }), 0, 1)
}

func TestRotationAndInheritedVelocity(t *testing.T) {
	emitter := burst(1, in{
		"velocity": vec{0, 2, 0}, "rotation": vec{0, 0, 90}, "motion": vec{0, 0, 6}, "inherit_velocity": 0.5, "start": 1,
	})
	particle := only(t, file(system(emitter)), 2)
	near(t, "the velocity", particle["velocity"], 1e-6, -2, 0, 3)
	near(t, "the position", particle["position"], 1e-4, -2, 0, 9)
}

func TestIDsAreConsecutiveAndFollowTheSeed(t *testing.T) {
	ids := func(inputs in) []uint64 {
		return simulate(t, file(system(n("emitter.point", in{"batch": 3}, inputs).named("jet"))), 0.5).ids["main"]
	}
	plain := ids(nil)
	if len(plain) != 153 || plain[152]-plain[0] != 152 {
		t.Errorf("%d ids from %d to %d", len(plain), plain[0], plain[len(plain)-1])
	}
	if !slices.Equal(plain, ids(in{"velocity": 3})) || slices.Equal(plain, ids(in{"seed": 1})) {
		t.Error("ids must follow the emitter's seed, and no other input")
	}
}

func TestALimitDropsLaterBirths(t *testing.T) {
	for limit, want := range map[int]int{0: 0, 300: 300, 5000: 2001} {
		limited := system(n("emitter.point", in{"rate": 1000, "lifetime": 9}))
		limited.inputs["limit"] = limit
		count(t, file(limited), 2, want)
	}
	flood := system(n("emitter.point", in{"rate": 1e15}))
	flood.inputs["limit"] = 7
	count(t, file(flood), 1, 7)
}

func TestInputsAreEvaluatedAtEachBirth(t *testing.T) {
	ramp := n("emitter.point", in{"rate": formula("200 * t"), "lifetime": 9, "position": formula("vec(t * t, ordinal, 0)")})
	all := rows(t, file(system(ramp), in{"fps": 24}), 2.001)
	near(t, "the count", vec{float64(len(all))}, 0, 401)
	everyRow(t, "born when the rate's integral reached its ordinal", all, func(r row) bool {
		return math.Abs(100*r["position"][0]-r["position"][1]) < 0.01
	})
	count(t, file(system(n("emitter.point", in{"lifetime": 9, "enabled": formula("t > 0.205 && t < 0.505")}))), 1, 30)
	count(t, file(system(n("emitter.point", in{"rate": 10, "lifetime": 9, "batch": formula("ordinal")})), in{"fps": 2}), 0.95, 45)
}

func TestOneEmitterFeedsSeveralSystems(t *testing.T) {
	jet := n("emitter.point", in{"speed": 1})
	result := simulate(t, file(system(jet), system(jet).named("other")), 0.5)
	near(t, "the twin's position", result.systems["other"][50]["position"], 0, result.systems["main"][50]["position"]...)
}

func TestPrewarmingShiftsTime(t *testing.T) {
	jet := system(n("emitter.point", in{"speed": 1}), gravity())
	warm, late := rows(t, file(jet, in{"prewarm": 3}), 0), rows(t, file(jet), 3)
	near(t, "the counts", vec{float64(len(warm)), float64(len(late))}, 0, 200, 200)
	near(t, "the position", warm[9]["position"], 0, late[9]["position"]...)
}

func TestASystemSimulatesInWorldOrLocalSpace(t *testing.T) {
	placed := func(space string) row {
		emitter := burst(1, in{"position": vec{1, 0, 0}, "velocity": vec{1, 0, 0}})
		pull := n("force.gravity", in{"acceleration": vec{2, 0, 0}})
		placing := in{"space": space, "position": formula("vec(0, 0, 3 * t)"), "rotation": vec{0, 0, 90}, "scale": 2}
		return only(t, file(system(emitter, pull).with(placing)), 1)
	}
	near(t, "the position in world space", placed("world")["position"], 1e-4, 1, 4, 0)
	near(t, "the position in local space", placed("local")["position"], 1e-4, 0, 6, 3)
	near(t, "the velocity in local space", placed("local")["velocity"], 1e-3, 0, 6, 3)

	spawner := atAge(0.5, spawn("child", burst(1)))
	parent := system(burst(1, in{"position": vec{1, 0, 0}}), spawner).with(in{"space": "local", "rotation": vec{0, 0, 90}})
	child := empty("child").with(in{"space": "local", "position": vec{5, 5, 5}, "scale": 4})
	near(t, "a child between two frames", only(t, file(parent, child), 1, "child")["position"], 1e-5, 0, 1, 0)
}

func TestBuiltInAttributesExistOnceUsed(t *testing.T) {
	plain := only(t, file(system(burst(1))), 0)
	for _, name := range []string{"emitter", "ordinal", "last_position", "last_step", "orientation", "spin"} {
		if plain[name] != nil {
			t.Errorf("%s is kept although nothing uses it", name)
		}
	}
	pace := formula("(position - last_position) / max(last_step, 1e-9) + vec(0, emitter, 0)")
	note := n("modifier.set", in{"attribute": "pace", "value": pace})
	all := rows(t, file(system(list{burst(0), burst(1, in{"velocity": vec{3, 0, 0}})}, note), in{"fps": 10}), 0.25)
	near(t, "the last step", all[0]["last_step"], 1e-6, 0.05)
	near(t, "the pace and origin", all[0]["pace"], 1e-4, 3, 1, 0)
}
