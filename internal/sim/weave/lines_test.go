package weave

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mote/internal/sim"
)

func randomLines(stride, period, periods int) *lines {
	random, l := rand.New(rand.NewPCG(1, 2)), &lines{stride: stride, period: period, inverse: make([]float32, period*periods)}
	for i := range l.inverse {
		l.diagonal, l.x = append(l.diagonal, 2+random.Float32()), append(l.x, random.Float32())
		l.coupling = append(l.coupling, 2*random.Float32()-1)
		if i%period < stride {
			l.coupling[i] = 0
		}
	}
	return l
}

func TestLinesAreSolvedAlikeInAnyParts(t *testing.T) {
	for _, c := range [][3]int{{1, 50, 1}, {1, 13, 11}, {2, 7, 9}, {5, 36, 6}, {37, 1000, 1}, {40, 60, 5}} {
		l, right := randomLines(c[0], c[1], c[2]), randomLines(c[0], c[1], c[2]).x
		l.solve(0, 1)
		for i, x := range l.x {
			left := l.diagonal[i] * x
			if i >= l.stride {
				left -= l.coupling[i] * l.x[i-l.stride]
			}
			if i+l.stride < len(l.x) {
				left -= l.coupling[i+l.stride] * l.x[i+l.stride]
			}
			if math.Abs(float64(left-right[i])) > 1e-5 {
				t.Fatalf("%v: equation %d gives %v, want %v", c, i, left, right[i])
			}
		}
		for _, parts := range []int{2, 3, 16} {
			parted := randomLines(c[0], c[1], c[2])
			for part := range parts {
				parted.solve(part, parts)
			}
			if !slices.Equal(parted.x, l.x) {
				t.Errorf("%v: %d parts give another answer", c, parts)
			}
		}
	}
}

func TestWhatDoesNotFitIsRefusedByItsEmitter(t *testing.T) {
	const huge = 1 << 40
	grids := []Grid{{"main", "rope", [3]int{9, 1, 1}}, {"main", "blob", [3]int{9, 9, 9}}}
	s := &cpuSolver{Solver: &Solver{Grids: grids}, layout: sim.NewLayout(nil)}
	b := &clothPatch{counts: [3]int{9, 9, 9}, members: huge}
	for _, err := range []error{s.Fits("blob", huge), b.arrange(s.Solver, 80)} {
		if refusal, ok := errors.AsType[*sim.TooManyError](err); !ok || refusal.Emitter != "blob" {
			t.Errorf("the error is %v, and should name the emitter", err)
		}
	}
	if err := errors.Join(s.Fits("blob", 1000), s.Fits("unwoven", huge)); err != nil {
		t.Error(err)
	}
}
