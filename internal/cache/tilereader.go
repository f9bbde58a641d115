package cache

import "mote/internal/sim/vm"

// tileReader makes a frame's blocks from a page's tiles. It is one thread's scratch memory.
type tileReader struct {
	*machine
	*reading

	alive     vm.Selection
	spareKeys []*vm.Lanes
	spare     []*vm.Lanes // for a tile that shares a block with the one before

	firstBlock, block, filled int
	whole                     [pageTiles]uint8 // as in Frame
}

func (r *tileReader) beginPage(page int) {
	r.firstBlock, r.block, r.filled, r.whole = page*pageTiles, page*pageTiles-1, tileRows, [pageTiles]uint8{}
}

func (r *tileReader) endPage() { copy(r.into.whole[r.firstBlock:], r.whole[:]) }

// nextBlock is the columns that the next tile will most likely fill, if they exist yet. The page must have a tile left.
func (r *tileReader) nextBlock() []*vm.Lanes {
	columns, _ := r.into.Block(r.block + 1)
	return columns
}

// readTile adds the live particles of the page's tile that has an index. Meanwhile it fetches the next one from memory.
func (r *tileReader) readTile(t, next *tile, index int) {
	switch count := r.findAlive(t); {
	case count == 0:
	case count == t.rows && r.filled+count > tileRows:
		r.block, r.filled = r.block+1, count
		r.whole[r.block-r.firstBlock] = uint8(index + 1)
		r.readColumns(t, next, r.into.Open(r.block, count), r.into.whole[r.block] == uint8(index+1))
	default:
		if r.filled+count > tileRows {
			r.block, r.filled = r.block+1, 0
		}
		r.spare = resizedColumns(r.spare, len(r.layout.Ports))
		r.readColumns(t, next, r.spare, false)
		r.alive.Pack(r.into.Open(r.block, r.filled+count), r.filled, r.spare)
		r.filled += count
	}
}

// findAlive returns the number of live rows. It selects them, unless they are a whole block.
func (r *tileReader) findAlive(t *tile) int {
	if !t.has(r.frame) {
		return 0
	}
	if t.rows == tileRows && t.lastBirth <= r.frame && r.frame <= t.firstDeath {
		return tileRows
	}
	copy(r.columns[firstSlot:], t.lifespans)
	r.run(aliveStage, steadyChannel, 0, r.frame, t.rows)
	r.alive.Choose(r.columns[flagSlot], t.rows)
	return r.alive.Count()
}

// readColumns gives every row its values, which mean nothing unless it is alive. If the columns are known to have
// this tile from another frame, it passes over what does not change.
func (r *tileReader) readColumns(t, next *tile, columns []*vm.Lanes, known bool) {
	if !known {
		copyColumns(columns, t.births, t.rows)
	}
	r.readChannel(&t.channels[0], &next.channels[0], t.rows, columns[motionColumn:], known)
	for i, c := range r.channels {
		keys := &t.channels[1+i]
		r.readChannel(keys, &next.channels[1+i], t.rows, columns[c.column:], known)
		if c.relative {
			copy(r.columns[baseSlot:][:c.width], columns[motionColumn:])
			r.run(addStage, keys.kind, c.width, r.frame, t.rows)
		}
	}
}

func (r *tileReader) readChannel(k, next *channelKeys, rows int, columns []*vm.Lanes, known bool) {
	if k.kind != steadyChannel {
		k.moveTo(r.frame, r.machine, r.spareKeys)
		r.showKeys(k.before(), k.after())
		r.show(columns)
		r.program(interpolateStage, k.kind, k.width).Prefetch(k.columns[0], next.columns[0])
		r.run(interpolateStage, k.kind, k.width, r.frame, rows)
	} else if !known {
		copyColumns(columns, k.columns, rows)
	}
}

func copyColumns(to, from []*vm.Lanes, rows int) {
	for i, column := range from {
		copy(to[i][:rows], column[:])
	}
}
