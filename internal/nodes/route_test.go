package nodes_test

import (
	"slices"
	"testing"
)

func setEachStep(name, text string) *node {
	return n("modifier.set", in{"attribute": name, "value": formula(text)})
}

func TestStreamsFollowAPositionThatIsSet(t *testing.T) {
	for name, c := range map[string]struct {
		modifiers func() []any
		marks     int
	}{
		"a line":       {func() []any { return []any{setEachStep("position", "vec(2 * t, 0, 0)")} }, 41},
		"far away":     {func() []any { return []any{setEachStep("position", "vec(2 * age, 50, 0)")} }, 41},
		"a teleport":   {func() []any { return []any{setEachStep("x", "2 * t + (t > 1.004 ? 50 : 0)")} }, 41},
		"a wrap":       {func() []any { return []any{setEachStep("x", "fract(2 * t)")} }, 41},
		"stairs":       {func() []any { return []any{setEachStep("x", "floor(20 * t)")} }, 1},
		"a circle":     {func() []any { return []any{setEachStep("x", "cos(2 * t)"), setEachStep("y", "sin(2 * t)")} }, 41},
		"by attribute": {func() []any { return []any{setEachStep("far", "2 * t"), setEachStep("x", "far")} }, 41},
		"split steps":  {func() []any { return []any{setEachStep("x", "2 * t"), atAge(0.507, set("size", 1))} }, 41},
	} {
		t.Run(name, func(t *testing.T) {
			timing := in{"rate": 0, "per_meter": 10, "lifetime": 9}
			for _, leaving := range []*node{
				n("modifier.trace", timing, in{"system": "marks"}),
				n("modifier.sub_emitter", in{"system": "marks", "emitter": n("emitter.point", timing)}),
			} {
				parent := system(burst(1, in{"lifetime": 9}), append(c.modifiers(), leaving)...)
				count(t, file(parent, empty("marks")), 2.02, c.marks, "marks")
			}
		})
	}
}

func TestATraceOfAPositionThatIsSetIsEvenOnBothBackEnds(t *testing.T) {
	traced := func(x string) string {
		trace := n("modifier.trace", in{"system": "marks", "rate": 600, "lifetime": 9})
		return file(in{"fps": 60}, system(burst(1), setEachStep("x", x), trace), empty("marks"))
	}
	for _, x := range []string{"6 * t", "x + 0.1"} {
		places := column(rows(t, traced(x), 1, "marks"), "position", 0)
		slices.Sort(places)
		evenlySpaced(t, places[1:], 0.01, 1e-4)
	}
	onBoth(t, openGPU(t), mustCompile(t, traced("6 * t")), 0.51)
}
