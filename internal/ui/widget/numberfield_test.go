package widget

import (
	"math"
	"testing"
)

func TestTypedArithmetic(t *testing.T) {
	for text, want := range map[string]float64{
		"2*pi": 2 * math.Pi, "*2": 12, "/4": 1.5, "+=1": 7, "-=1+1": 4, "^2": 36, "-2": -2, "+2": 2, "1/8": 0.125, "1,5*2": 3,
		"sqrt(16) + abs(-1)": 5, "2^3 m": 8, "7 % 4": 3,
	} {
		if got, _, ok := (Scale{Min: -99, Max: 99, Unit: "m"}).ReadChange(6, text); !ok || math.Abs(got-want) > 1e-12 {
			t.Errorf("%q gives %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"*", "1/0", "sqrt(-1)", "2*", "age", "1..9", "'a'", "sin()"} {
		if got, _, ok := Unbounded().ReadChange(6, text); ok {
			t.Errorf("%q gives %v", text, got)
		}
	}
}
