package triangles

import (
	"math"
	"math/bits"
	"slices"

	"mote/internal/look"
	"mote/internal/sorting"
)

// none stands for a record's index where there is no record.
const none = -1

// joint has the records that one is joined to, along each axis of a grid. A strand uses only the first.
type joint struct{ next, before [3]int32 }

// network knows which records are joined to which, as strands and as grids, and the curves that run through them.
type network struct {
	*drawing
	table  sorting.LinkTable
	linked []int32 // the records that join others
	joints []joint // by record, but set only for those
	rings  []ring  // likewise, for tubes
}

// join finds the neighbours of the records that have any. It then bounds each by what it draws, so that it can be culled.
func (n *network) join(c *look.Content) {
	n.table.Fill(c, 1<<bits.Len(uint(2*len(n.linked)))-1)
	n.joints = slices.Grow(n.joints[:0], len(n.records))[:len(n.records)]
	for _, i := range n.linked {
		n.joints[i] = joint{[3]int32{none, none, none}, [3]int32{none, none, none}}
	}
	for _, i := range n.linked {
		if n.materialOf(&n.records[i]).Kind == look.Faces {
			n.joinGrid(i)
		} else {
			n.connect(i, n.nextOnStrand(&n.records[i]), 0)
		}
	}
	n.turnRings()
	for _, i := range n.linked {
		if r := &n.records[i]; n.materialOf(r).Kind == look.Faces {
			r.Radius = n.reachOfFaces(i)
		} else {
			r.Radius = n.reachOfLink(r, n.joints[i].next[0])
		}
		if r := &n.records[i]; r.Radius > 0 && n.materialOf(r).Shader.Deforms() {
			r.Radius = look.Unbounded
		}
	}
}

func (n *network) connect(from, to int32, axis int) {
	if to != none {
		n.joints[from].next[axis], n.joints[to].before[axis] = to, from
	}
}

// shapeWord is one that holds an integer.
func shapeWord(r *look.Record, word int) uint32 { return math.Float32bits(r.Shape[word]) }

// neighbour is the record of the same layer whose id is so much higher.
func (n *network) neighbour(r *look.Record, ahead uint64) int32 {
	id := uint64(r.ID[1])<<32 + uint64(r.ID[0]) + ahead
	return int32(n.table.Find(n.records, [2]uint32{uint32(id), uint32(id >> 32)}, r.Style.Layer()))
}

func distance(a, b *look.Record) float32 { return vecOf(a.Position).sub(vecOf(b.Position)).length() }
