package sim

import (
	"math/rand/v2"
	"slices"
	"testing"

	"mote/internal/sim/vm"
)

func TestACopierReusesMemoryAndCopiesExactly(t *testing.T) {
	copier := Copier{Threads: 3}
	var recycled *block
	for _, count := range []int{40_001, 700, 1, 0} {
		state := numbered(count)
		copied, err := copier.Copy(state)
		if err != nil {
			t.Fatal(err)
		}
		got := copied.Containers["a"]
		if !sameParticles(copied, state) {
			t.Fatalf("the copy of %d particles differs", count)
		}
		if count > 0 {
			if recycled != nil && !slices.Contains(got.blocks, recycled) {
				t.Errorf("%d particles took new memory", count)
			}
			recycled = got.blocks[len(got.blocks)-1]
		}
		copier.Recycle([]*State{copied})
	}
}

// A run has births, deaths and moves between blocks. Its copies are recycled a span at a time, as a bake does.
func TestCopiesThatShareTheirIDsStayExact(t *testing.T) {
	random, copier, state := rand.New(rand.NewPCG(1, 2)), Copier{Threads: 2}, numbered(20_000)
	live, newborn := state.Containers["a"], numbered(BlockSize).Containers["a"].blocks[0]
	var pool blockPool
	var copies, exact []*State
	shared, firstIDs := 0, func(s *State) *vm.Lanes { return s.Containers["a"].blocks[0].columns[idLowColumn] }
	for frame := range 60 {
		for range 5 {
			b := live.blocks[random.IntN(len(live.blocks))]
			b.markDead(int32(random.IntN(b.count)))
			b.removeDead()
			live.blocks[random.IntN(len(live.blocks))].add(newborn.columns, frame, frame+3)
		}
		if frame%3 == 0 {
			live.compress(&pool, nil)
		}
		live.Recount()
		for _, b := range live.blocks {
			b.columns[positionColumn].Fill(b.count, uint32(frame))
		}
		copied, err := copier.Copy(state)
		if err != nil {
			t.Fatal(err)
		}
		copies, exact = append(copies, copied), append(exact, state.Clone())
		for i := range copies {
			if !sameParticles(copies[i], exact[i]) {
				t.Fatalf("on frame %d, copy %d of the span differs", frame, i)
			}
		}
		if len(copies) > 1 && firstIDs(copies[len(copies)-2]) == firstIDs(copied) {
			shared++
		}
		if len(copies) == 9 {
			copier.Recycle(copies[:5])
			copies, exact = copies[5:], exact[5:]
		}
	}
	if shared < 30 {
		t.Errorf("the first block's ids were shared on only %d frames of 60", shared)
	}
}
