package graph

import (
	"slices"
	"strconv"

	"mote/internal/effect"
	"mote/internal/ui/geom"
)

// Arrange lays out every node afresh. A frame moves as one block, with all that it holds.
func (c *Canvas) Arrange() {
	m := c.Model()
	blocks, ofBox, ofFrame := m.blocks()
	places := blocks.arrange(func(string) bool { return true })
	shift := func(block *Box) geom.Point { return places[block.ID].Sub(block.Rect.Min) }
	corners, rects := map[string]geom.Point{}, map[int]geom.Rect{}
	for _, box := range m.Boxes {
		corners[box.ID] = box.Rect.Min.Add(shift(ofBox[box.ID]))
	}
	for _, f := range m.Frames {
		rects[f.Index] = shifted(f.Rect, shift(ofFrame[f]))
	}
	c.history.Do(effect.Together("Arrange", moveTo(corners), c.placeFrames(rects)))
	c.View.ShowAll(c.Model())
}

// blocks returns the graph with one box in place of each outermost frame, and the block of every box and frame.
func (m *Model) blocks() (blocks *Model, ofBox map[string]*Box, ofFrame map[*Frame]*Box) {
	blocks, ofBox, ofFrame = &Model{byID: map[string]*Box{}}, map[string]*Box{}, map[*Frame]*Box{}
	add := func(rect geom.Rect) *Box {
		block := &Box{ID: strconv.Itoa(len(blocks.Boxes)), Rect: rect}
		blocks.Boxes, blocks.byID[block.ID] = append(blocks.Boxes, block), block
		return block
	}
	for i, f := range m.Frames {
		if outer := slices.IndexFunc(m.Frames[:i], func(o *Frame) bool { return o.encloses(f) }); outer >= 0 {
			ofFrame[f] = ofFrame[m.Frames[outer]]
		} else {
			ofFrame[f] = add(f.Rect)
		}
	}
	for _, box := range m.Boxes {
		if i := slices.IndexFunc(m.Frames, func(f *Frame) bool { return f.holds(box) }); i >= 0 {
			block := ofFrame[m.Frames[i]]
			block.Rect, ofBox[box.ID] = block.Rect.Union(box.Rect), block
		} else {
			ofBox[box.ID] = add(box.Rect)
		}
	}
	between := func(wires []Wire) (kept []Wire) {
		for _, wire := range wires {
			wire.From.Node, wire.To.Node = ofBox[wire.From.Node].ID, ofBox[wire.To.Node].ID
			if wire.From.Node != wire.To.Node {
				kept = append(kept, wire)
			}
		}
		return kept
	}
	blocks.Wires, blocks.Births = between(m.Wires), between(m.Births)
	return blocks, ofBox, ofFrame
}
