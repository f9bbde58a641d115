package nodes_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"mote/internal/compile"
	"mote/internal/compile/hash"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/sim/gpu"
)

// mixedKeys has a segment of every sort.
func mixedKeys() list {
	return list{
		list{0.1, vec{0, 1, 2}, in{"out": vec{9, 0, -9}}},
		list{0.503, vec{1, 1, 0}, in{"in": 0, "interpolation": "step"}},
		list{0.807, 3, in{"interpolation": "linear"}},
		list{1.2, 0, in{"interpolation": "smooth", "in": 50, "out": -2}},
		list{1.6, 1},
	}
}

func TestSlopesShapeACurveAndAGradient(t *testing.T) {
	for _, x := range []float64{-1, 0.1, 0.5, 0.9, 2} {
		want := 1 - math.Pow(1-min(max(x, 0), 1), 3)
		curve := list{list{0, 0, in{"out": 3}}, list{1, 1}}
		near(t, "a curve", valueOf(t, n("value.curve", in{"keys": curve, "x": x})), 1e-6, want)
		gradient := list{list{0, vec{0, 0, 1, 1}, in{"out": vec{3, 0, 0, -3}}}, list{1, vec{1, 0, 1, 0}}}
		near(t, "a gradient", valueOf(t, n("value.gradient", in{"keys": gradient, "x": x})), 1e-6, want, 0, 1, 1-want)
	}
}

func TestParticlesSeeWhatTheEditorShowsOfShapedKeys(t *testing.T) {
	keys := asValue(t, mixedKeys())
	near(t, "a step", keysAt(keys, "linear", 0.8), 0, 1, 1, 0)
	near(t, "a line", keysAt(keys, "step", 1.0035), 1e-9, 1.5, 1.5, 1.5)
	near(t, "a slope", keysAt(keys, "linear", 1.4), 1e-9, 0.4, 0.4, 0.4)
	for _, interpolation := range effect.Interpolations {
		source := n("value.keyframes", in{"keys": mixedKeys(), "interpolation": interpolation})
		for i, particle := range rows(t, file(recording(200, source)), 2) {
			born := float64(i) / 200
			near(t, fmt.Sprint(interpolation, " at ", born), particle["seen"], 2e-4, keysAt(keys, interpolation, born)...)
		}
	}
}

func TestAnEmitterTakesItsSpeedFromSlopesAndNoneFromAStep(t *testing.T) {
	path := n("value.keyframes", in{"keys": list{
		list{0, 0, in{"out": 3}}, list{1, 1, in{"interpolation": "step"}}, list{1.104, 50}, list{3.104, 52},
	}})
	jet := n("emitter.point", in{"rate": 100, "position": path, "velocity": vec{0, 0, 0}, "inherit_velocity": 1, "lifetime": 9})
	for i, particle := range rows(t, file(system(jet)), 1.5) {
		born := float64(i) / 100
		want := 3 * math.Pow(max(1-born, 0), 2)
		if born > 1.104 {
			want = 1
		}
		near(t, fmt.Sprint("born at ", born), particle["velocity"], 1e-3, want, want, want)
	}
}

func TestKeysWithSlopesCanBeSet(t *testing.T) {
	text := file(recording(2, formula("power")), in{"parameters": in{"power": in{"value": 7}}})
	e := overridden(t, text, "power", `[[0, 0, {"out": 3}], [1, 1]]`)
	near(t, "seen", column(finish(t, startOn(t, nil, e), 1).systems["main"], "seen", 0), 1e-6, 0, 0.875, 1)
}

