package graph

import (
	"cmp"
	"slices"

	"mote/internal/effect"
	"mote/internal/ui/geom"
)

// keepFramed completes an edit that moves or adds nodes for the artist. Every node stays in its frame, and those that arrive
// join home, which may be nil. Frames grow to hold them, and push their neighbours away from a point.
func (c *Canvas) keepFramed(edit effect.Edit, arriving []string, home *Frame, from geom.Point) effect.Edit {
	edit = effect.Together(edit.Label, c.pin(), edit)
	doc := edit.Apply(c.history.Document())
	before, after := c.Model(), c.shape(doc)
	if len(after.Frames) == 0 {
		return edit
	}
	byIndex, old := make([]*Frame, len(after.Frames)), len(before.Frames)
	brought := &Model{} // the frames that the edit adds
	for _, f := range after.Frames {
		byIndex[f.Index] = f
		if f.Index >= old {
			brought.Frames = append(brought.Frames, f)
		}
	}
	if home != nil {
		home = byIndex[home.Index]
	}
	kept := &Model{Frames: slices.DeleteFunc(slices.Clone(after.Frames), func(f *Frame) bool { return f.Index >= old })}
	tree := newNesting(after.Frames, func(f *Frame) *Frame {
		if f.Index < old {
			return kept.outerFrame(f)
		}
		return cmp.Or(brought.outerFrame(f), home)
	})
	for _, f := range brought.Frames {
		tree[f].fresh = true
	}
	for _, box := range after.Boxes {
		if was := before.Box(box.ID); was != nil && !slices.Contains(arriving, box.ID) {
			tree.put(&block{box: box, was: was.Rect}, kept.frameOf(was))
		} else {
			tree.put(&block{box: box, was: box.Rect, fresh: true}, cmp.Or(brought.frameOf(box), home))
		}
	}
	tree[nil].makeRoom(from)
	return effect.Together(edit.Label, edit, after.written(doc))
}

// makeRoom fits each frame to what has moved in it, from the inside out, and pushes aside what it then covers.
func (b *block) makeRoom(from geom.Point) {
	if len(b.parts) == 0 {
		return
	}
	for _, part := range b.parts {
		part.makeRoom(from)
	}
	pushSideways(b.parts, from.X, 1)
	pushSideways(b.parts, from.X, -1)
	pushDown(b.parts)
	if b.frame == nil {
		return
	}
	by := b.parts[0].rect().Min.Sub(b.parts[0].was.Min)
	if !slices.ContainsFunc(b.parts, func(p *block) bool { return p.fresh || p.rect() != shifted(p.was, by) }) {
		b.frame.Rect = shifted(b.frame.Rect, by) // it goes along with all its nodes
		return
	}
	for _, part := range b.parts {
		if part.fresh || part.rect() != part.was {
			b.frame.Rect = b.frame.Rect.Union(frameAround(part.rect()))
		}
	}
}

// pushSideways keeps frames and their neighbours side by side. It moves only what lay beyond a line, and only further from it:
// to the right if way is 1, and to the left if it is -1.
func pushSideways(blocks []*block, line, way float32) {
	near := func(r geom.Rect) float32 { return min(r.Min.X*way, r.Max.X*way) }
	far := func(r geom.Rect) float32 { return max(r.Min.X*way, r.Max.X*way) }
	level := func(a, b geom.Rect) bool { return a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y }
	inOrder := slices.SortedStableFunc(slices.Values(blocks), func(a, b *block) int { return cmp.Compare(near(a.was), near(b.was)) })
	for i, b := range inOrder {
		if b.fresh || near(b.was) < line*way {
			continue
		}
		for _, other := range inOrder[:i] {
			beside := (b.frame != nil || other.frame != nil) && far(other.was) <= near(b.was) && level(other.was, b.was)
			if overlap := far(other.rect()) - near(b.rect()); beside && overlap > 0 {
				b.shift(geom.Pt((overlap+rowGap)*way, 0))
			}
		}
	}
}

// written returns the edit that puts a document's nodes and frames where the model has them.
func (m *Model) written(doc *effect.Document) effect.Edit {
	corners := map[string]geom.Point{}
	for _, box := range m.Boxes {
		if at := doc.Nodes[box.ID].At; at == nil || geom.Pt(float32(at[0]), float32(at[1])) != box.Rect.Min {
			corners[box.ID] = box.Rect.Min
		}
	}
	return effect.Together("", moveTo(corners), effect.SetFrames("", m.writtenFrames(doc)))
}

// writtenFrames returns a copy of a document's frames, each as the model has it.
func (m *Model) writtenFrames(doc *effect.Document) []effect.Frame {
	frames := slices.Clone(doc.Frames)
	for _, f := range m.Frames {
		if f.Rect != rectOf(frames[f.Index]) {
			placeFrame(&frames[f.Index], f.Rect)
		}
	}
	return frames
}

// obstacles returns what a node must keep clear of as it joins a frame, or the open canvas if that is nil.
// Whatever is outside the frame will be pushed aside.
func (m *Model) obstacles(home *Frame, arrives func(id string) bool) (rects []geom.Rect) {
	for _, box := range m.Boxes {
		if !arrives(box.ID) && (home == nil || home.holds(box)) {
			rects = append(rects, box.Rect)
		}
	}
	for _, f := range m.Frames {
		if home == nil || f.Index != home.Index && home.encloses(f) {
			rects = append(rects, f.Rect)
		}
	}
	return rects
}
