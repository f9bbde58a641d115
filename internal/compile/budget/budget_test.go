package budget

import (
	"testing"

	"mote/internal/compile/resolve"
	"mote/internal/effect"
	"mote/internal/kernel"
)

func TestOverspendingIsReportedOnce(t *testing.T) {
	g := resolve.NewGraph(nil, &effect.Document{}, resolve.Settings{}, nil)
	b := New(g)
	if !b.Spend(nil, MostWork) || len(g.Problems) != 0 {
		t.Fatalf("want the whole budget to be usable: %v", g.Problems)
	}
	for range 2 {
		if b.Spend(nil, 1) {
			t.Error("want no work beyond it")
		}
	}
	if g.ProblemCount != 1 || !g.Problems.Fatal() {
		t.Errorf("%d problems: %v", g.ProblemCount, g.Problems)
	}
}

func TestKernelsThatDifferOnlyInParametersShareCode(t *testing.T) {
	scaling := func(gain float64) *kernel.Kernel {
		b := kernel.NewBuilder()
		return b.Extract(b.Load("x").Mul(b.Param("gain", gain)))
	}
	b, first, second := New(nil), scaling(2), scaling(3)
	b.Share(first)
	b.Share(second)
	if &first.Code[0] != &second.Code[0] || first.Params[0] == second.Params[0] {
		t.Error("want one copy of the code, and each kernel's own parameter")
	}
}
