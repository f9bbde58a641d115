package instance

import "mote/internal/look"

// Strands join particles by their ids, which are the same in every instance. This spreads them far apart.
const idSpread = 0x9e3779b1

// claim is what an instance gives its records and takes from them. Each corner is followed by a spare word, to fill a vector.
type claim struct {
	low           [3]float32
	_             float32
	high          [3]float32
	_             float32
	firstMaterial uint32
}

// begin shrinks the bounds to the instance's origin.
func (c *claim) begin(in *Instance) {
	x, y, z := float32(in.from.Origin[0]), float32(in.from.Origin[1]), float32(in.from.Origin[2])
	c.low[0], c.low[1], c.low[2], c.high[0], c.high[1], c.high[2] = x, y, z, x, y, z
	c.firstMaterial = in.firstMaterial
}

func (c *claim) include(center *[3]float32, radius float32) {
	for axis, x := range center {
		if x-radius < c.low[axis] {
			c.low[axis] = x - radius
		}
		if x+radius > c.high[axis] {
			c.high[axis] = x + radius
		}
	}
}

// claimFirsts makes the first record of each span its instance's, and widens that instance's bounds to hold it.
// It leaves out of the bounds the records that are look.Unbounded, and reports whether there are any.
func claimFirsts(claims []claim, records []look.Record, span int, slots []uint32) (unbounded bool) {
	for i, slot := range slots {
		r, c := &records[i*span], &claims[slot]
		r.ID[1] += slot * idSpread
		if r.Style.Batch() != look.Blended {
			r.Style += look.Style(c.firstMaterial << 16)
		}
		r.Style += look.Style(c.firstMaterial)
		if r.Radius >= look.Unbounded {
			unbounded = true
		} else if r.Radius > 0 {
			c.include(&r.Position, r.Radius)
		}
	}
	return unbounded
}

// claimRest does what claimFirsts leaves.
func (l *looks) claimRest(records []look.Record, slots []uint32) {
	span, material := l.layer.Span(), &l.layer.Material
	for i, slot := range slots {
		r, c := &records[i*span], &l.claims[slot]
		for part := 1; part < span; part++ {
			records[i*span+part].ID, records[i*span+part].Style = r.ID, r.Style
		}
		switch {
		case !(r.Radius >= look.Unbounded):
		case material.Kind == look.Faces:
			c.include(&r.Position, 0)
		case material.Kind.Linked():
			c.include(&r.Position, r.Size)
		default:
			c.include(&r.Position, float32(material.DisplacedRadius(r)))
		}
	}
}
