package neighbor

import (
	"cmp"
	"math/bits"
	"slices"

	"mote/internal/sim/vm"
	"mote/internal/sysmem"
)

// Block is up to vm.Width particles, by column.
type Block struct {
	Count              int
	IDLow, IDHigh      *vm.Lanes
	Position, Velocity [3]*vm.Lanes
	Instance           *vm.Lanes // or nil
}

// Place names a particle: its block times vm.Width, plus its lane.
type Place uint32

// Split returns the block and the lane.
func (p Place) Split() (block, lane int) { return int(p / vm.Width), int(p % vm.Width) }

// Threads runs the parts of a task, and waits for them.
type Threads interface {
	Count() int
	Run(parts int, do func(thread, part int))
}

// Index is a Grid on the CPU: a copy of the particles, sorted into the buckets of a hash table of cells.
// Cells that follow each other along X get buckets that do, so a search reads nine stretches of memory.
type Index struct {
	Grid Grid

	cellsPerMetre float32
	hash          hash
	instanced     bool
	starts        []uint32 // where each bucket's particles begin, and then the end of the last
	x, y, z       []float32
	members       []member
	velocities    [][3]float32
	crowds        crowds

	// These serve only Build.
	blocks             []Block
	buckets            []uint32 // by Place
	order, dropped     []Place
	parts              int
	checked            int // the most particles whose crowds are known to fit in memory
	hashTask, copyTask func(thread, part int)
	byCell             func(a, b Place) int
}

// member is what a search reads of a particle once it is known to be near.
type member struct {
	fixed    [3]int32 // its FixedVelocity
	instance uint32
	id       uint64
}

// hash spreads rows of cells evenly over a table, by multiples of the plastic number. The nine rows around a cell then lie
// a twentieth of the table apart, at least.
type hash struct {
	mask, y, z uint32
	rows       [9]uint32 // from a cell's bucket to the first of each row around it
}

const leastBuckets = 1 << 10

func hashFor(particles int) hash {
	size := 1 << bits.Len(uint(max(particles, leastBuckets)-1))
	h := hash{mask: uint32(size - 1), y: uint32(float64(size)*0.7548776662) | 1, z: uint32(float64(size)*0.5698402910) | 1}
	for i := range uint32(len(h.rows)) {
		h.rows[i] = (i%3-1)*h.y + (i/3-1)*h.z - 1
	}
	return h
}

func (h *hash) bucket(cell, instance uint32) uint32 {
	return (cell&cellMask + (cell>>CellBits&cellMask)*h.y + (cell>>(2*CellBits))*h.z + instance*0x9e3779b9) & h.mask
}

// NewIndex returns an index with no particles.
func NewIndex(g Grid) *Index {
	x := &Index{Grid: g, cellsPerMetre: g.CellsPerMetre(), crowds: crowds{roots: map[uint64]uint32{}}}
	// Made once, since a method value is allocated.
	x.hashTask, x.copyTask = x.hashPart, x.copyPart
	x.byCell = func(a, b Place) int { return cmp.Compare(x.cellAt(a), x.cellAt(b)) }
	return x
}

const (
	bytesEach       = 96 // of an index, for a particle, with room to grow
	particlesInPart = 2048
	vectorLanes     = 8 // a search may read so far past the last particle
)

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// Build replaces the particles. It allocates only if there are more than ever before, and fails if they would not fit.
func (x *Index) Build(blocks []Block, threads Threads) error {
	count := 0
	for i := range blocks {
		count += blocks[i].Count
	}
	x.members, x.order = x.members[:0], x.order[:0]
	x.crowds.reset()
	if count == 0 {
		return nil
	}
	if count > cap(x.order) {
		if err := sysmem.CheckLarge(int64(count) * bytesEach); err != nil {
			return err
		}
	}
	x.blocks, x.hash, x.instanced = blocks, hashFor(count), blocks[0].Instance != nil
	x.parts = min(count/particlesInPart+1, threads.Count())
	x.buckets = resized(x.buckets, len(blocks)*vm.Width)
	threads.Run(x.parts, x.hashTask)
	if fullest := x.sort(count); fullest > Crowd {
		if x.Grid.ExactNearest && count > x.checked {
			if err := sysmem.CheckLarge(int64(count) * bytesInCrowd); err != nil {
				return err
			}
			x.checked = count
		}
		x.thin()
	}
	kept := int(x.starts[x.hash.mask+1])
	x.x, x.y, x.z = resized(x.x, kept+vectorLanes), resized(x.y, kept+vectorLanes), resized(x.z, kept+vectorLanes)
	x.members, x.velocities = resized(x.members, kept), resized(x.velocities, kept)
	threads.Run(x.parts, x.copyTask)
	x.blocks = nil
	return nil
}

