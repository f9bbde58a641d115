package sim

import (
	"slices"
	"testing"
)

// numbered returns a state in which no two words are alike.
func numbered(count int) *State {
	state := NewState()
	state.Containers["a"] = NewContainer(NewLayout(nil), count, func(column int) []uint32 {
		words := make([]uint32, count)
		for i := range words {
			words[i] = uint32(count + 16*i + column)
		}
		return words
	})
	return state
}

func sameParticles(a, b *State) bool {
	x, y := a.Containers["a"], b.Containers["a"]
	for column := range x.Layout.Ports {
		if !slices.Equal(x.AppendColumn(nil, column), y.AppendColumn(nil, column)) {
			return false
		}
	}
	return x.Count() == y.Count()
}

func TestReleasingAFrozenStateSpoilsNoOtherCopy(t *testing.T) {
	stepper := NewStepper(3)
	defer stepper.Close()
	for _, count := range []int{90_001, 700, 1, 0} {
		state, other := numbered(count), numbered(count+1)
		kept, dropped := stepper.Freeze(state), stepper.Freeze(state)
		restored := stepper.Clone(dropped)
		dropped.Release()
		dropped.Release()
		later, last := stepper.Freeze(other), stepper.Freeze(state)
		if !sameParticles(kept, state) || !sameParticles(restored, state) ||
			!sameParticles(later, other) || !sameParticles(last, state) {
			t.Errorf("a copy of %d particles differs", count)
		}
		if dropped.Count() != 0 {
			t.Errorf("%d particles are left in a released state", dropped.Count())
		}
	}
}
