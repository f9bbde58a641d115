package graph

import (
	"cmp"
	"math"
	"slices"

	"mote/internal/effect"
	"mote/internal/ui/geom"
)

// Splice is what letting go of a node over a wire would do.
type Splice struct {
	Wire Wire
	Hint string
	box  *Box
	edit effect.Edit
}

// Splice returns the wire that the node in hand would be inserted into, or nil. Only a node with no wires is.
func (c *Canvas) Splice() *Splice {
	g, m := c.gesture, c.Model()
	if g.kind != moving || !g.dragged || len(g.corners) != 1 || len(g.frames) > 0 {
		return nil
	}
	var box *Box
	for id := range g.corners {
		box = m.Box(id)
	}
	if box == nil || slices.ContainsFunc(m.Wires, func(w Wire) bool { return w.From.Node == box.ID || w.To.Node == box.ID }) {
		return nil
	}
	var best *Splice
	least := float32(math.Inf(1))
	for _, wire := range m.Wires {
		if distance := wire.distanceUnder(box.Rect, g.now); distance < least {
			if splice := c.splice(box, wire); splice != nil {
				best, least = splice, distance
			}
		}
	}
	return best
}

// insert ends a drag with a splice. The node joins the frame that it was dropped in, or else the one that the wire runs in.
func (c *Canvas) insert(s *Splice) {
	m := c.Model()
	home := cmp.Or(m.frameOf(s.box), m.frameOf(m.Box(s.Wire.From.Node), m.Box(s.Wire.To.Node)))
	c.gesture = gesture{} // or the drag's boxes would be reused, though they are about to grow
	c.history.Continue(c.keepFramed(s.edit, []string{s.box.ID}, home, s.box.Rect.Center()))
}

// distanceUnder returns how near to p the wire comes while it is under a rectangle, or infinity if it never is.
func (w Wire) distanceUnder(r geom.Rect, p geom.Point) float32 {
	const step = 16
	least := float32(math.Inf(1))
	if w.Bounds().Overlaps(r) {
		curve, steps := curveOf(w.From.At, w.To.At), min(int(w.From.At.Distance(w.To.At)/step), 1000)+8
		for i := range steps {
			if at := curve.at(float32(i) / float32(steps)); r.Contains(at) {
				least = min(least, at.Distance(p))
			}
		}
	}
	return least
}

// splice runs a wire through a box. A box that cannot take the wire may still join the list that it leads to.
func (c *Canvas) splice(box *Box, wire Wire) *Splice {
	consumer := c.Model().input(wire.To)
	output := slices.IndexFunc(box.Outputs, func(s Socket) bool { return consumer != nil && Fits(s.Kind, consumer) })
	if output < 0 {
		return nil
	}
	target := box.Outputs[output].Link
	relink := func(keep bool) effect.Edit {
		value := c.history.Document().Nodes[wire.To.Node].Inputs[wire.To.Name]
		at := indexOfLink(value, wire.To.Link)
		switch {
		case at < 0:
			return link(target, wire.To.Node, consumer)
		case keep:
			return effect.SetInput(
				wire.To.Node,
				wire.To.Name,
				effect.ListOf(slices.Insert(slices.Clone(value.Items), at, effect.LinkTo(target))...),
			)
		}
		return effect.SetInput(
			wire.To.Node,
			wire.To.Name,
			effect.ListOf(slices.Replace(slices.Clone(value.Items), at, at+1, effect.LinkTo(target))...),
		)
	}
	if input, neutral := spliceInput(c.history.Document(), box, wire.From); input != nil {
		edit := effect.Together("Insert", neutral, relink(false), link(wire.From.Link, box.ID, input), c.Model().makeRoom(box, wire))
		return &Splice{wire, "Insert here, through " + Label(input.Name), box, edit}
	}
	if consumer.List {
		hint := "Add to " + Label(consumer.Name) + ", before " + wire.To.Link
		return &Splice{wire, hint, box, effect.Together("Insert", relink(true))}
	}
	return nil
}

// makeRoom slides all that feeds a wire to the left, and all that it feeds to the right, until a box fits between.
func (m *Model) makeRoom(box *Box, wire Wire) effect.Edit {
	const gap = columnGap / 2
	corners, consumers := map[string]geom.Point{}, map[string][]string{}
	for _, w := range m.Wires {
		consumers[w.From.Node] = append(consumers[w.From.Node], w.To.Node)
	}
	slide := func(start string, next map[string][]string, by float32) {
		for queue := []string{start}; len(queue) > 0 && by != 0; queue = queue[1:] {
			if _, seen := corners[queue[0]]; !seen {
				corners[queue[0]], queue = m.Box(queue[0]).Rect.Min.Shift(by, 0), append(queue, next[queue[0]]...)
			}
		}
	}
	if wire.From.At.X < wire.To.At.X {
		slide(wire.From.Node, m.sources(), min(box.Rect.Min.X-gap-wire.From.At.X, 0))
		slide(wire.To.Node, consumers, max(box.Rect.Max.X+gap-wire.To.At.X, 0))
	}
	return moveTo(corners)
}
