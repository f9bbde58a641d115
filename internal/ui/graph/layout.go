package graph

import (
	"slices"

	"mote/internal/ui/geom"
)

const (
	columnGap = 64
	rowGap    = 16
)

// arrange returns corners for some boxes, so that wires run left to right and no two overlap.
// They go below the boxes that stay where they are.
func (m *Model) arrange(moves func(id string) bool) map[string]geom.Point {
	m = m.forArranging()
	var origin geom.Point
	if fixed, ok := Bounds(slices.DeleteFunc(slices.Clone(m.Boxes), func(b *Box) bool { return moves(b.ID) })); ok {
		origin = geom.Pt(fixed.Min.X, fixed.Max.Y+2*rowGap)
	}
	consumers := map[string][]Wire{}
	for _, wire := range m.Wires {
		consumers[wire.From.Node] = append(consumers[wire.From.Node], wire)
	}
	columns := m.columns(moves)
	var right float32
	widths := make([]float32, len(columns))
	for depth, column := range columns {
		for _, box := range column {
			widths[depth] = max(widths[depth], box.Rect.Width())
		}
		right += widths[depth] + columnGap
	}
	places, top := map[string]geom.Point{}, float32(0)
	for depth, column := range columns {
		// Each box would like its middle level with the first socket that it feeds.
		wanted := make([]float32, len(column))
		for i, box := range column {
			for _, wire := range consumers[box.ID] {
				if corner, placed := places[wire.To.Node]; placed {
					wanted[i] = corner.Y + wire.To.At.Y - m.byID[wire.To.Node].Rect.Min.Y - box.Rect.Height()/2
					break
				}
			}
		}
		right -= widths[depth] + columnGap
		for i, y := range stack(column, wanted) {
			places[column[i].ID], top = geom.Pt(right+widths[depth]-column[i].Rect.Width(), y), min(top, y)
		}
	}
	for id, corner := range places {
		places[id] = corner.Add(origin).Shift(0, -top).Round()
	}
	return places
}

// columns sorts boxes by their longest path to a node that feeds nothing. Within a column they are in the
// order of the sockets that they feed, so that wires do not cross.
func (m *Model) columns(moves func(id string) bool) [][]*Box {
	sources, feedsAnother := m.sources(), map[string]bool{}
	for _, wire := range m.Wires {
		feedsAnother[wire.From.Node] = feedsAnother[wire.From.Node] || moves(wire.To.Node)
	}
	var finished []string // every node after its sources, loops aside
	seen := map[string]bool{}
	var visit func(id string)
	visit = func(id string) {
		if seen[id] || !moves(id) {
			return
		}
		seen[id] = true
		for _, source := range sources[id] {
			visit(source)
		}
		finished = append(finished, id)
	}
	for _, box := range m.Boxes {
		if !feedsAnother[box.ID] {
			visit(box.ID)
		}
	}
	for _, box := range m.Boxes {
		visit(box.ID) // what is left lies on a loop
	}

	depths, settled := map[string]int{}, map[string]bool{}
	for _, id := range slices.Backward(finished) {
		settled[id] = true
		for _, source := range sources[id] {
			if !settled[source] {
				depths[source] = max(depths[source], depths[id]+1)
			}
		}
	}
	var columns [][]*Box
	for _, id := range finished {
		for len(columns) <= depths[id] {
			columns = append(columns, nil)
		}
		columns[depths[id]] = append(columns[depths[id]], m.byID[id])
	}
	return columns
}

// stack returns a top for each box, in order and apart, as near as can be to the wanted ones.
// Boxes that would overlap join into a run, which is placed at the mean of the places that they want.
func stack(boxes []*Box, wanted []float32) []float32 {
	type run struct {
		count       int
		top, height float32
	}
	var runs []run
	for i, box := range boxes {
		next := run{1, wanted[i], box.Rect.Height() + rowGap}
		for len(runs) > 0 {
			last := runs[len(runs)-1]
			if last.top+last.height <= next.top {
				break
			}
			count := last.count + next.count
			top := (last.top*float32(last.count) + (next.top-last.height)*float32(next.count)) / float32(count)
			next, runs = run{count, top, last.height + next.height}, runs[:len(runs)-1]
		}
		runs = append(runs, next)
	}
	tops := make([]float32, 0, len(boxes))
	for _, r := range runs {
		for range r.count {
			tops = append(tops, r.top)
			r.top += boxes[len(tops)-1].Rect.Height() + rowGap
		}
	}
	return tops
}
