package graph

import (
	"math"
	"slices"

	"mote/internal/effect"
	"mote/internal/ui/geom"
)

// Feed returns the edit that adds a node in the free room nearest to an input's socket, and links the input to it.
// The node joins its consumer's frame.
func (c *Canvas) Feed(consumer, input, id string, node effect.Node) effect.Edit {
	link := effect.Together("", effect.AddNode(id, node), effect.Connect(consumer, input, id))
	// The consumer may grow a row for the link, so the room is sought in the graph as it will be.
	after := c.newModel(link.Apply(c.history.Document()), func(other string) bool { return other == id })
	socket := after.Box(consumer).Rect.Min
	for _, wire := range after.Wires {
		if wire.From.Node == id {
			socket = wire.To.At
		}
	}
	home := c.Model().frameOf(c.Model().Box(consumer))
	taken := after.obstacles(home, func(other string) bool { return other == id })
	corner := roomNear(after.Box(id), socket.Shift(-columnGap-BoxWidth, -HeaderHeight/2), taken)
	return c.keepFramed(effect.Together("Connect", link, moveTo(map[string]geom.Point{id: corner})), []string{id}, home, socket)
}

// roomNear returns the corner nearest to a wanted one, in its column or further left, where a box is clear of some rectangles.
func roomNear(box *Box, wanted geom.Point, taken []geom.Rect) geom.Point {
	const columns = 3
	tops := []float32{wanted.Y}
	for _, other := range taken {
		tops = append(tops, other.Max.Y+rowGap, other.Min.Y-rowGap-box.Rect.Height())
	}
	best, least := wanted, float32(math.Inf(1))
	for column := range columns {
		for _, top := range tops {
			corner := geom.Pt(wanted.X-float32(column)*(BoxWidth+columnGap), top)
			room := geom.Sized(corner, BoxWidth, box.Rect.Height()).Inset(1-rowGap, 1-rowGap)
			distance := corner.Distance(wanted)
			if distance < least && !slices.ContainsFunc(taken, room.Overlaps) {
				best, least = corner, distance
			}
		}
	}
	return best
}
