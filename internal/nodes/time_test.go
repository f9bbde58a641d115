package nodes_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"mote/internal/runner"
)

// late is three days in. At one step a second they pass quickly, and a float32 there is 1/64 s coarse.
const late = 259200

func lateJet(inputs in) *node {
	return n("emitter.point", in{"start": late, "rate": 50, "lifetime": 9}, inputs)
}

// longRun is on the CPU alone, where a step with few particles takes a microsecond.
func longRun(t *testing.T, seconds float64, system *node) []row {
	t.Helper()
	s := runner.NewSimulation(mustCompile(t, file(in{"fps": 1}, system)).Program, 1)
	defer s.Close()
	return finish(t, s, seconds).systems["main"]
}

// lateRows returns the second's births from `late` on. Row i was born i/50 s in.
func lateRows(t *testing.T, jet *node) []row {
	t.Helper()
	all := longRun(t, late+1, system(jet))
	if len(all) != 51 {
		t.Fatalf("%d particles, want 51", len(all))
	}
	return all
}

func TestFormulasOfTimeAreRightAfterDays(t *testing.T) {
	cases := map[string]func(t float64) float64{
		"sin(t)":                                 math.Sin,
		"cos(2.5 * t + mass)":                    func(t float64) float64 { return math.Cos(2.5*t + 1) },
		"sin(t^1)":                               math.Sin,
		"t - 259200":                             func(t float64) float64 { return t - late },
		"(t + 0.25) % 7":                         func(t float64) float64 { return math.Mod(t+0.25, 7) },
		"fract(t / 7)":                           func(t float64) float64 { return math.Mod(t/7, 1) },
		"sin(max(t - 5, 0) * min(t, 3))":         func(t float64) float64 { return math.Sin((t - 5) * 3) },
		"t - floor(t + 0.01)":                    func(t float64) float64 { return t - math.Floor(t+0.01) },
		"abs(259200.5 - t)":                      func(t float64) float64 { return math.Abs(late + 0.5 - t) },
		"rotate(vec(1,0,0), vec(0,0,360 * t)).y": func(t float64) float64 { return math.Sin(2 * math.Pi * t) },
		"smoothstep(1, 1, t)":                    func(float64) float64 { return 1 },
	}
	attributes, names := in{}, map[string]string{}
	for text := range cases {
		names[text] = fmt.Sprint("v", len(names))
		attributes[names[text]] = formula(text)
	}
	for i, r := range lateRows(t, lateJet(nil).carrying(attributes)) {
		for text, f := range cases {
			near(t, fmt.Sprint(text, " at birth ", i), r[names[text]], 2e-5, f(late+float64(i)/50))
		}
	}
}

func TestNoiseAndKeysAreSmoothAfterDays(t *testing.T) {
	jet := lateJet(in{"rotation": keyed("linear", 0, 0, 2*late, vec{0, 0, 2 * late * 36}), "velocity": vec{1, 0, 0}}).carrying(in{
		"drift": n("value.noise", in{"evolution": 0.25, "position": vec{1, 2, 3}}),
		"ramp":  keyed("linear", late+0.105, 0, late+0.605, 1),
	})
	all, moved := lateRows(t, jet), 0.0
	for i := 1; i+1 < len(all); i++ {
		near(t, "the noise's bend", vec{all[i-1]["drift"][0] - 2*all[i]["drift"][0] + all[i+1]["drift"][0]}, 1e-3, 0)
		moved += math.Abs(all[i]["drift"][0] - all[i-1]["drift"][0])
		near(t, "the ramp", all[i]["ramp"], 1e-4, min(max(2*(float64(i)/50-0.105), 0), 1))
		a, b := all[i-1]["velocity"], all[i]["velocity"]
		near(t, "the turn between births", vec{math.Asin(a[0]*b[1] - a[1]*b[0])}, 1e-4, 2*math.Pi/500)
	}
	if moved < 0.02 {
		t.Errorf("the noise moved by only %v", moved)
	}
}

func TestRandomTellsLateBirthsApart(t *testing.T) {
	all := longRun(t, late+0.1, system(lateJet(in{"rate": 1000, "size": formula("random(t)")})))
	near(t, "different sizes", vec{float64(len(slices.Compact(column(all, "size", 0))))}, 0, float64(len(all)))
}

func TestNoiseRunsOnFromOneEpochToTheNext(t *testing.T) {
	drift := n("value.noise", in{"evolution": 1, "octaves": 3})
	jet := n("emitter.point", in{"start": 31.9, "rate": 1000}).carrying(in{"drift": drift})
	all := rows(t, file(system(jet)), 32.1)
	for i := 1; i < len(all); i++ {
		near(t, "the noise", all[i]["drift"], 0.02, all[i-1]["drift"]...)
	}
}

func TestInheritedVelocityWindAndAgeAreRightAfterDays(t *testing.T) {
	for i, r := range lateRows(t, lateJet(in{"inherit_velocity": 1, "position": formula("vec(sin(t), cos(t), 0)")})) {
		sin, cos := math.Sincos(late + float64(i)/50)
		near(t, "the inherited velocity", r["velocity"], 1e-4, cos, -sin, 0)
	}
	blown := system(burst(1, in{"start": late}), n("force.wind", in{"pulse": 1, "frequency": 3}))
	near(t, "the velocity in a gust", longRun(t, late+0.13, blown)[0]["velocity"], 1e-4, 0.13*(1+math.Sin(2*math.Pi*3*0.065)), 0, 0)
	aging := n("modifier.set", in{"attribute": "size", "value": formula("sin(age)")})
	near(t, "sin(age)", longRun(t, late+0.13, system(burst(1, in{"endless": true}), aging))[0]["size"], 1e-4, math.Sin(late+0.13))
}

