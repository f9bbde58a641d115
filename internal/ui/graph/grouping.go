package graph

import (
	"maps"
	"slices"

	"mote/internal/effect"
	"mote/internal/ui/geom"
)

// Grouped completes an edit that moves nodes into a new group, so that it leaves no frame empty. A frame that held just
// those nodes closes round the group's node, and one that held only some of them goes into the group.
func (c *Canvas) Grouped(edit effect.Edit, name string) effect.Edit {
	before, doc := c.Model(), edit.Apply(c.Pinned())
	group := *doc.Groups[name]
	stays := func(b *Box) bool { return group.Nodes[b.ID] == nil }
	frames, inside := slices.Clone(doc.Frames), map[int]bool{}
	fitted := c.shape(doc).Box(name).Rect
	for _, f := range slices.Backward(before.Frames) {
		held := before.Within(f)
		switch {
		case len(held) == 0 || slices.ContainsFunc(held, stays):
		case len(held) == len(group.Nodes):
			fitted = frameAround(fitted)
			placeFrame(&frames[f.Index], fitted)
		default:
			inside[f.Index] = true
		}
	}
	doc.Frames = nil
	for i, frame := range frames {
		if inside[i] {
			group.Frames = append(group.Frames, frame)
		} else {
			doc.Frames = append(doc.Frames, frame)
		}
	}
	doc.Groups = maps.Clone(doc.Groups)
	doc.Groups[name] = &group
	return effect.ReplaceGraphs(edit.Label, doc)
}

// Ungrouped completes an edit that replaces a group's node with other nodes, so that they are in the frame that it was in.
func (c *Canvas) Ungrouped(edit effect.Edit, id string, added []string) effect.Edit {
	m := c.Model()
	replaced, doc := m.Box(id), edit.Apply(c.history.Document())
	// Nodes that the group did not place are laid out to end where its node stood.
	unplaced := func(other string) bool { return doc.Nodes[other].At == nil }
	corners := c.newModel(doc, unplaced).arrange(unplaced)
	var topRight geom.Point
	for i, corner := range slices.Collect(maps.Values(corners)) {
		if i == 0 {
			topRight = corner
		}
		topRight = geom.Pt(max(topRight.X, corner.X), min(topRight.Y, corner.Y))
	}
	for other, corner := range corners {
		corners[other] = corner.Add(replaced.Rect.Min.Sub(topRight))
	}
	return c.keepFramed(effect.Together(edit.Label, edit, moveTo(corners)), added, m.frameOf(replaced), replaced.Rect.Center())
}
