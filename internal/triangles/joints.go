package triangles

import (
	"math"
	"slices"

	"mote/internal/look"
)

// none stands for a record's index where there is no record.
const none = -1

// joint has the records that one is joined to, along each axis of a grid. A strand uses only the first.
type joint struct{ next, before [3]int32 }

// join finds the neighbours of the records that have any. It then bounds each by what it draws, so that it can be culled.
func (b *Builder) join() {
	b.joints = slices.Grow(b.joints[:0], len(b.records))[:len(b.records)]
	for _, i := range b.linked {
		b.joints[i] = joint{[3]int32{none, none, none}, [3]int32{none, none, none}}
	}
	for _, i := range b.linked {
		if b.materialOf(&b.records[i]).Kind == look.Faces {
			b.joinGrid(i)
		} else {
			b.connect(i, b.nextOnStrand(&b.records[i]), 0)
		}
	}
	b.turnRings()
	for _, i := range b.linked {
		if r := &b.records[i]; b.materialOf(r).Kind == look.Faces {
			r.Radius = b.reachOfFaces(i)
		} else {
			r.Radius = b.reachOfLink(r, b.joints[i].next[0])
		}
		if r := &b.records[i]; r.Radius > 0 && b.materialOf(r).Shader.Deforms() {
			r.Radius = look.Unbounded
		}
	}
}

func (b *Builder) connect(from, to int32, axis int) {
	if to != none {
		b.joints[from].next[axis], b.joints[to].before[axis] = to, from
	}
}

// shapeWord is one that holds an integer.
func shapeWord(r *look.Record, word int) uint32 { return math.Float32bits(r.Shape[word]) }

// neighbour is the record of the same layer whose id is so much higher.
func (b *Builder) neighbour(r *look.Record, ahead uint64) int32 {
	id := uint64(r.ID[1])<<32 + uint64(r.ID[0]) + ahead
	return int32(b.table.Find(b.records, [2]uint32{uint32(id), uint32(id >> 32)}, r.Style.Layer()))
}

func distance(a, b *look.Record) float32 { return vecOf(a.Position).sub(vecOf(b.Position)).length() }
