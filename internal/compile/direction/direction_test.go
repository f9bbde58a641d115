package direction

import (
	"testing"

	"mote/internal/compile/irtest"
	"mote/internal/kernel"
)

func TestAPackedDirectionComesBack(t *testing.T) {
	b := kernel.NewBuilder()
	for _, want := range [][]float64{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}, {0.6, 0, 0.8}, {-2.0 / 7, 3.0 / 7, -6.0 / 7}} {
		got := Unpack(Pack(b.Vec(want[0], want[1], want[2]).ScaleConst(5))).Unit()
		irtest.Near(t, "the direction", got[:], 1e-3, want...)
	}
}

func TestOnlyNoDirectionPacksToZero(t *testing.T) {
	b := kernel.NewBuilder()
	// Z is the middle of the square, and -X the middle of its first column.
	words := []kernel.Float{PackTangent(b.Vec(0, 0, 0)), PackTangent(b.Vec(0, 0, 1)), PackTangent(b.Vec(-1, 0, 0))}
	irtest.Near(t, "the words", words, 0, 0, 2048*4096+2048, 4096+2048)
}
