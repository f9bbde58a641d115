package nodes_test

import (
	"math"
	"testing"
)

func TestAThickSheetComesToRestOnAnother(t *testing.T) {
	// Each gives the height of the thrown sheet's lowest point over the pinned one, and its highest speed.
	land := func(weave in) (lowest, fastest float64) {
		woven := n("spring.weave", weave).with(in{"pinned": formula("y < 0.1"), "solver_rate": 240}).named("weave")
		sheet := func(count int, inputs in) *node {
			return shaped("grid", 1, in{"counts": vec{float64(count), 1, float64(count)}, "initializers": woven}, inputs)
		}
		thrown := sheet(5, in{"position": vec{0.03, 0.5, 0}, "rotation": vec{10, 30, 0}, "velocity": vec{0, -5, 0}})
		lowest = math.Inf(1)
		for _, r := range rows(t, file(system(list{sheet(14, in{}), thrown}, gravity())), 2) {
			if r["emitter"][0] == 1 {
				lowest, fastest = min(lowest, r["position"][1]), max(fastest, r["velocity"].length())
			}
		}
		return lowest, fastest
	}
	if lowest, fastest := land(in{"thickness": 0.1}); lowest < 0.05 || lowest > 0.13 || fastest > 0.02 {
		t.Errorf("the sheet is %v m above the other, and moves at %v m/s", lowest, fastest)
	}
	if lowest, _ := land(in{}); lowest > -1 {
		t.Errorf("with no thickness, the sheet stopped at %v m", lowest)
	}
}

func TestThicknessLeavesAFlatSheetAlone(t *testing.T) {
	falling := func(weave in) string { return file(system(grid(vec{6, 1, 6}, weave), gravity())) }
	thin := rows(t, falling(in{}), 0.5)
	for i, r := range rows(t, falling(in{"thickness": 0.1}), 0.5) {
		near(t, "a position", r["position"], 1e-6, thin[i]["position"]...)
	}
}
