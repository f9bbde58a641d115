package triangles

import (
	"math"

	"mote/internal/look"
)

// mostSkipped is how many particles in a row can die without cutting their strand.
const mostSkipped = 7

// nextOnStrand follows joins.glsl.
func (n *network) nextOnStrand(r *look.Record) int32 {
	flags, stride, tries := shapeWord(r, 3), uint64(shapeWord(r, 1)), uint64(mostSkipped+1)
	if flags&look.Tip != 0 {
		return none
	}
	if flags&look.Woven != 0 {
		tries = 1
	}
	for ahead := range tries {
		index := n.neighbour(r, (ahead+1)*stride)
		if index == none {
			continue
		}
		other := &n.records[index]
		if shapeWord(other, 2) != shapeWord(r, 2) {
			break
		}
		if flags&look.Cut != 0 || !n.withinReach(r, other) {
			return none
		}
		return index
	}
	return n.tipOf(r)
}

// tipOf is the tip of a record's trail, if the record is among the last before it.
func (n *network) tipOf(r *look.Record) int32 {
	place := shapeWord(r, 3) >> look.PlaceShift
	if place == 0 {
		return none
	}
	index := n.neighbour(r, uint64(1+shapeWord(r, 2))<<32-uint64(place-1))
	if index == none {
		return none
	}
	tip := &n.records[index]
	recent := shapeWord(tip, 3)>>look.PlaceShift-place < (mostSkipped+1)*shapeWord(r, 1)
	// A shorter link would have no direction but that of rounding.
	if recent && distance(r, tip) > 1e-3*r.Size && n.withinReach(r, tip) {
		return index
	}
	return none
}

func (n *network) withinReach(r, other *look.Record) bool {
	return distance(r, other) <= n.materialOf(r).Settings[look.Longest]
}

// reachOfLink is the radius about a record that holds its link, or 0 if it has none to draw.
func (n *network) reachOfLink(r *look.Record, next int32) float32 {
	if next == none || n.records[next].Position == r.Position && (!n.materialOf(r).HasAxis() || n.records[next].Aspect == r.Aspect) {
		return 0
	}
	return distance(r, &n.records[next]) + max(r.Size, n.records[next].Size)
}

// stretch is a part of a link that shows the texture once at most: its ends as shares of the link, and the u at each.
type stretch struct{ share, u [2]float32 }

// stretches cuts a link wherever its texture repeats, since a picture among others on a page cannot wrap round.
// The result is valid until the next call.
func (b *Builder) stretches(p *piece, fromU, toU float32) []stretch {
	const margin, mostRepeats = 1e-3, 32
	if p.whole {
		b.stretched = append(b.stretched[:0], stretch{[2]float32{0, 1}, [2]float32{fromU, toU}})
		return b.stretched
	}
	low, high := min(fromU, toU), max(fromU, toU)
	if low >= -margin && high <= 1+margin || !(high-low <= math.MaxFloat32) {
		b.stretched = append(b.stretched[:0], stretch{[2]float32{0, 1}, [2]float32{saturate(fromU), saturate(toU)}})
		return b.stretched
	}
	whole := float32(math.Floor(float64(low)))
	low, high = low-whole, min(high-whole, mostRepeats)
	b.stretched = b.stretched[:0]
	for start := float32(0); start == 0 || start < high; start++ {
		s := stretch{[2]float32{0, 1}, [2]float32{max(low-start, 0), min(high-start, 1)}}
		if high > 1 {
			s.share = [2]float32{(max(start, low) - low) / (high - low), (min(start+1, high) - low) / (high - low)}
		}
		if toU < fromU {
			s = stretch{[2]float32{1 - s.share[1], 1 - s.share[0]}, [2]float32{s.u[1], s.u[0]}}
		}
		b.stretched = append(b.stretched, s)
	}
	return b.stretched
}
