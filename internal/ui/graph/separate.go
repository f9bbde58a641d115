package graph

import (
	"cmp"
	"slices"

	"mote/internal/ui/geom"
)

// settle keeps some of a model's boxes apart, and lengthens the frames that they stick out of. The document is not changed,
// so whatever a growing node has pushed aside goes back when that shrinks.
func (m *Model) settle(boxes []*Box) {
	if len(m.Frames) > 0 {
		tree := newNesting(m.Frames, m.outerFrame)
		for _, box := range boxes {
			tree.put(&block{box: box, was: box.header()}, m.frameOf(box))
		}
		tree[nil].settle()
	}
	separate(boxes) // those of frames that overlap may still cover each other
}

func (b *block) settle() {
	for _, part := range b.parts {
		part.settle()
	}
	pushDown(b.parts)
	for _, part := range b.parts {
		if bottom := part.rect().Max.Y; b.frame != nil && bottom > b.frame.Rect.Max.Y {
			b.frame.Rect.Max.Y = bottom + framePadding
		}
	}
}

// separate moves each box down until it is clear of those above it.
func separate(boxes []*Box) {
	blocks := make([]*block, len(boxes))
	for i, box := range boxes {
		blocks[i] = &block{box: box, was: box.Rect}
	}
	pushDown(blocks)
}

// pushDown moves each block down until it is clear of those that were above it.
func pushDown(blocks []*block) {
	type placed struct {
		*block
		room geom.Rect
	}
	settled := make([]placed, 0, len(blocks)) // from top to bottom, so that one pass finds room
	byOldTop := func(a, b *block) int { return cmp.Compare(a.was.Min.Y, b.was.Min.Y) }
	for _, b := range slices.SortedStableFunc(slices.Values(blocks), byOldTop) {
		room := b.rect()
		for i := range settled {
			if other := &settled[i]; room.Overlaps(other.room) && b.avoids(other.block) {
				room = geom.Sized(geom.Pt(room.Min.X, other.room.Max.Y+rowGap), room.Width(), room.Height())
			}
		}
		if room != b.rect() {
			b.shift(room.Min.Sub(b.rect().Min))
		}
		at, _ := slices.BinarySearchFunc(settled, room.Min.Y, func(p placed, top float32) int { return cmp.Compare(p.room.Min.Y, top) })
		settled = slices.Insert(settled, at, placed{b, room})
	}
}
