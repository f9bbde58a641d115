package neighbor

import (
	"math"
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
			}
		}
	}
	return &bound
}

// finder is a Search with particles to find, and scratch memory.
type finder struct {
	*Search
	*Index
	spans []span
	hits  []uint32
}

// span is some of an index's particles.
type span struct{ from, to uint32 }

// ball is a point and a squared radius. The vector routine knows its layout.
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
	for lane := range results[Count] {
		q := question{
			ball: ball{
				args[ArgPosition][lane], args[ArgPosition+1][lane], args[ArgPosition+2][lane], args[ArgRadiusSquared][lane],
			},
			inverseRadius: args[ArgInverseRadius][lane], own: args[ArgOwn][lane] == 1,
		}
		for i, quarter := range args[ArgID : ArgID+4] {
			q.id |= uint64(int32(quarter[lane])) << (16 * i)
		}
		if f.instanced {
			q.instance = uint32(int32(args[ArgInstance][lane]))
		}
		f.findSpans(&q)
		var answer [Results]float32
		f.sum(&q, f.within(&q.ball), &answer)
		for i, column := range results[:Results] {
			column[lane] = answer[i]
		}
	}
}

// findSpans lists the buckets of the 27 cells around the asker, each once. Far cells may share them, and fail the test of distance.
func (f *finder) findSpans(q *question) {
	cell, h := Cell(q.x, q.y, q.z, f.cellsPerMetre), f.hash
	f.spans = f.spans[:0]
	inside := func(coordinate uint32) bool { return coordinate&cellMask-1 < cellMask-1 }
	if inside(cell) && inside(cell>>CellBits) && inside(cell>>(2*CellBits)) {
		corner := h.bucket(cell, q.instance) - 1 - h.y - h.z
		for z := range uint32(3) {
			for y := range uint32(3) {
				f.addBuckets((corner+y*h.y+z*h.z)&h.mask, 3)
			}
		}
		return
	}
	// Where the coordinates wrap, the rows are neither whole nor sure to be apart.
	var buckets [27]uint32
	for i := range uint32(len(buckets)) {
		x, y, z := (cell+i%3-1)&cellMask, (cell>>CellBits+i/3%3-1)&cellMask, (cell>>(2*CellBits)+i/9-1)&cellMask
		buckets[i] = h.bucket(x|y<<CellBits|z<<(2*CellBits), q.instance)
		if !slices.Contains(buckets[:i], buckets[i]) {
			f.addBuckets(buckets[i], 1)
		}
	}
}

func (f *finder) addBuckets(first, count uint32) {
	end, size := first+count, f.hash.mask+1
	if end > size {
		f.spans, end = append(f.spans, span{0, f.starts[end-size]}), size
	}
	f.spans = append(f.spans, span{f.starts[first], f.starts[end]})
}

// within lists the particles of the spans that lie in the ball.
func (f *finder) within(b *ball) []uint32 {
	room := vectorLanes
	for _, s := range f.spans {
		room += int(s.to - s.from)
	}
	f.hits = resized(f.hits, room)
	if useVector {
		return f.hits[:withinVector(b, &f.x[0], &f.y[0], &f.z[0], &f.spans[0], len(f.spans), &f.hits[0])]
	}
	hits := f.hits[:0]
	for _, s := range f.spans {
		for i := s.from; i < s.to; i++ {
			if squared(f.x[i]-b.x, f.y[i]-b.y, f.z[i]-b.z) <= b.radiusSquared {
				hits = append(hits, i)
			}
		}
	}
	return hits
}

// The conversions here and below keep the compiler from fusing a product with a sum.
func squared(x, y, z float32) float32 { return float32(x*x) + float32(y*y) + float32(z*z) }

func floatOf(bits uint32) float32 { return math.Float32frombits(bits) }

// wide is a sum of up to 65,536 terms of 31 bits.
type wide struct{ high, low int32 }

func (w *wide) add(term int32) { w.high, w.low = w.high+term>>15, w.low+term&32767 }

func (w wide) over(scale float32) float32 {
	return (float32(float32(w.high)*32768) + float32(w.low)) / scale
}

// sum follows the package comment.
func (f *finder) sum(q *question, hits []uint32, answer *[Results]float32) {
	var (
		offset, velocity            [3]wide
		push, nearPush              [3]int32
		count, density, nearDensity int32
		nearest                     uint32
		least                       float32
	)
	for _, i := range hits {
		m := &f.members[i]
		if m.instance != q.instance || m.id == q.id && q.own {
			continue
		}
		d := [3]float32{f.x[i] - q.x, f.y[i] - q.y, f.z[i] - q.z}
		dd := squared(d[0], d[1], d[2])
		if far := max(dd, Tiny); count == 0 || far < least || far == least && m.id < f.members[nearest].id {
			nearest, least = i, far
		}
		qq := max(dd*q.inverseRadius*q.inverseRadius, Tiny)
		y := floatOf(RootGuess - math.Float32bits(qq)>>1)
		y *= 1.5 - float32(0.5*qq*y*y)
		w := max(1-float32(qq*y), 0)
		a := w * WeightScale
		b := a * w
		count, density, nearDensity = count+1, density+int32(b), nearDensity+int32(b*w)
		for axis := range 3 {
			u := d[axis] * q.inverseRadius
			offset[axis].add(int32(u * OffsetScale))
			velocity[axis].add(m.fixed[axis])
			push[axis] -= int32(u * y * a)
			nearPush[axis] -= int32(u * y * b)
		}
	}
	if count == 0 {
		return
	}
	answer[Count], answer[Density], answer[NearDensity] = float32(count), float32(density)/WeightScale, float32(nearDensity)/WeightScale
	answer[Nearest], answer[Nearest+1], answer[Nearest+2] = f.x[nearest], f.y[nearest], f.z[nearest]
	for axis := range 3 {
		answer[Offset+axis], answer[Velocity+axis] = offset[axis].over(OffsetScale), velocity[axis].over(VelocityScale)
		answer[Push+axis], answer[NearPush+axis] = float32(push[axis])/WeightScale, float32(nearPush[axis])/WeightScale
		answer[NearestVelocity+axis] = f.members[nearest].velocity[axis]
	}
}