// Order lists every particle of the last Build. Searches made in this order find their candidates in the processor's cache.
func (x *Index) Order() []Place { return x.order }

func (b *Block) cell(lane int, cellsPerMetre float32) (cell, instance uint32) {
	if b.Instance != nil {
		instance = b.Instance[lane]
	}
	at := &b.Position
	return Cell(floatOf(at[0][lane]), floatOf(at[1][lane]), floatOf(at[2][lane]), cellsPerMetre), instance
}

func (x *Index) cellAt(p Place) uint64 {
	block, lane := p.Split()
	cell, instance := x.blocks[block].cell(lane, x.cellsPerMetre)
	return uint64(instance)<<32 | uint64(cell)
}

func (x *Index) hashPart(_, part int) {
	for i := len(x.blocks) * part / x.parts; i < len(x.blocks)*(part+1)/x.parts; i++ {
		b := &x.blocks[i]
		for lane := range b.Count {
			x.buckets[i*vm.Width+lane] = x.hash.bucket(b.cell(lane, x.cellsPerMetre))
		}
	}
}

// sort is a counting sort by bucket. It returns the most particles in one.
func (x *Index) sort(count int) (fullest uint32) {
	x.starts, x.order = resized(x.starts, int(x.hash.mask)+2), resized(x.order, count)
	clear(x.starts)
	next := x.starts[1:] // once its particles are placed, a bucket's entry here is the start of the following one
	for i := range x.blocks {
		for _, bucket := range x.buckets[i*vm.Width:][:x.blocks[i].Count] {
			next[bucket]++
		}
	}
	sum := uint32(0)
	for bucket, n := range next {
		next[bucket], sum, fullest = sum, sum+n, max(fullest, n)
	}
	for i := range x.blocks {
		for lane, bucket := range x.buckets[i*vm.Width:][:x.blocks[i].Count] {
			x.order[next[bucket]] = Place(i*vm.Width + lane)
			next[bucket]++
		}
	}
	return fullest
}

// thin moves the particles that crowded cells do not keep to the end of the order, past the last bucket.
func (x *Index) thin() {
	kept, from := x.order[:0], uint32(0)
	x.dropped = x.dropped[:0]
	for i, to := range x.starts[1:] {
		bucket := x.order[from:to]
		if len(bucket) > Crowd {
			kept = x.thinBucket(kept, bucket)
		} else {
			kept = append(kept, bucket...)
		}
		x.starts[i+1], from = uint32(len(kept)), to
	}
	copy(x.order[len(kept):], x.dropped)
}

// thinBucket counts each of the cells that share the bucket apart, so that the hash changes no result.
func (x *Index) thinBucket(kept, bucket []Place) []Place {
	slices.SortFunc(bucket, x.byCell)
	for len(bucket) > 0 {
		cell, n := x.cellAt(bucket[0]), 1
		for n < len(bucket) && x.cellAt(bucket[n]) == cell {
			n++
		}
		if n > Crowd && x.Grid.ExactNearest {
			x.crowds.add(x, cell, bucket[:n])
		}
		for _, p := range bucket[:n] {
			block, lane := p.Split()
			if b := &x.blocks[block]; Kept(b.IDLow[lane], b.IDHigh[lane], uint32(n)) {
				kept = append(kept, p)
			} else {
				x.dropped = append(x.dropped, p)
			}
		}
		bucket = bucket[n:]
	}
	return kept
}

func (x *Index) copyPart(_, part int) {
	for i := len(x.members) * part / x.parts; i < len(x.members)*(part+1)/x.parts; i++ {
		block, lane := x.order[i].Split()
		b, m := &x.blocks[block], &x.members[i]
		x.x[i], x.y[i], x.z[i] = floatOf(b.Position[0][lane]), floatOf(b.Position[1][lane]), floatOf(b.Position[2][lane])
		m.id, m.instance = uint64(b.IDHigh[lane])<<32|uint64(b.IDLow[lane]), 0
		if x.instanced {
			m.instance = b.Instance[lane]
		}
		for axis, column := range &b.Velocity {
			v := floatOf(column[lane])
			x.velocities[i][axis], m.fixed[axis] = v, FixedVelocity(v)
		}
	}
}
