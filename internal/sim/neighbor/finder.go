package neighbor

import (
	"slices"

	"mote/internal/kernel"
)

// Indexes are those of one engine.
type Indexes []*Index

// Bind returns the kernel with its searches answered from the indexes. Only one goroutine may run the result.
func (indexes Indexes) Bind(k *kernel.Kernel) *kernel.Kernel {
	if len(indexes) == 0 || len(k.Calls) == 0 {
		return k
	}
	bound := *k
	bound.Calls = slices.Clone(k.Calls)
	for _, x := range indexes {
		f := &finder{Search: NewSearch(x.Grid), Index: x}
		for i, call := range k.Calls {
			if search, ok := call.Intrinsic.(*Search); ok && search.Grid == x.Grid {
				bound.Calls[i].Intrinsic = f
				if search.Touching {
					bound.Calls[i].Intrinsic = toucher{search, f}
				}
			}
		}
	}
	return &bound
}

// finder is a Search with particles to find, and scratch memory.
type finder struct {
	*Search
	*Index
	spans   []span
	hits    hits
	answers [32][Results]float32 // written out together, a column at a time
}

// span is some of an index's particles.
type span struct{ from, to uint32 }

// ball is a point and a squared radius.
type ball struct{ x, y, z, radiusSquared float32 }

// question is one lane's arguments.
type question struct {
	ball
	inverseRadius float32
	id            uint64
	own           bool
	instance      uint32
}

// Call implements kernel.Intrinsic.
func (f *finder) Call(args, results [][]float32) {
	if len(f.members) == 0 {
		f.Search.Call(args, results)
		return
	}
	for first := 0; first < len(results[Count]); first += len(f.answers) {
		answers := f.answers[:min(len(f.answers), len(results[Count])-first)]
		clear(answers)
		for i := range answers {
			f.answer(args, first+i, &answers[i])
		}
		for result, column := range results[:Results] {
			column = column[first:][:len(answers)]
			for i := range answers {
				column[i] = answers[i][result]
			}
		}
	}
}

func (f *finder) read(args [][]float32, lane int, q *question) {
	a := (*[Args][]float32)(args)
	q.x, q.y, q.z = a[ArgPosition][lane], a[ArgPosition+1][lane], a[ArgPosition+2][lane]
	q.radiusSquared, q.inverseRadius, q.own = a[ArgRadiusSquared][lane], a[ArgInverseRadius][lane], a[ArgOwn][lane] == 1
	for i, quarter := range a[ArgID : ArgID+4] {
		q.id |= uint64(int32(quarter[lane])) << (16 * i & 63)
	}
	if f.instanced {
		q.instance = uint32(int32(a[ArgInstance][lane]))
	}
}

// findSpans lists the buckets of the 27 cells around the asker, each once.
// Far cells may share them, and fail the test of distance.
func (f *finder) findSpans(q *question) {
	cell, h := Cell(q.x, q.y, q.z, f.cellsPerMetre), &f.hash
	f.spans = slices.Grow(f.spans[:0], len(h.rows))
	inside := func(coordinate uint32) bool { return coordinate&cellMask-1 < cellMask-1 }
	if inside(cell) && inside(cell>>CellBits) && inside(cell>>(2*CellBits)) {
		middle := h.bucket(cell, q.instance)
		rows, starts, whole := f.spans[:len(h.rows)], f.starts, true
		for i, row := range &h.rows {
			first := (middle + row) & h.mask
			whole = whole && first+2 <= h.mask
			rows[i] = span{starts[first], starts[min(first+2, h.mask)+1]}
		}
		if whole {
			f.spans = rows
			return
		}
	}
	// Where the coordinates or the buckets wrap, the rows are neither whole nor sure to be apart.
	var buckets [27]uint32
	for i := range uint32(len(buckets)) {
		buckets[i] = h.bucket(cellAround(cell, i), q.instance)
		if !slices.Contains(buckets[:i], buckets[i]) {
			f.spans = append(f.spans, span{f.starts[buckets[i]], f.starts[buckets[i]+1]})
		}
	}
}

// cellAround returns one of the 27 cells around a cell, which is among them.
func cellAround(cell, i uint32) uint32 {
	x, y, z := (cell+i%3-1)&cellMask, (cell>>CellBits+i/3%3-1)&cellMask, (cell>>(2*CellBits)+i/9-1)&cellMask
	return x | y<<CellBits | z<<(2*CellBits)
}

