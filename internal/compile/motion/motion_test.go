package motion

import (
	"fmt"
	"math"
	"testing"

	"mote/internal/compile/irtest"
	"mote/internal/kernel"
)

func TestDecayIsTheClosedForm(t *testing.T) {
	b := kernel.NewBuilder()
	none := DecayOver(b.Const(2), b.Const(0))
	irtest.Near(t, "no drag", []kernel.Float{none.Lost, none.Reach, none.Fall}, 0, 0, 2, 2)
	// The first takes the series, and the second the exponential.
	for _, k := range []float64{0.1, 3} {
		d := DecayOver(b.Const(2), b.Const(k))
		lost := 1 - math.Exp(-2*k)
		irtest.Near(t, fmt.Sprint("drag ", k), []kernel.Float{d.Lost, d.Reach, d.Fall}, 1e-5, lost, lost/k, (2-lost/k)/k)
	}
}

func TestFollowKeepsToACircle(t *testing.T) {
	b := kernel.NewBuilder()
	// A quarter turn about Z takes (1, 0, 0) to (0, 1, 0), in one step.
	moved := Follow(b.Const(math.Pi/2), func(_ kernel.Float, offset kernel.Vec3) kernel.Vec3 {
		return b.Vec(0, 0, 1).Cross(b.Vec(1, 0, 0).Add(offset))
	})
	irtest.Near(t, "the move", moved[:], 1e-5, -1, 1, 0)
}

func TestBisectBracketsTheTurn(t *testing.T) {
	b := kernel.NewBuilder()
	before, after := Bisect(b.Const(1), 3, func(share kernel.Float) kernel.Mask { return share.Above(0.3) })
	irtest.Near(t, "the bracket", []kernel.Float{before, after}, 0, 0.25, 0.375)
}
