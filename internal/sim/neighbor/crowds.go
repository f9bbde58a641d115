package neighbor

import (
	"math"
	"math/bits"
)

// crowds has a tree of boxes for each crowded cell, in which the nearest is found among all of the cell's particles.
type crowds struct {
	roots  map[uint64]uint32 // by Index.cellAt
	points []point
	boxes  []box
}

// point is a particle of a crowded cell.
type point struct {
	position, velocity [3]float32
	spot               [3]uint32
	id                 uint64
}

// box fits tightly round some points. Unless they share one spot, its first half follows it in the list.
type box struct {
	low, high  [3]float32
	secondHalf uint32 // or 0
	offered    span   // the points of a spot
}

// bytesInCrowd is what a point and its two boxes take, with room to grow.
const bytesInCrowd = 160

// spotOf returns where a coordinate lies within its cell.
func spotOf(coordinate, cellsPerMetre float32) uint32 {
	cells := bounded(float32(coordinate*cellsPerMetre), Furthest)
	return min(uint32((cells-float32(math.Floor(float64(cells))))*(1<<SpotBits)), 1<<SpotBits-1)
}

func (c *crowds) reset() {
	clear(c.roots)
	c.points, c.boxes = c.points[:0], c.boxes[:0]
}

// add makes the tree of one cell. It leaves out particles that are nowhere, which would spoil the boxes.
func (c *crowds) add(x *Index, cell uint64, places []Place) {
	first := len(c.points)
	for _, place := range places {
		block, lane := place.Split()
		b := &x.blocks[block]
		p, finite := point{id: uint64(b.IDHigh[lane])<<32 | uint64(b.IDLow[lane])}, true
		for axis := range 3 {
			at := floatOf(b.Position[axis][lane])
			p.position[axis], p.velocity[axis], p.spot[axis] = at, floatOf(b.Velocity[axis][lane]), spotOf(at, x.cellsPerMetre)
			finite = finite && math.Abs(float64(at)) <= math.MaxFloat32
		}
		if finite {
			c.points = append(c.points, p)
		}
	}
	if len(c.points) > first {
		c.roots[cell] = c.split(first, len(c.points))
	}
}

// split makes the box of some points, and returns its place. It halves them by the highest bit in which their spots differ.
func (c *crowds) split(from, to int) uint32 {
	points, at := c.points[from:to], uint32(len(c.boxes))
	var differing [3]uint32
	for i := range points {
		for axis := range differing {
			differing[axis] |= points[i].spot[axis] ^ points[0].spot[axis]
		}
	}
	widest := max(differing[0], differing[1], differing[2])
	if widest == 0 {
		c.boxes = append(c.boxes, c.boxOfSpot(from, to))
		return at
	}
	axis, bit, lower := 0, uint32(1)<<(bits.Len32(widest)-1), 0
	for differing[axis] != widest {
		axis++
	}
	for i := range points {
		if points[i].spot[axis]&bit == 0 {
			points[i], points[lower] = points[lower], points[i]
			lower++
		}
	}
	c.boxes = append(c.boxes, box{})
	first, second := c.split(from, from+lower), c.split(from+lower, to)
	c.boxes[at] = c.boxes[first]
	c.boxes[at].include(&c.boxes[second].low, &c.boxes[second].high)
	c.boxes[at].secondHalf = second
	return at
}

// boxOfSpot moves the two points with the least ids to the front, and offers those.
func (c *crowds) boxOfSpot(from, to int) box {
	end := min(from+2, to)
	for i := from; i < end; i++ {
		for j := i + 1; j < to; j++ {
			if c.points[j].id < c.points[i].id {
				c.points[i], c.points[j] = c.points[j], c.points[i]
			}
		}
	}
	b := box{low: c.points[from].position, high: c.points[from].position, offered: span{uint32(from), uint32(end)}}
	b.include(&c.points[end-1].position, &c.points[end-1].position)
	return b
}

func (b *box) include(low, high *[3]float32) {
	for axis := range 3 {
		b.low[axis], b.high[axis] = min(b.low[axis], low[axis]), max(b.high[axis], high[axis])
	}
}

// gap is the squared distance to the box. It is rounded as a point's is, so no point inside has less.
func (b *box) gap(to *ball) float32 {
	along := func(axis int, at float32) float32 {
		switch {
		case at < b.low[axis]:
			return b.low[axis] - at
		case at <= b.high[axis]:
			return 0
		}
		return at - b.high[axis]
	}
	return squared(along(0, to.x), along(1, to.y), along(2, to.z))
}

// closest is the nearest so far.
type closest struct {
	point
	found bool
	far   float32 // its max(dd, Tiny), or the squared radius until one is found
}

// improve searches the crowded ones of the 27 cells around the asker.
func (c *crowds) improve(best *closest, q *question, cell uint32) {
	for i := range uint32(27) {
		root, crowded := c.roots[uint64(q.instance)<<32|uint64(cellAround(cell, i))]
		if crowded {
			c.walk(best, q, root, c.boxes[root].gap(&q.ball))
		}
	}
}

func (c *crowds) walk(best *closest, q *question, at uint32, gap float32) {
	if !(gap <= best.far) {
		return
	}
	b := &c.boxes[at]
	if b.secondHalf == 0 {
		for i := b.offered.from; i < b.offered.to; i++ {
			best.meet(&c.points[i], q)
		}
		return
	}
	near, far := at+1, b.secondHalf
	nearGap, farGap := c.boxes[near].gap(&q.ball), c.boxes[far].gap(&q.ball)
	if farGap < nearGap {
		near, far, nearGap, farGap = far, near, farGap, nearGap
	}
	c.walk(best, q, near, nearGap)
	c.walk(best, q, far, farGap)
}

func (best *closest) meet(p *point, q *question) {
	far := max(squared(p.position[0]-q.x, p.position[1]-q.y, p.position[2]-q.z), Tiny)
	nearer := far < best.far || far == best.far && (!best.found || p.id < best.id)
	if nearer && (!q.own || p.id != q.id) {
		*best = closest{*p, true, far}
	}
}
