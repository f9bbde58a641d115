package tape

import (
	"math"
	"math/rand/v2"
	"testing"

	"golang.org/x/sys/cpu"
)

func TestABrowsersExponentialsAreThisProcessors(t *testing.T) {
	if !cpu.X86.HasFMA || !cpu.X86.HasAVX {
		t.Skip("package math rounds otherwise on a processor with no fused multiply-add")
	}
	r := rand.New(rand.NewPCG(1, 2))
	edges := []float64{0, 0.5, -0.5, 0.625, 1, -1, 21, 709.5, 709.79, -720, -745, 1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	number := func() float64 {
		if r.IntN(10) == 0 {
			return edges[r.IntN(len(edges))]
		}
		return math.Ldexp(r.NormFloat64(), r.IntN(14)-4)
	}
	for range 50_000 {
		x, y := number(), number()
		for i, pair := range [...][2]float64{
			{exp(x), math.Exp(x)}, {sinh(x), math.Sinh(x)}, {cosh(x), math.Cosh(x)}, {tanh(x), math.Tanh(x)},
			{pow(x, y), math.Pow(x, y)},
		} {
			if math.Float64bits(pair[0]) != math.Float64bits(pair[1]) && !(math.IsNaN(pair[0]) && math.IsNaN(pair[1])) {
				t.Fatalf("function %d of %v and %v is %v, want %v", i, x, y, pair[0], pair[1])
			}
		}
	}
}