func TestACarriedEmitterKeepsTimeAndCountForDays(t *testing.T) {
	carried := func(inputs in) (outcome, vec) {
		sparks := n("modifier.sub_emitter", in{"system": "sparks", "emitter": n("emitter.point", in{"lifetime": 0.9}, inputs)})
		text := file(in{"fps": 1}, system(burst(1, in{"endless": true}), sparks), empty("sparks"))
		s := runner.NewSimulation(mustCompile(t, text).Program, 1)
		defer s.Close()
		result := finish(t, s, 36000.5)
		return result, column(result.systems["sparks"], "age", 0)
	}
	_, ages := carried(in{"rate": 0, "burst": 1, "repeat": 0.375})
	near(t, "the bursts' ages", ages, 1e-4, 0.125, 0.5, 0.875)
	// By now it has made more than the 2^24 that a float32 counts.
	result, ages := carried(in{"rate": 511})
	evenlySpaced(t, ages, 1.0/511, 1e-5)
	if ids := result.ids["sparks"]; ids[len(ids)-1]-ids[0] != uint64(len(ids)-1) || len(slices.Compact(ids)) != len(ages) {
		t.Errorf("the ids do not follow each other: %v", ids)
	}
}

func TestEveryFunctionHandsOnItsSlope(t *testing.T) {
	for _, text := range []string{
		"t^3", "t^2.5", "2^t", "1 / t", "sqrt(t)", "cbrt(-t)", "exp(t)", "log(t)",
		"sin(4 * t)", "cos(7 * t)", "tan(t)", "asin(t)", "acos(t)",
		"atan(3 * t)", "atan2(-t, -1)", "sinh(t)", "tanh(t)", "abs(-t)", "t % 0.3", "fract(5 * t)",
		"smoothstep(0, 1, t)", "clamp(t, 0, 1)",
		"hypot(t, 2)", "noise(t, 1, 2)", "normalize(vec(t, 1, 0)).x", "hsv(t, 1, 1).y",
		"round(t) + random(floor(t)) + sign(t)", "t * sin(t)",
	} {
		born := func(at float64) row {
			moving := formula("vec(" + text + ", 0, 0)")
			return only(t, file(system(burst(1, in{"start": at, "inherit_velocity": 1, "position": moving}))), at)
		}
		want := (born(0.552)["position"][0] - born(0.548)["position"][0]) / 0.004
		near(t, "the slope of "+text, born(0.55)["velocity"], 2e-3*max(1, math.Abs(want)), want, 0, 0)
	}
	for _, text := range []string{"max(t, 0)", "abs(t)", "clamp(t, 0, 1)"} {
		jet := burst(1, in{"inherit_velocity": 1, "position": formula("vec(" + text + ", 0, 0)")})
		near(t, "the slope that "+text+" starts with", only(t, file(system(jet)), 0)["velocity"], 1e-6, 1, 0, 0)
	}
}

func TestAJumpIsNoTravel(t *testing.T) {
	jet := func(place any) *node {
		return n("emitter.point", in{"rate": 0, "per_meter": 100, "lifetime": 9, "inherit_velocity": 1, "position": place}).named("jet")
	}
	for name, text := range map[string]string{
		"a choice":         file(system(jet(formula("vec(t + (t > 1.004 ? 50 : 0), 0, 0)")))),
		"a remainder":      file(system(jet(formula("vec(t % 0.3, 0, 0)")))),
		"a system's":       file(system(jet(0)).with(in{"position": formula("vec(t, 9 * floor(t), 0)")})),
		"a script's blink": file(system(jet(0)), script(`return {"jet.position": (time, 50 if abs(time - 1) < 0.01 else 0, 0)}`)),
		"a script's":       file(system(jet(0)), script(`return {"jet.position": (time + (50 if time > 1.004 else 0), 0, 0)}`)),
	} {
		all := rows(t, text, 2.055)
		near(t, "particles over 2.055 m with "+name, vec{float64(len(all))}, 0, 206)
		near(t, "inherited speeds with "+name, column(all, "velocity", 0).ends(), 1e-3, 1, 1)
	}
}

func TestWhatAScriptMovesLeavesAnEvenTrail(t *testing.T) {
	place := n("value.vector").named("place")
	for _, text := range []string{
		file(system(steadyJet(600)), script(`return {"jet.position": (60 * time, 0, 0)}`)),
		file(system(steadyJet(600)), script(`return {"main.position": (60 * time, 0, 0)}`)),
		file(system(steadyJet(600).with(in{"position": place})), script(`return {"place.x": 60 * time}`)),
		file(system(steadyJet(600).with(in{"position": vec{1, 0, 0}})), script(`return {"main.scale": 1 + 60 * time}`)),
	} {
		evenlySpaced(t, column(rows(t, text, 0.5), "position", 0), 0.1, 1e-3)
	}
	teleport := file(system(steadyJet(600)), script(`return {"jet.position": (50 if time > 0.2 else 0, 0, 0)}`))
	near(t, "the share between its two places", share(rows(t, teleport, 0.5), func(r row) bool {
		return r["position"][0] > 0 && r["position"][0] < 50
	}), 0, 0)
}