// within lists the particles of the spans that lie in the ball.
func (f *finder) within(b *ball) {
	room := vectorLanes
	for _, s := range f.spans {
		room += int(s.to - s.from)
	}
	h := &f.hits
	h.makeRoom(room)
	if useVector {
		h.count = withinVector(b, &f.x[0], &f.y[0], &f.z[0], &f.spans[0], len(f.spans), h, &vectorTables)
		return
	}
	h.count = 0
	for _, s := range f.spans {
		for i := s.from; i < s.to; i++ {
			if x, y, z := f.x[i]-b.x, f.y[i]-b.y, f.z[i]-b.z; squared(x, y, z) <= b.radiusSquared {
				h.index[h.count], h.x[h.count], h.y[h.count], h.z[h.count] = i, x, y, z
				h.count++
			}
		}
	}
}

// tally is what one pass over the hits' members finds. A fourth lane makes a vector of each sum.
type tally struct {
	high, whole [4]int32  // of the velocities; see wide
	instances   [4]uint32 // the last is not 0 if a hit belongs to another instance
	selves      int       // how many have the asker's id
	self        int       // the last of those
}

// sift drops the asker and other instances' particles from the hits, and sums the velocities of the rest.
func (f *finder) sift(q *question, velocity *[3]wide) {
	h := &f.hits
	if useVector && h.count > 0 {
		var t tally
		tallyVector(h, &f.members[0], q, &t)
		if t.instances[3] == 0 && t.selves <= 1 {
			var own [3]int32
			if t.selves == 1 && q.own {
				own = f.members[h.index[t.self]].fixed
				h.remove(t.self)
			}
			for axis := range velocity {
				velocity[axis] = wide{t.high[axis] - own[axis]>>15, t.whole[axis] - own[axis]}
			}
			return
		}
	}
	for i := h.count - 1; i >= 0; i-- {
		m := &f.members[h.index[i]]
		if m.instance != q.instance || m.id == q.id && q.own {
			h.remove(i)
			continue
		}
		for axis := range velocity {
			velocity[axis] = velocity[axis].plus(m.fixed[axis])
		}
	}
}

// nearest chooses among the hits that are the least far.
func (f *finder) nearest(least uint32) uint32 {
	best, found := uint32(0), false
	for i, far := range f.hits.far[:f.hits.count] {
		if far == least && (!found || f.members[f.hits.index[i]].id < f.members[best].id) {
			best, found = f.hits.index[i], true
		}
	}
	return best
}

func (f *finder) answer(args [][]float32, lane int, answer *[Results]float32) {
	q := &question{}
	f.read(args, lane, q)
	f.findSpans(q)
	f.within(&q.ball)
	var velocity [3]wide
	f.sift(q, &velocity)
	var s sums
	best := closest{far: q.radiusSquared}
	if f.hits.count > 0 {
		f.hits.sum(q.inverseRadius, &s)
		i := f.nearest(s.least)
		best.position, best.velocity, best.id = [3]float32{f.x[i], f.y[i], f.z[i]}, f.velocities[i], f.members[i].id
		best.found, best.far = true, floatOf(s.least)
	}
	if len(f.crowds.boxes) > 0 {
		f.crowds.improve(&best, q, Cell(q.x, q.y, q.z, f.cellsPerMetre))
	}
	if !best.found {
		return
	}
	if h := &f.hits; h.count == 0 { // the samples missed every neighbour
		h.count, h.x[0], h.y[0], h.z[0] = 1, best.position[0]-q.x, best.position[1]-q.y, best.position[2]-q.z
		h.sum(q.inverseRadius, &s)
		for axis, v := range best.velocity {
			velocity[axis] = wide{}.plus(FixedVelocity(v))
		}
	}
	answer[Count] = float32(f.hits.count)
	for axis := range 3 {
		answer[Offset+axis], answer[Velocity+axis] = s.offset[axis].float()/OffsetScale, velocity[axis].float()/VelocityScale
		answer[Nearest+axis], answer[NearestVelocity+axis] = best.position[axis], best.velocity[axis]
	}
	for i, sum := range &s.weighted {
		answer[Density+i] = float32(sum) / WeightScale
	}
}
