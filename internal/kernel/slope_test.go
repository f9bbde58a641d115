package kernel

import (
	"math"
	"slices"
	"testing"
)

func TestSlopesNestAndLeaveNoStandIn(t *testing.T) {
	b := NewBuilder()
	_, second := b.Slopes(b.Load("x"), func(x Float) []Float {
		_, first := b.Slopes(x, func(x Float) []Float {
			b.Store("log", x.Log())
			return []Float{x.Log()}
		})
		return first
	})
	b.Store("second", second[0])
	k := b.Finish(nil)
	if !slices.Equal(k.Inputs, []string{"x"}) {
		t.Fatalf("it reads %v", k.Inputs)
	}
	got := k.Eval(func(string) uint32 { return bitsOf(5) })
	for i, want := range []float64{math.Log(5), -1.0 / 25} {
		if !(math.Abs(float64(floatOf(got[i]))-want) < 1e-6) {
			t.Errorf("%s is %v, want %v", k.Outputs[i].Port, floatOf(got[i]), want)
		}
	}
}
