package graph

import (
	"slices"

	"mote/internal/effect"
)

func indexOfLink(list effect.Value, target string) int {
	return slices.IndexFunc(list.Items, func(v effect.Value) bool { return v.Kind == effect.Link && v.Text == target })
}

// Reorders reports whether a row is one of several in a list, and so can be dragged to another place in it.
func (r *Row) Reorders() bool { return r.Item && r.Input.List && len(r.Value.Items) > 1 }

// IsReordering reports whether a row is being dragged within its list.
func (c *Canvas) IsReordering(row *Row) bool {
	held := c.gesture.anchor
	return c.gesture.kind == reordering && held.Node == row.Socket.Node && held.Name == row.Socket.Name &&
		held.Link == row.Socket.Link
}

// reorder moves the link in hand to the row of its list that is nearest to the pointer.
func (c *Canvas) reorder() {
	held := c.gesture.anchor
	var nearest *Row
	for _, row := range c.Model().Box(held.Node).Rows {
		if row.Item && row.Socket.Name == held.Name && (nearest == nil || row.Rect.Min.Y <= c.gesture.now.Y) {
			nearest = &row
		}
	}
	if nearest == nil {
		return
	}
	list := nearest.Value
	if from, to := indexOfLink(list, held.Link), indexOfLink(list, nearest.Socket.Link); from != to && min(from, to) >= 0 {
		items := slices.Insert(slices.Delete(slices.Clone(list.Items), from, from+1), to, list.Items[from])
		c.history.Continue(effect.Together("Reorder "+held.Name, effect.SetInput(held.Node, held.Name, effect.ListOf(items...))))
	}
}
