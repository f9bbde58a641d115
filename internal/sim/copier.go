package sim

import (
	"slices"

	"mote/internal/parallel"
	"mote/internal/sim/vm"
)

// Copier copies the states of a run, frame after frame, on several threads. Fresh memory would take longer to get than to
// fill, so it reuses that of earlier copies. Ids and times of birth never change, so a block whose particles have kept their
// lanes shares those *birth columns* with its last copy. One goroutine at a time may use it.
type Copier struct {
	Threads int // 0 for one for each core

	free       map[int][]*block // by their number of columns; their birth columns are not theirs
	freeBirths []birthColumns
	latest     *State
	copies     map[*block]*block // the blocks of latest, by their originals
	tasks      []blockCopy
}

type birthColumns [positionColumn]*vm.Lanes

// blockCopy is one block to be copied, from a column on.
type blockCopy struct {
	to, from *block
	first    int
}

// Copy is State.Copy, for reading only. Its copies share large allocations, so none of them should be kept for long.
func (c *Copier) Copy(s *State) (*State, error) {
	clone, tasks, lacking := s.outline(), c.tasks[:0], 0
	for name, container := range s.Containers {
		for i, from := range container.blocks {
			t := c.reuse(from)
			clone.Containers[name].blocks[i], tasks, lacking = t.to, append(tasks, t), lacking+len(t.to.missingColumns())
		}
	}
	c.tasks = tasks
	if err := s.checkCopy(StorageBytes(BlockSize, lacking)); err != nil {
		return nil, err
	}
	if c.copies == nil {
		c.copies = map[*block]*block{}
	}
	clear(c.copies)
	c.latest = clone
	fresh := newLargeColumns(lacking)
	for _, t := range tasks {
		c.copies[t.from], fresh = t.to, fresh[copy(t.to.missingColumns(), fresh):]
	}
	const blocksForAThread = 32
	threads := make([]struct{}, min(parallel.Threads(c.Threads), 1+len(tasks)/blocksForAThread))
	return clone, parallel.Each(threads, len(tasks), func(_ *struct{}, i int) error {
		t := tasks[i]
		vm.Stream(t.to.columns[t.first:], t.from.columns[t.first:], t.from.count)
		return nil
	})
}

// reuse makes a block from what is at hand. Its birth columns, or its others, may be missing.
func (c *Copier) reuse(from *block) blockCopy {
	t, width := blockCopy{from: from}, len(from.columns)
	if free := c.free[width]; len(free) > 0 {
		t.to, c.free[width] = free[len(free)-1], free[:len(free)-1]
	} else {
		t.to = &block{columns: make([]*vm.Lanes, width)}
	}
	*t.to = block{columns: t.to.columns, count: from.count, shuffles: from.shuffles}
	var births birthColumns
	if last := c.copies[from]; last != nil && last.shuffles == from.shuffles {
		births, t.first, last.handedOn = birthColumns(last.columns), len(births), true
	} else if free := c.freeBirths; len(free) > 0 {
		births, c.freeBirths = free[len(free)-1], free[:len(free)-1]
	}
	copy(t.to.columns, births[:])
	return t
}

// missingColumns is the part of a block from Copier.reuse that has no memory yet.
func (b *block) missingColumns() []*vm.Lanes {
	first, end := 0, len(b.columns)
	if b.columns[idLowColumn] != nil {
		first = positionColumn
	}
	if b.columns[positionColumn] != nil {
		end = positionColumn
	}
	return b.columns[first:end]
}

// Recycle takes over the memory of some copies. Nobody may read them again, or any that is older.
func (c *Copier) Recycle(states []*State) {
	if slices.Contains(states, c.latest) {
		clear(c.copies)
	}
	if c.free == nil {
		c.free = map[int][]*block{}
	}
	for _, s := range states {
		for _, container := range s.Containers {
			for _, b := range container.blocks {
				c.free[len(b.columns)] = append(c.free[len(b.columns)], b)
				if !b.handedOn {
					c.freeBirths = append(c.freeBirths, birthColumns(b.columns))
				}
			}
		}
	}
}

// Release lets go of the memory that it was keeping for later copies.
func (c *Copier) Release() { *c = Copier{Threads: c.Threads} }
