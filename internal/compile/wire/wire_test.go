package wire

import (
	"testing"

	"mote/internal/compile/irtest"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
)

func TestWidthsConvert(t *testing.T) {
	b := kernel.NewBuilder()
	number, vector := Value{b.Const(2)}, FromVec(b.Vec(1, 2, 3))
	irtest.Near(t, "a number as a colour", number.As(4), 0, 2, 2, 2, 1)
	irtest.Near(t, "a colour times a number", vector.As(4).With(number, kernel.Float.Mul), 0, 2, 4, 6, 2)
	if _, cause := Component(vector, "w"); cause != `a vector has no component "w"` {
		t.Errorf("the cause is %q", cause)
	}
}

func TestKeysAreInterpolated(t *testing.T) {
	keys := []schema.Key{{X: 0, Value: []float64{0}}, {X: 1, Value: []float64{8}}, {X: 5, Value: []float64{4}}}
	// 2 is a quarter of the way from the peak to the last key. Both are level, so smooth gives 3s² - 2s³ = 5/32.
	for interpolation, want := range map[string]float64{"step": 8, "linear": 7, "smooth": 7.375} {
		x := kernel.NewBuilder().Const(2)
		row := NewKeyTable(keys, interpolation, false).Find("keys", x)
		irtest.Near(t, interpolation, row.At(x.Sub(row.Start).Mul(row.PerX)), 1e-6, want)
	}
}
