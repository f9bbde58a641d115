package graph

import (
	"cmp"
	"slices"

	"mote/internal/effect"
	"mote/internal/ui/geom"
)

// AddInFreeSpace makes an edit that adds nodes, and selects them. They go, as one block, to the nearest place where they
// cover no other node, so that none is pushed aside. If they are put in a frame, that grows to hold them.
func (c *Canvas) AddInFreeSpace(label string, edit effect.Edit, ids []string) {
	arrives := map[string]bool{}
	for _, id := range ids {
		arrives[id] = true
	}
	after := c.newModel(edit.Apply(c.history.Document()), func(id string) bool { return arrives[id] })
	arriving := slices.DeleteFunc(slices.Clone(after.Boxes), func(b *Box) bool { return !arrives[b.ID] })
	separate(arriving)
	block, found := Bounds(arriving)
	home := c.Model().frameAt(block.Min)
	taken := after.obstacles(home, func(id string) bool { return arrives[id] })
	for i, r := range taken {
		taken[i] = r.Inset(-columnGap/2, -rowGap)
	}
	by, corners := moveClear(block, taken), map[string]geom.Point{}
	for _, box := range arriving {
		corners[box.ID] = box.Rect.Min.Add(by)
	}
	c.history.Do(c.keepFramed(effect.Together(label, edit, moveTo(corners)), ids, home, block.Min))
	c.Select(ids...)
	if found {
		c.View.Reveal(&Box{Rect: shifted(block, by)})
	}
}

// moveClear returns the shortest move that takes a block clear of some rectangles.
func moveClear(block geom.Rect, taken []geom.Rect) geom.Point {
	slices.SortFunc(taken, func(a, b geom.Rect) int { return cmp.Compare(a.Min.Y, b.Min.Y) })
	// The best place is straight above or below, or else against the side of a rectangle.
	sideways := []float32{0}
	for _, r := range taken {
		sideways = append(sideways, r.Max.X-block.Min.X, r.Min.X-block.Max.X)
	}
	var best geom.Point
	for i, x := range sideways {
		by := geom.Pt(x, moveClearVertically(shifted(block, geom.Pt(x, 0)), taken))
		if i == 0 || by.Distance(geom.Point{}) < best.Distance(geom.Point{}) {
			best = by
		}
	}
	return best
}

// moveClearVertically is moveClear for a move up or down alone, among rectangles sorted by their tops.
func moveClearVertically(block geom.Rect, taken []geom.Rect) float32 {
	var up, down float32 // the ends of a run of moves that are all blocked
	started := false
	for _, r := range taken {
		from, to := r.Min.Y-block.Max.Y, r.Max.Y-block.Min.Y
		switch {
		case r.Max.X <= block.Min.X || r.Min.X >= block.Max.X:
		case started && from < down:
			down = max(down, to)
		case from < 0:
			up, down, started = from, to, true
		}
	}
	switch {
	case down <= 0:
		return 0
	case -up < down:
		return up
	}
	return down
}
