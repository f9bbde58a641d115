package sim

import (
	"sync"
	"unsafe"

	"mote/internal/sim/vm"
	"mote/internal/sysmem"
)

// This file copies states on a stepper's threads, for checkpoints. Getting fresh memory from the system takes several
// times as long as filling it, so that of old checkpoints is used again.

// slab is about a megabyte of columns, which some blocks of a frozen state share.
type slab struct{ columns []*vm.Lanes }

const slabColumns = 512

// spareSlabs loses to the garbage collector whatever is not taken soon.
var spareSlabs sync.Pool

func takeSlab() *slab {
	if spare, ok := spareSlabs.Get().(*slab); ok {
		return spare
	}
	columns := vm.NewColumns(slabColumns)
	first, last := unsafe.Pointer(columns[0]), unsafe.Pointer(columns[slabColumns-1])
	sysmem.Populate(unsafe.Slice((*byte)(first), uintptr(last)-uintptr(first)))
	return &slab{columns}
}

// Clone is State.Clone on the stepper's threads.
func (s *Stepper) Clone(state *State) *State { return s.cloneWith(state, cloneBlocks) }

// Freeze is a quicker Clone, for a state that will only be read. Its blocks share their memory, so a step could not
// give that back as particles die.
func (s *Stepper) Freeze(state *State) *State { return s.cloneWith(state, freezeBlocks) }

// Release empties a state that nobody will read again, and lets Freeze reuse what memory it gave to its containers.
func (s *State) Release() {
	for _, c := range s.Containers {
		if c == nil {
			continue
		}
		for _, b := range c.blocks {
			if b.slab != nil {
				spareSlabs.Put(b.slab)
			}
		}
		c.blocks, c.count = nil, 0
	}
}

// cloneWith gives the threads as many blocks at a time as a slab holds.
func (s *Stepper) cloneWith(state *State, copyBlocks func(to, from []*block)) *State {
	type task struct{ to, from []*block }
	var tasks []task
	clone := state.outline()
	for name, c := range state.Containers {
		for to, from := clone.Containers[name].blocks, c.blocks; len(from) > 0; {
			n := min(max(slabColumns/len(from[0].columns), 1), len(from))
			tasks, to, from = append(tasks, task{to[:n], from[:n]}), to[n:], from[n:]
		}
	}
	s.pool.Run(len(tasks), func(_ *worker, i int) { copyBlocks(tasks[i].to, tasks[i].from) }, nil)
	return clone
}

func freezeBlocks(to, from []*block) {
	// A slab that was part empty would take more memory than State.Bytes says.
	width := len(from[0].columns)
	if columns := len(from) * width; columns < slabColumns*7/8 || columns > slabColumns {
		cloneBlocks(to, from)
		return
	}
	shared := takeSlab()
	for i, b := range from {
		to[i] = &block{columns: shared.columns[i*width:][:width], count: b.count}
		vm.Stream(to[i].columns, b.columns, b.count)
	}
	to[0].slab = shared
}
