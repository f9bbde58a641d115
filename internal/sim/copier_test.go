package sim

import (
	"slices"
	"testing"
)

func TestACopierReusesMemoryAndCopiesExactly(t *testing.T) {
	layout, copier := NewLayout(nil), Copier{Threads: 3}
	var recycled *block
	for _, count := range []int{40_001, 700, 1, 0} {
		state := NewState()
		state.Containers["a"] = NewContainer(layout, count, func(column int) []uint32 {
			words := make([]uint32, count)
			for i := range words {
				words[i] = uint32(count + 16*i + column)
			}
			return words
		})
		copied, err := copier.Copy(state)
		if err != nil {
			t.Fatal(err)
		}
		got := copied.Containers["a"]
		for column := range layout.Ports {
			if !slices.Equal(got.AppendColumn(nil, column), state.Containers["a"].AppendColumn(nil, column)) {
				t.Fatalf("column %d of %d particles differs", column, count)
			}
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
