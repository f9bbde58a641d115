package graph

import (
	"math"
	"slices"

	"mote/internal/effect"
	"mote/internal/ui/geom"
)

// Feed returns the edit that adds a node in the free room nearest to an input's socket, and links the input to it.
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
	corner := after.roomNear(after.Box(id), socket.Shift(-columnGap-BoxWidth, -HeaderHeight/2))
	return effect.Together("Connect", c.pin(), link, moveTo(map[string]geom.Point{id: corner}))
}

// roomNear returns the corner nearest to a wanted one, in its column or further left, where a box is clear of the rest.
func (m *Model) roomNear(box *Box, wanted geom.Point) geom.Point {
	const columns = 3
	others := slices.DeleteFunc(slices.Clone(m.Boxes), func(b *Box) bool { return b == box })
	tops := []float32{wanted.Y}
	for _, other := range others {
		tops = append(tops, other.Rect.Max.Y+rowGap, other.Rect.Min.Y-rowGap-box.Rect.Height())
	}
	best, least := wanted, float32(math.Inf(1))
	for column := range columns {
		for _, top := range tops {
			corner := geom.Pt(wanted.X-float32(column)*(BoxWidth+columnGap), top)
			room := geom.Sized(corner, BoxWidth, box.Rect.Height()).Inset(1-rowGap, 1-rowGap)
			distance := corner.Distance(wanted)
			if distance < least && !slices.ContainsFunc(others, func(b *Box) bool { return b.Rect.Overlaps(room) }) {
				best, least = corner, distance
			}
		}
	}
	return best
}
