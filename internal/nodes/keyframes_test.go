package nodes_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"mote/internal/compile"
	"mote/internal/compile/hash"
	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// keysAt is what the editor shows of keys at a time.
func keysAt(keys effect.Value, interpolation string, seconds float64) vec {
	v := schema.ParameterOverTime(effect.Parameter{Keys: keys, Interpolation: interpolation})(seconds)
	switch v.Kind {
	case effect.Bool:
		return map[bool]vec{false: {0}, true: {1}}[v.Bool]
	case effect.Number:
		return vec{v.Number}
	}
	numbers, _ := v.Numbers()
	return numbers
}

// keyed takes times and values in turn.
func keyed(interpolation string, pairs ...any) *node {
	return n("value.keyframes", in{"keys": keyList(pairs...), "interpolation": interpolation})
}

func keyList(pairs ...any) (keys list) {
	for pair := range slices.Chunk(pairs, 2) {
		keys = append(keys, list(pair))
	}
	return keys
}

func asValue(t *testing.T, v any) effect.Value {
	t.Helper()
	text, _ := json.Marshal(v)
	parsed, err := effect.ParseValue(string(text))
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

// recording gives a particle the value at each of its births.
func recording(rate int, value any) *node {
	return system(n("emitter.point", in{"rate": rate, "lifetime": 100}).carrying(in{"seen": value}))
}

func TestKeysAreSortedAndHoldBeyondTheirEnds(t *testing.T) {
	keys := asValue(t, keyList(3, 2, 1, 0, 2, 4))
	wanted := map[string]vec{"linear": {0, 1, 4, 3, 2}, "step": {0, 0, 4, 4, 2}, "smooth": {0, 0.625, 4, 3, 2}}
	for interpolation, want := range wanted {
		for i, seconds := range []float64{-1, 1.25, 2, 2.5, 9} {
			near(t, fmt.Sprint(interpolation, " at ", seconds), keysAt(keys, interpolation, seconds), 1e-12, want[i])
		}
	}
	near(t, "mixed widths", keysAt(asValue(t, keyList(0, 2, 1, vec{0, 4, 0, 0})), "", 0.5), 0, 1, 3, 1, 0.5)
	near(t, "a truth", keysAt(asValue(t, keyList(0, false, 1, true)), "smooth", 0.9), 0, 0)
	near(t, "two keys at one time", keysAt(asValue(t, keyList(0, 0, 1, 1, 1, 5, 2, 5)), "smooth", 1), 0, 5)
}

func TestSmoothKeysNeverOvershoot(t *testing.T) {
	keys, before := asValue(t, keyList(0, 0, 1, 0, 1.1, 9, 3, 10, 4, 10)), 0.0
	for i := range 401 {
		now := keysAt(keys, "smooth", float64(i)/100)[0]
		if now < before || now > 10 || (i <= 100 && now != 0) || (i >= 300 && now != 10) {
			t.Fatalf("%v follows %v at %v s", now, before, float64(i)/100)
		}
		before = now
	}
}

func TestParticlesSeeWhatTheEditorShowsOfKeysWhateverThePrewarm(t *testing.T) {
	few := []any{0.2, vec{1, 2, 3}, -0.3, 4, 0.505, vec{0, -1, 5}, 0.9, 1}
	many := slices.Clone(few)
	for i := range 20 {
		many = append(many, 1+float64(i)/25, i*i%7)
	}
	for _, interpolation := range effect.Interpolations {
		for _, pairs := range [][]any{few, many} {
			for _, prewarm := range []float64{0, 0.5} {
				keys := asValue(t, keyList(pairs...))
				for i, particle := range rows(t, file(recording(200, keyed(interpolation, pairs...)), in{"prewarm": prewarm}), 2) {
					born := float64(i)/200 - prewarm
					near(t, fmt.Sprint(interpolation, " at ", born), particle["seen"], 2e-4, keysAt(keys, interpolation, born)...)
				}
			}
		}
	}
}

func TestStepKeysSwitchExactlyAtTheirFrame(t *testing.T) {
	for _, fps := range []float64{24, 29.97, 60, 144} {
		var pairs []any
		for frame := range 3000 {
			pairs = append(pairs, math.Round(float64(frame)/fps*1e5)/1e5, frame)
		}
		steps := keyed("step", pairs...)
		watcher := system(burst(1, in{"endless": true}), n("modifier.set", in{"attribute": "seen", "value": steps}))
		e := mustCompile(t, file(watcher, in{"fps": fps, "prewarm": 0.7}))
		s := startOn(t, nil, e)
		for frame := 0.0; frame < 3000; frame += 7 {
			near(t, "on the frame", finish(t, s, frame/fps).systems["main"][0]["seen"], 0, frame)
		}
		near(t, "just before a frame", finish(t, startOn(t, nil, e), 2998.99/fps).systems["main"][0]["seen"], 0, 2998)
	}
}

func TestFaultyKeysAreRefused(t *testing.T) {
	for cause, keys := range map[string]any{
		"a list of keys": list{}, "key 2 should be [time, value]": list{list{0, 1}, list{1}}, "key 1: the value": keyList(0, vec{1, 2}),
		"within 1e9": keyList(1e30, 1), "3.4e38": keyList(0, 1e300),
	} {
		refused(t, file(recording(1, n("value.keyframes", in{"keys": keys}).named("swell"))), "swell", "keys", cause)
	}
	refused(t, file(in{"parameters": in{"power": in{"keys": keyList(0, 1, 1, 1e300)}}}), "power", "3.4e38")
}

func TestAParameterFollowsItsKeysUntilItIsSet(t *testing.T) {
	text := file(recording(2, formula("observer + power")), in{"parameters": in{
		"observer": in{"keys": keyList(0, vec{0, 0, 0}, 1, vec{4, 0, 0})},
		"power":    in{"value": 7, "keys": keyList(0, 0, 1, 10), "interpolation": "step"},
	}})
	seen := func(e *compile.Effect) vec {
		return column(finish(t, startOn(t, nil, e), 1).systems["main"], "seen", 0)
	}
	near(t, "keyed", seen(mustCompile(t, text)), 1e-6, 0, 2, 14)
	near(t, "set to a value", seen(overridden(t, text, "observer", "1,2,3")), 1e-6, 1, 1, 11)
	near(t, "set to keys", seen(overridden(t, text, "power", "[[0, 1], [0.5, 2]]")), 1e-6, 1, 4, 6)

	on := schema.ParameterOverTime(effect.Parameter{Keys: asValue(t, keyList(0, false, 1, true))})
	if !on(0.9).Equal(effect.BoolOf(false)) || !on(1).Equal(effect.BoolOf(true)) {
		t.Errorf("a keyed truth is %v and then %v", on(0.9), on(1))
	}
}

func TestARecipeHoldsOnlyTheKeysThatHaveHadInfluence(t *testing.T) {
	for interpolation, influence := range map[string]float64{"step": 4, "linear": 3, "smooth": 2} {
		for _, asParameter := range []bool{false, true} {
			recipe := func(fifth float64) hash.Recipe {
				pairs := []any{0, 0, 1, 1, 2, 2, 3, 3, 4, fifth, 5, 9}
				text := file(recording(1, keyed(interpolation, pairs...)), in{"prewarm": 10})
				if asParameter {
					parameter := in{"keys": keyList(pairs...), "interpolation": interpolation}
					text = file(recording(1, formula("p")), in{"prewarm": 10, "parameters": in{"p": parameter}})
				}
				return mustCompile(t, text).Recipes()[0]
			}
			before, after := recipe(4), recipe(6)
			if before.Until(9.99+influence) != after.Until(9.99+influence) || before.Until(10+influence) == after.Until(10+influence) {
				t.Errorf("the influence of a %s key does not begin at %v s", interpolation, influence)
			}
		}
	}
}
