package sim

import (
	"slices"

	"mote/internal/sim/vm"
)

// A step of a container that outgrows the processor's caches mostly waits for memory, which delivers long runs faster
// than a block's short columns. So a large container's new blocks are cut from sheets, in which each column goes on
// in the next block, and they are stepped in that order.

// sheetColumns makes a sheet of about 5 MB, which is enough for large pages.
const sheetColumns = 2560

// sheets is a container's own memory. A copy of the container does not share it.
type sheets struct {
	all    []*block // those of every sheet, in order
	spare  []*block // the empty ones
	taken  int      // in this step
	wanted bool     // new blocks come from them
}

// sheetBlocks is odd, which keeps equal lanes of different columns out of the same cache set.
func sheetBlocks(width int) int { return sheetColumns/width | 1 }

// fillsSheets reports whether so many of the container's particles would fill so many sheets.
func (c *Container) fillsSheets(particles, count int) bool {
	return particles/BlockSize*len(c.Layout.Ports) >= count*sheetColumns
}

// expect decides where the blocks for some births come from.
func (c *Container) expect(births int) {
	c.sheets.wanted = len(c.sheets.all) > 0 || c.fillsSheets(c.count+births, 2)
}

// takeBlock returns an empty block for the container. Workers may call it at the same time.
func (c *Container) takeBlock(pool *blockPool) *block {
	s, width := &c.sheets, len(c.Layout.Ports)
	if !forEditor || !s.wanted {
		return pool.take(width)
	}
	pool.mutex.Lock()
	defer pool.mutex.Unlock()
	if s.taken == len(s.spare) {
		s.add(width)
	}
	s.taken++
	return s.spare[s.taken-1]
}

func (s *sheets) add(width int) {
	count := sheetBlocks(width)
	slab := newLargeColumns(count * width)
	for i := range count {
		b := &block{columns: make([]*vm.Lanes, width), inSheet: true}
		for column := range width {
			b.columns[column] = slab[column*count+i]
		}
		s.all, s.spare = append(s.all, b), append(s.spare, b)
	}
}

// arrange follows compress. It puts the blocks in the order of their memory, and frees the sheets that a step like
// this one would not need.
func (c *Container) arrange(pool *blockPool) {
	s := &c.sheets
	width, used := len(c.Layout.Ports), len(c.blocks)
	c.blocks = slices.DeleteFunc(c.blocks, func(b *block) bool { return b.inSheet })
	used -= len(c.blocks)
	kept := 0
	if c.fillsSheets(c.count, 1) {
		size := sheetBlocks(width)
		kept = min(((used+2*s.taken)/size+2)*size, len(s.all))
	}
	// The particles of the last sheets move to gaps in the others, or to blocks of their own.
	gap := 0
	for _, b := range s.all[kept:] {
		if b.count == 0 {
			continue
		}
		for gap < kept && s.all[gap].count > 0 {
			gap++
		}
		if gap < kept {
			s.all[gap].takeFrom(b)
		} else {
			c.blocks = append(c.blocks, pool.take(width))
			c.blocks[len(c.blocks)-1].takeFrom(b)
		}
	}
	clear(s.all[kept:])
	clear(s.spare)
	s.all, s.spare, s.taken = s.all[:kept], s.spare[:0], 0
	for _, b := range s.all {
		if b.count > 0 {
			c.blocks = append(c.blocks, b)
		} else {
			s.spare = append(s.spare, b)
		}
	}
}

// forgetBlocks drops every pointer that the stepper has kept to a layout's blocks, since each would hold a whole sheet.
func (s *Stepper) forgetBlocks(layout *Layout) {
	clear(s.runs[:cap(s.runs)])
	for _, w := range s.workers {
		clear(w.to)
		clear(w.from)
		if w.view.space != nil {
			clear(w.view.columns[:w.view.space.stored])
		}
		if space := w.spaces[layout]; space != nil {
			space.dropPrograms()
		}
	}
}
