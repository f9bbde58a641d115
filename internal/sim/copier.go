package sim

import (
	"mote/internal/parallel"
	"mote/internal/sim/vm"
)

// Copier copies states on several threads, into the memory of earlier copies. Fresh memory would take longer to
// get than to fill. One goroutine at a time may use it.
type Copier struct {
	Threads int              // 0 for one for each core
	free    map[int][]*block // by their number of columns
}

// Copy is State.Copy. Its copies share large allocations, so none of them should be kept for long.
func (c *Copier) Copy(s *State) (*State, error) {
	type task struct{ to, from *block }
	var tasks []task
	var lacking int // columns
	clone := s.outline()
	for name, container := range s.Containers {
		copied := clone.Containers[name]
		for i, from := range container.blocks {
			width := len(from.columns)
			if free := c.free[width]; len(free) > 0 {
				copied.blocks[i], free[len(free)-1], c.free[width] = free[len(free)-1], nil, free[:len(free)-1]
			} else {
				copied.blocks[i], lacking = &block{}, lacking+width
			}
			tasks = append(tasks, task{copied.blocks[i], from})
		}
	}
	if err := s.checkCopy(StorageBytes(BlockSize, lacking)); err != nil {
		return nil, err
	}
	fresh := newLargeColumns(lacking)
	for _, t := range tasks {
		if width := len(t.from.columns); t.to.columns == nil {
			t.to.columns, fresh = fresh[:width:width], fresh[width:]
		}
	}
	const blocksForAThread = 32
	threads := make([]struct{}, min(parallel.Threads(c.Threads), 1+len(tasks)/blocksForAThread))
	return clone, parallel.Each(threads, len(tasks), func(_ *struct{}, i int) error {
		to, from := tasks[i].to, tasks[i].from
		to.count = from.count
		vm.Stream(to.columns, from.columns, from.count)
		return nil
	})
}

// Recycle takes over the memory of copies that nobody will read again, and lets go of any that it had left.
func (c *Copier) Recycle(states []*State) {
	c.free = map[int][]*block{}
	for _, s := range states {
		for _, container := range s.Containers {
			for _, b := range container.blocks {
				c.free[len(b.columns)] = append(c.free[len(b.columns)], b)
			}
		}
	}
}
