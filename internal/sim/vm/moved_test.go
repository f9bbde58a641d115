package vm

import (
	"math/rand/v2"
	"testing"
)

func TestAMovableOutputIsWhereFindSays(t *testing.T) {
	const lanes = 21
	movable := func(port string) Binding {
		b := bindByName(port)
		b.Movable = true
		return b
	}
	moved := 0
	for seed := range seeds() / 4 {
		r := rand.New(rand.NewPCG(seed, 20))
		k := randomKernel(r, 0)
		want, uniforms := randomColumns(r, ordinary)
		got, p := cloned(want), Compile(k, movable, new(Registers))
		Compile(k, bindByName, new(Registers)).Run(want, uniforms, lanes)
		p.Run(got, uniforms, lanes)
		for slot := range want {
			found := p.Find(slot)
			if found != (Found{Slot: slot}) {
				moved++
			}
			for lane := range lanes {
				word := got[found.Slot][lane]
				if found.Same != nil {
					word = *found.Same
				}
				if word != want[slot][lane] {
					t.Fatalf("seed %d: lane %d of column %d is %x, want %x", seed, lane, slot, word, want[slot][lane])
				}
			}
		}
	}
	if moved == 0 {
		t.Error("every output was copied")
	}
}
