package neighbor

import (
	"math"
	"slices"
)

// A Search with Touching set finds the particles that a point of cloth is about to touch. Of its neighbours, it leaves out
// those of its own grid whose cell is at most one away on each axis. With d and dd as in the package comment, and each
// component of a velocity bounded to Fastest, it ranks the rest by
//
//	e    = d + (the neighbour's velocity - the asker's) * ArgAhead
//	rank = max(min(dd, (e.x*e.x + e.y*e.y) + e.z*e.z), Tiny)
//
// and then by id. Its results are d and the bounded velocity for each of the first Touches, and 0 where there are fewer.

// TouchName is that of a Search with Touching set.
const TouchName = "touching"

// The places of the arguments that follow those of every Search.
const (
	ArgVelocity = Args
	ArgAhead    = Args + 3 // in seconds
	ArgMember   = Args + 4 // the asker's place in its grid, whose ids follow each other
	ArgCounts   = Args + 5 // of that grid
	TouchArgs   = Args + 8
)

// Touches is enough for a point that lies in the hollow between four others.
const (
	Touches      = 4
	TouchResults = 6 // for each
)

// toucher is a finder for a Search with Touching set.
type toucher struct {
	*Search
	finder *finder
}

type touch struct {
	rank    float32
	id      uint64
	results [TouchResults]float32
}

// cloth is the grid that an asker belongs to.
type cloth struct {
	firstID     uint64
	across, up  uint32
	size        uint32
	askersPlace [3]uint32
}

func (c *cloth) cell(member uint32) [3]uint32 {
	return [3]uint32{member % c.across, member / c.across % c.up, member / c.across / c.up}
}

func (c *cloth) adjoins(id uint64) bool {
	if id-c.firstID >= uint64(c.size) {
		return false
	}
	cell, own := c.cell(uint32(id-c.firstID)), &c.askersPlace
	return max(cell[0]-own[0]+1, cell[1]-own[1]+1, cell[2]-own[2]+1) <= 2
}

// Call implements kernel.Intrinsic.
func (t toucher) Call(args, results [][]float32) {
	t.Search.Call(args, results)
	if len(t.finder.members) == 0 {
		return
	}
	for lane := range results[0] {
		var own [TouchArgs]float32
		for i := range own {
			own[i] = args[i][lane]
		}
		var q question
		t.finder.read(args, lane, &q)
		for i, found := range t.closest(&q, &own) {
			for j, result := range found.results {
				results[i*TouchResults+j][lane] = result
			}
		}
	}
}

func (t toucher) closest(q *question, args *[TouchArgs]float32) (best [Touches]touch) {
	whole := func(arg int) uint32 { return uint32(int32(args[arg])) }
	c := cloth{firstID: q.id - uint64(whole(ArgMember)), across: max(whole(ArgCounts), 1), up: max(whole(ArgCounts+1), 1)}
	c.size, c.askersPlace = c.across*c.up*max(whole(ArgCounts+2), 1), c.cell(whole(ArgMember))
	for i := range best {
		best[i].rank = float32(math.Inf(1))
	}
	f := t.finder
	f.findSpans(q)
	for _, s := range f.spans {
		for i := s.from; i < s.to; i++ {
			d, m := [3]float32{f.x[i] - q.x, f.y[i] - q.y, f.z[i] - q.z}, &f.members[i]
			dd := squared(d[0], d[1], d[2])
			if !(dd <= q.radiusSquared) || m.instance != q.instance || c.adjoins(m.id) {
				continue
			}
			next, e := touch{id: m.id}, d
			for axis, velocity := range f.velocities[i] {
				next.results[axis], next.results[3+axis] = d[axis], bounded(velocity, Fastest)
				e[axis] += float32((next.results[3+axis] - bounded(args[ArgVelocity+axis], Fastest)) * args[ArgAhead])
			}
			next.rank = max(min(dd, squared(e[0], e[1], e[2])), Tiny)
			at := slices.IndexFunc(best[:], func(b touch) bool {
				return next.rank < b.rank || next.rank == b.rank && next.id < b.id
			})
			if at >= 0 {
				copy(best[at+1:], best[at:])
				best[at] = next
			}
		}
	}
	return best
}
