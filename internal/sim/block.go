package sim

import (
	"cmp"
	"math/bits"
	"sync"
	"unsafe"

	"mote/internal/sim/vm"
	"mote/internal/sysmem"
)

// BlockSize is the number of particles that a block has room for.
const BlockSize = vm.Width

// block has a column for each stored port, with its live particles packed at the front.
type block struct {
	columns []*vm.Lanes
	count   int
	narrow  int // if not 0, the room in each column; see Container.fit
	dead    vm.Bits
	inSheet bool  // its container keeps it when it is empty
	slab    *slab // in a frozen state, that of this block and the next few; or nil

	// These are for a Copier.
	shuffles uint64 // grows whenever a lane gets another particle
	handedOn bool   // in a copy: the next one shares its ids and times of birth
}

// newLargeColumns is vm.NewColumns, in large pages if there are enough of them.
func newLargeColumns(count int) []*vm.Lanes {
	columns := vm.NewColumns(count)
	if count > 0 {
		sysmem.PreferLargePages(unsafe.Slice((*byte)(unsafe.Pointer(columns[0])), count*int(unsafe.Sizeof(vm.Lanes{}))))
	}
	return columns
}

// cloneBlocks fills a list with copies, which are never narrow.
func cloneBlocks(to, from []*block) {
	for i, b := range from {
		to[i] = &block{columns: vm.NewColumns(len(b.columns))}
		to[i].add(b.columns, 0, b.count)
	}
}

func (b *block) markDead(slot int32) { b.dead[slot>>6] |= 1 << (slot & 63) }

// removeDead fills each marked slot from the block's end.
func (b *block) removeDead() {
	if b.dead.Any() {
		b.fillHoles()
	}
}

func (b *block) fillHoles() {
	var from, to [BlockSize]int16
	moves, count := 0, b.count
	for group := len(b.dead) - 1; group >= 0; group-- {
		dead, first := b.dead[group], group*64
		// Particles that were born together often die together, and then none has to move.
		if last := count - first; last > 0 && last <= 64 && dead == 1<<last-1 {
			count, dead = first, 0
		}
		for dead != 0 {
			bit := 63 - bits.LeadingZeros64(dead)
			dead &^= 1 << bit
			count--
			if first+bit != count {
				from[moves], to[moves] = int16(count), int16(first+bit)
				moves++
			}
		}
	}
	b.count, b.dead, b.shuffles = count, vm.Bits{}, b.shuffles+uint64(moves)
	for _, column := range b.columns {
		for i, source := range from[:moves] {
			column[to[i]] = column[source]
		}
	}
}

// free is how many more particles fit.
func (b *block) free() int { return cmp.Or(b.narrow, BlockSize) - b.count }

// takeFrom moves as many particles as fit from the end of another block.
func (b *block) takeFrom(other *block) {
	other.count -= b.add(other.columns, max(other.count-b.free(), 0), other.count)
}

// add appends as many as fit of the lanes from first to end, and returns how many that is.
func (b *block) add(from []*vm.Lanes, first, end int) int {
	n, at := min(end-first, b.free()), b.count
	for c, column := range b.columns {
		if n == 1 {
			column[at] = from[c][first]
		} else {
			copy(column[at:], from[c][first:first+n])
		}
	}
	b.count, b.shuffles = b.count+n, b.shuffles+1
	return n
}

// blockPool recycles blocks, by their number of columns.
type blockPool struct {
	mutex  sync.Mutex
	free   map[int][]*block
	taken  int
	fewest map[int]int // the shortest that each free list has been since trimUnused
}

func (p *blockPool) take(width int) *block {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.taken++
	free := p.free[width]
	if p.fewest[width] > 0 {
		p.fewest[width] = min(p.fewest[width], len(free)-1)
	}
	if len(free) == 0 {
		return &block{columns: vm.NewColumns(width)}
	}
	b := free[len(free)-1]
	free[len(free)-1], p.free[width] = nil, free[:len(free)-1]
	return b
}

// give is only called while no worker runs, so it takes no lock.
func (p *blockPool) give(b *block) {
	if p.free == nil {
		p.free = map[int][]*block{}
	}
	p.free[len(b.columns)] = append(p.free[len(b.columns)], b)
}

// trim keeps only enough blocks for a step like the last one, so that memory is freed after a burst.
func (p *blockPool) trim() {
	const spare = 16
	keep := 2*p.taken + spare
	for width, free := range p.free {
		if len(free) > keep {
			clear(free[keep:])
			p.free[width] = free[:keep]
		}
	}
	p.taken = 0
}

// trimUnused frees as many blocks as have lain free since it was last called.
func (p *blockPool) trimUnused() {
	const spare = 16
	if p.fewest == nil {
		p.fewest = map[int]int{}
	}
	for width, free := range p.free {
		keep := min(len(free), len(free)-p.fewest[width]+spare)
		clear(free[keep:])
		p.free[width], p.fewest[width] = free[:keep], keep
	}
}
