// Package irtest checks code that is written for kernels against numbers worked out by hand.
package irtest

import (
	"math"
	"slices"
	"testing"

	"mote/internal/kernel"
)

// evaluate computes floats that depend on no port.
func evaluate(floats ...kernel.Float) []float64 {
	var values []float64
	for _, bits := range floats[0].Builder().Extract(floats...).Eval(nil) {
		values = append(values, float64(math.Float32frombits(bits)))
	}
	return values
}

// Near fails a test unless each float, which must depend on no port, is within a tolerance of the number wanted.
func Near(t testing.TB, what string, got []kernel.Float, tolerance float64, want ...float64) {
	t.Helper()
	values := evaluate(got...)
	if !slices.EqualFunc(values, want, func(a, b float64) bool { return math.Abs(a-b) <= tolerance }) {
		t.Errorf("%s is %v, want %v", what, values, want)
	}
}
