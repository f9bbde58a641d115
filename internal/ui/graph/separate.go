package graph

import (
	"cmp"
	"slices"

	"mote/internal/ui/geom"
)

// separate moves each box down until it is clear of those above it. The document is not changed,
// so a box that a growing neighbour has pushed aside goes back when that shrinks.
func separate(boxes []*Box) {
	byTop := func(a, b *Box) int { return cmp.Compare(a.Rect.Min.Y, b.Rect.Min.Y) }
	settled := make([]*Box, 0, len(boxes)) // from top to bottom, so that one pass finds room
	for _, box := range slices.SortedStableFunc(slices.Values(boxes), byTop) {
		room := box.Rect
		for _, other := range settled {
			if room.Overlaps(other.Rect) {
				room = geom.Sized(geom.Pt(room.Min.X, other.Rect.Max.Y+rowGap), room.Width(), room.Height())
			}
		}
		box.lower(room.Min.Y - box.Rect.Min.Y)
		at, _ := slices.BinarySearchFunc(settled, box, byTop)
		settled = slices.Insert(settled, at, box)
	}
}

func (b *Box) lower(by float32) {
	lower := func(r *geom.Rect) { r.Min.Y, r.Max.Y = r.Min.Y+by, r.Max.Y+by }
	lower(&b.Rect)
	if b.Footer != (geom.Rect{}) {
		lower(&b.Footer)
	}
	if b.Preview != (geom.Rect{}) {
		lower(&b.Preview)
	}
	for i := range b.Rows {
		lower(&b.Rows[i].Rect)
		b.Rows[i].Socket.At.Y += by
	}
	for i := range b.Outputs {
		b.Outputs[i].At.Y += by
	}
}
