package graphpanel

import (
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// birthWire draws the wire from a node that makes particles to the system that they join.
func (g *graphPainter) birthWire(wire graph.Wire) {
	if g.loose != nil && g.loose.Lifted != nil && *g.loose.Lifted == wire ||
		!g.view.RectToScreen(wire.Bounds()).Overlaps(g.view.Area) {
		return
	}
	canvas, c, thickness := g.panel.model.Canvas, theme.Birth, float32(2)
	switch {
	case canvas.IsWireSelected(wire):
		c, thickness = theme.White, 3
	case g.hit.Wire != nil && *g.hit.Wire == wire:
		c, thickness = c.Mix(theme.White, 0.4), 3
	case !canvas.IsSelected(wire.From.Node) && !canvas.IsSelected(wire.To.Node):
		c = c.Mix(theme.Canvas, 0.2)
	}
	g.dashed(wire.From.At, wire.To.At, c, thickness)
	if tip := g.view.ToScreen(wire.To.At); g.view.TextSize() < graph.DetailedText { // a tile has no sockets
		g.Triangle(tip.Shift(-7, -4), tip, tip.Shift(-7, 4), c)
	}
}

// dashed is curve, in dashes.
func (g *graphPainter) dashed(from, to geom.Point, c theme.Color, thickness float32) {
	const mostDashes = 200 // in one straight part, which may be far longer than the screen
	g.points = graph.AppendWire(g.points[:0], from, to, g.zoom)
	var start float32 // of a dash, measured from the start of this part
	for i := 1; i < len(g.points); i++ {
		a, b := g.view.ToScreen(g.points[i-1]), g.view.ToScreen(g.points[i])
		length := a.Distance(b)
		if length == 0 || !geom.Between(a, b).Inset(-4, -4).Overlaps(g.view.Area) {
			continue
		}
		period, way := max(13*g.zoom, 9, length/mostDashes), b.Sub(a).Scale(1/length)
		for ; start < length; start += period {
			if head, tail := max(start, 0), min(start+0.6*period, length); tail > head {
				g.Path(c, max(thickness*g.zoom, thickness/2), a.Add(way.Scale(head)), a.Add(way.Scale(tail)))
			}
		}
		start -= length + period // the last dash may go on in the next part
	}
}

// birthSockets draws a box's intake and outlets, as arrowheads that are hollow while they are not in use.
func (g *graphPainter) birthSockets(box *graph.Box) {
	if intake, has := box.Intake(); has {
		g.arrowhead(intake, len(g.panel.model.Canvas.Model().Feeders(box.ID)) > 0)
	}
	for i := range box.Rows {
		if outlet, has := box.Rows[i].Outlet(); has {
			g.arrowhead(outlet, outlet.Link != "")
		}
	}
}

func (g *graphPainter) arrowhead(socket graph.Socket, used bool) {
	at, c, size := g.view.ToScreen(socket.At), theme.Birth, 6*g.zoom
	wanted := g.loose != nil && g.loose.Anchor.Kind == graph.Birth && g.loose.Anchor.Output != socket.Output
	if g.hit.Socket != nil && *g.hit.Socket == socket {
		size *= 1.35
	} else if !used && !socket.Output && !wanted { // most systems are never fed, and should not ask to be
		c = c.Mix(theme.Node, 0.55)
	}
	shape := func(size float32, c theme.Color) {
		g.Triangle(at.Shift(-0.6*size, -size), at.Shift(1.2*size, 0), at.Shift(-0.6*size, size), c)
	}
	shape(size+1.5, theme.Shadow)
	shape(size, c)
	if !used {
		shape(size*0.52, theme.Node)
	}
}

// feeders writes what spawns into a system beside its emitters, and reports whether it did.
func (g *graphPainter) feeders(box *graph.Box, row *graph.Row, area geom.Rect) bool {
	if box.Type.Name != schema.SystemType || row.Input.Kind != schema.Emitter {
		return false
	}
	feeders := g.panel.model.Canvas.Model().Feeders(box.ID)
	if len(feeders) > 0 {
		g.Text(area, widget.AlignRight, theme.Birth, "fed by "+strings.Join(feeders, ", "))
	}
	return len(feeders) > 0
}

// birthHelp explains the wire or the socket of births under the pointer, or returns "".
func (g *graphPainter) birthHelp() string {
	switch wire, socket := g.hit.Wire, g.hit.Socket; {
	case wire != nil && wire.IsInner():
		return "A node inside " + wire.From.Node + " spawns into " + wire.From.Link + ". Enter the group to change that."
	case wire != nil && wire.From.Kind == graph.Birth:
		return wire.From.Node + " spawns into " + wire.From.Link + "."
	case socket == nil || socket.Kind != graph.Birth:
		return ""
	case socket.Output:
		return "Drag to the system that the new particles should join."
	}
	return "Particles that a trace, a spawn or a sub-emitter makes arrive here."
}
