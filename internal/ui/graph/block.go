package graph

import (
	"slices"

	"mote/internal/ui/geom"
)

// block is a box, or a frame with all that it holds, or with neither the whole canvas.
type block struct {
	box   *Box
	frame *Frame
	parts []*block
	was   geom.Rect // before it moved or grew
	fresh bool      // it has just arrived, so it has no claim to its place
}

// nesting is the tree of a model's frames and boxes. A nil frame is the canvas.
type nesting map[*Frame]*block

// newNesting returns a tree of a model's frames, as yet with no boxes. outer gives the frame around each.
func newNesting(frames []*Frame, outer func(*Frame) *Frame) nesting {
	n := nesting{nil: {}}
	for _, f := range frames {
		n[f] = &block{frame: f, was: f.Rect}
	}
	for _, f := range frames {
		n.put(n[f], outer(f))
	}
	return n
}

func (n nesting) put(b *block, into *Frame) { n[into].parts = append(n[into].parts, b) }

// frameAt returns the smallest frame around a point, or nil.
func (m *Model) frameAt(p geom.Point) *Frame {
	return m.smallestFrame(func(f *Frame) bool { return f.Rect.Contains(p) })
}

// frameOf returns the smallest frame that holds all of some boxes, or nil.
func (m *Model) frameOf(boxes ...*Box) *Frame {
	return m.smallestFrame(func(f *Frame) bool {
		return !slices.ContainsFunc(boxes, func(b *Box) bool { return !f.holds(b) })
	})
}

// outerFrame returns the smallest frame that is around and behind another, or nil.
func (m *Model) outerFrame(inner *Frame) *Frame {
	behind := Model{Frames: m.Frames[:slices.Index(m.Frames, inner)]}
	return behind.smallestFrame(func(f *Frame) bool { return f.encloses(inner) })
}

func (m *Model) smallestFrame(fits func(*Frame) bool) *Frame {
	for _, f := range slices.Backward(m.Frames) {
		if fits(f) {
			return f
		}
	}
	return nil
}

func (b *block) rect() geom.Rect {
	if b.box != nil {
		return b.box.Rect
	}
	return b.frame.Rect
}

func (b *block) shift(by geom.Point) {
	if b.box != nil {
		b.box.shift(by)
		return
	}
	b.frame.Rect = shifted(b.frame.Rect, by)
	for _, part := range b.parts {
		part.shift(by)
	}
}

// avoids reports whether two blocks must be kept apart. What the artist has laid over a frame stays there.
func (b *block) avoids(other *block) bool {
	return b.box != nil && other.box != nil || b.fresh || other.fresh || !b.was.Overlaps(other.was)
}

func (b *Box) shift(by geom.Point) {
	b.Rect = shifted(b.Rect, by)
	if b.Footer != (geom.Rect{}) {
		b.Footer = shifted(b.Footer, by)
	}
	if b.Preview != (geom.Rect{}) {
		b.Preview = shifted(b.Preview, by)
	}
	for i := range b.Rows {
		b.Rows[i].Rect, b.Rows[i].Socket.At = shifted(b.Rows[i].Rect, by), b.Rows[i].Socket.At.Add(by)
	}
	for i := range b.Outputs {
		b.Outputs[i].At = b.Outputs[i].At.Add(by)
	}
}

func (b *Box) header() geom.Rect { return geom.Sized(b.Rect.Min, b.Rect.Width(), HeaderHeight) }
