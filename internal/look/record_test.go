package look

import (
	"math"
	"slices"
	"testing"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// recordOf runs the code of a record that has only a frame and an erosion.
func recordOf(frame, erosion float64, inputs map[string]uint32) (record Record) {
	b := kernel.NewBuilder()
	zero := b.Const(0)
	four := [4]kernel.Float{zero, zero, zero, zero}
	k := RecordCode{
		Position: zero.Splat(), Size: zero, Radius: zero, Bias: zero, Aspect: zero, Color: four, Shape: four, Style: b.Int(0),
		Frame: b.Const(frame), Erosion: b.Const(erosion),
	}.Finish()
	for i, word := range k.Eval(func(port string) uint32 { return inputs[port] }) {
		record.Words()[slices.Index(RecordPorts[:], k.Outputs[i].Port)] = word
	}
	return record
}

func TestAgeTellsBirthsWithinAFrameApartAfterMonths(t *testing.T) {
	const step = 1 << 29
	for _, phase := range []float32{0, 0.25, 0.2501, 1} {
		inputs := map[string]uint32{sim.PortStep: step + 3, sim.PortBirthStep: step, sim.PortBirthPhase: math.Float32bits(phase)}
		if got := recordOf(0, 0, inputs).Age; got != 4-phase {
			t.Errorf("born at the phase %v, it has the age %v, want %v", phase, got, 4-phase)
		}
	}
}

func TestProgressKeepsTheFrameAndTheErosion(t *testing.T) {
	for _, frame := range []float32{0, 2.5, 63.3, 4095} {
		for _, erosion := range []float32{0, 0.3, 1} {
			got := recordOf(float64(frame), float64(erosion), nil).Progress
			miss := math.Hypot(float64(got.Frame()-frame), float64(got.Erosion()-erosion))
			if got != NewProgress(frame, erosion) || miss > 1e-3 {
				t.Errorf("the frame %v and the erosion %v came back as %v and %v", frame, erosion, got.Frame(), got.Erosion())
			}
		}
	}
}