func TestFaultyShapesAreRefused(t *testing.T) {
	for cause, shape := range map[string]any{
		"its third item should be like":     "smooth",
		`"in" and "out", not "tension"`:     in{"tension": 1},
		`"smooth" or "step", not "cubic"`:   in{"interpolation": "cubic"},
		`the slope "in" should be a number`: in{"in": vec{1, 2, 3}},
		`the slope "out" must be within`:    in{"out": 1e30},
	} {
		for _, kind := range []string{"value.keyframes", "value.curve"} {
			source := n(kind, in{"keys": list{list{0, 0}, list{1, 1, shape}}}).named("swell")
			refused(t, file(recording(1, source)), "swell", "key 2", cause)
		}
	}
}

// shapedAt returns keys a second apart, of which the one at 4 s has a shape.
func shapedAt(interpolation string, shape in) *node {
	keys := list{list{0, 0}, list{1, 1}, list{2, 2}, list{3, 3}, list{4, 4, shape}, list{5, 9}}
	return n("value.keyframes", in{"keys": keys, "interpolation": interpolation})
}

func TestATangentChangesOnlyTheRecipeOfItsSegment(t *testing.T) {
	for _, interpolation := range []string{"linear", "smooth"} {
		recipe := func(shape in) hash.Recipe {
			return mustCompile(t, file(recording(1, shapedAt(interpolation, shape)))).Recipes()[0]
		}
		for _, c := range []struct {
			before, after in
			from          float64
		}{
			{in{}, in{"out": 1}, 4}, {in{"out": 2}, in{"out": 1}, 4}, {in{}, in{"in": 1}, 3},
			{in{}, in{"interpolation": "step"}, map[string]float64{"linear": 4, "smooth": 3}[interpolation]},
		} {
			before, after := recipe(c.before), recipe(c.after)
			if before.Until(c.from-0.01) != after.Until(c.from-0.01) || before.Until(c.from) == after.Until(c.from) ||
				before.Until(9) == after.Until(9) {
				t.Errorf("in %s keys, the influence of %v does not begin at %v s", interpolation, c.after, c.from)
			}
		}
	}
}

func TestFramesBeforeATangentKeepTheirBits(t *testing.T) {
	seen := func(shape in) vec {
		return column(rows(t, file(recording(37, shapedAt("linear", shape))), 3.9), "seen", 0)
	}
	if !slices.Equal(seen(in{}), seen(in{"out": 5})) {
		t.Error("the particles differ")
	}
}

func TestTurningATangentChangesNoShader(t *testing.T) {
	for _, kind := range []string{"value.keyframes", "value.curve"} {
		for _, count := range []int{2, 12} { // a long table is searched in another way
			shaders := func(shape in) []string {
				keys := list{list{0, 1, shape}}
				for i := 1; i < count; i++ {
					keys = append(keys, list{float64(i) / 12, 1})
				}
				source := n(kind, in{"keys": keys, "interpolation": "smooth"}).named("swell")
				e := mustCompile(t, file(system(burst(1).named("puff"), n("force.drag", in{"coefficient": source}).named("drag"))))
				return gpu.Shaders(e.Plan, e.Look.Layers)
			}
			for _, slope := range []float64{0, 1, -7.5} {
				if !slices.Equal(shaders(in{}), shaders(in{"out": slope})) {
					t.Errorf("a slope of %v among %d keys of %s changes a shader", slope, count, kind)
				}
			}
		}
	}
}

func TestAScriptAndItsTapeFollowAParametersSlopes(t *testing.T) {
	text := file(in{"parameters": in{"gain": in{"keys": list{list{0, 0, in{"out": 3}}, list{1, 1}}}}},
		system(steadyJet(2)), script(`return {"jet.position": (parameters["gain"], 0, 0)}`))
	near(t, "x", column(rows(t, text, 1), "position", 0), 1e-6, 0, 0.875, 1)
	doc, err := effect.Parse("test.mote", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	playable, problems := compile.Playable(nodes.All, doc, compile.Options{})
	if playable == nil {
		t.Fatal(problems)
	}
	near(t, "in a game", vec{playable.Scripts[0].Inputs[0].KeyedAt(0.5)}, 1e-9, 0.875)
}
