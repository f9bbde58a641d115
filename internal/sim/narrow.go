package sim

import "mote/internal/sim/vm"

// A few particles in a whole block are spread over a page of memory for every two columns. With hundreds of small
// systems, finding those pages takes longer than the arithmetic. So a container that has only a few particles keeps
// them in one narrow block, whose columns lie close together.

// mostNarrow is the most particles that are moved to a narrow block.
const mostNarrow = 192

// fit moves the particles to a narrow block, if they are few. The block has room for some more.
func (c *Container) fit(blocks *blockPool) {
	if len(c.blocks) != 1 || c.count > mostNarrow || c.blocks[0].narrow > 0 {
		return
	}
	wide := c.blocks[0]
	columns, room := vm.NewNarrowColumns(len(wide.columns), c.count+c.count/4+1)
	c.blocks[0] = &block{columns: columns, narrow: room}
	c.blocks[0].takeFrom(wide)
	blocks.give(wide)
}

// widen undoes fit. A narrow block is always a container's first.
func (c *Container) widen(blocks *blockPool) {
	if len(c.blocks) > 0 && c.blocks[0].narrow > 0 {
		narrow := c.blocks[0]
		c.blocks[0] = blocks.take(len(narrow.columns))
		c.blocks[0].takeFrom(narrow)
	}
}
