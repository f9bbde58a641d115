package kerneltest

import (
	"math"
	"testing"
)

func TestAgreementIsRelative(t *testing.T) {
	for _, c := range []struct {
		a, b float64
		want bool
	}{
		{1e-3, 1.1e-3, false}, {1e-9, 1.0001e-9, false}, {1e-9, 0, false}, {1e6, 1e6 + 1, true}, {1e-39, 0, true},
		{math.Inf(1), math.Inf(1), true}, {math.Inf(1), 1e38, false}, {math.NaN(), math.NaN(), true}, {math.NaN(), 0, false},
	} {
		if Agree(c.a, c.b) != c.want || Agree(c.b, c.a) != c.want {
			t.Errorf("%v and %v: want %v", c.a, c.b, c.want)
		}
	}
}
