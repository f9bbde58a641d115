package vm

import (
	"math"
	"slices"
	"testing"

	"mote/internal/kernel"
)

func TestGatedValuesFollowEveryUniform(t *testing.T) {
	b := kernel.NewBuilder()
	step, gain := b.Load("step"), b.Load("gain")
	early := step.Square()
	lap := step.MulConst(0.25).Floor()
	b.Store("out", b.Load("x").Add(lap.Mul(gain).Exp2().Floor().Add(step).Mul(lap.Square()).Add(early)))
	k := b.Finish(nil)
	uniforms := []string{"step", "gain"}
	program := Compile(k, func(port string) Binding {
		if slot := slices.Index(uniforms, port); slot >= 0 {
			return Binding{Storage: Uniform, Slot: slot}
		}
		return Binding{Storage: Column, Slot: slices.Index([]string{"x", "out"}, port)}
	}, new(Registers))
	if program.gated.to-program.gated.from < 10 {
		t.Fatalf("only %+v is gated", program.gated)
	}
	columns := NewColumns(2)
	for _, now := range [][2]float32{{0, 1}, {1, 1}, {4, 1}, {5, 1}, {5, 2}, {6, 3}, {9, 3}, {9, 3}, {2, 3}} {
		words := map[string]uint32{"step": math.Float32bits(now[0]), "gain": math.Float32bits(now[1])}
		program.Run(columns, []uint32{words["step"], words["gain"]}, 1)
		if want := k.Eval(func(port string) uint32 { return words[port] })[0]; columns[1][0] != want {
			t.Errorf("at %v it gives %x, want %x", now, columns[1][0], want)
		}
	}
}
