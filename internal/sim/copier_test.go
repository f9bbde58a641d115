package sim

import (
	"slices"
	"testing"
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
