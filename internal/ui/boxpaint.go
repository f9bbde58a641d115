package ui

import (
	"cmp"
	"fmt"
	"strings"

	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/nodes"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
)

func (g *graphPainter) box(box *graph.Box) {
	area, radius := g.view.RectToScreen(box.Rect), 6*g.zoom
	header, _ := box.Rect.CutTop(graph.HeaderHeight)
	header = g.view.RectToScreen(header)
	g.fill(geom.Rect{Min: area.Min.Shift(-1, -1), Max: area.Max.Shift(1, 3)}, colorShadow.alpha(0.6), radius+1)
	g.fill(area, colorNode, radius)
	g.fillTop(header, familyColor(box.Type.Family).mix(colorNode, 0.6), radius)

	faults := g.faults[box.ID]
	if len(faults) > 0 {
		g.outline(area.Inset(-1, -1), severityColor(faults), radius+1, 2)
	}
	switch selected := g.e.canvas.IsSelected(box.ID); {
	case selected && len(faults) > 0:
		g.outline(area.Inset(-4, -4), colorText, radius+4, 1.5)
	case selected || g.loose != nil && g.loose.Over == box && len(g.loose.Options) > 0:
		g.outline(area.Inset(-1, -1), colorText, radius+1, 1.5)
	}
	g.boxText(box, header.Inset(12*g.zoom, 0), g.view.TextSize())
	for _, row := range box.Rows {
		if row.HasSocket {
			g.socket(row.Socket, row.Input)
		}
	}
	for _, output := range box.Outputs {
		g.socket(output, nil)
	}
	g.marks(box, area, radius)
	if len(faults) > 0 {
		iconAlert(g.painter, area.Min, severityColor(faults))
	}
}

func (g *graphPainter) boxText(box *graph.Box, header geom.Rect, size int) {
	if label, _ := g.markOf(box); label != "" {
		header.Max.X = g.markArea(box).Min.X - 6*g.zoom
	}
	withFont(g.e.fonts.medium[size], func() {
		header.Min.X += g.text(header, alignLeft, colorWhite, box.Type.Title) + 8*g.zoom
	})
	withFont(g.e.fonts.regular[size], func() {
		if !strings.EqualFold(box.ID, box.Type.Title) {
			g.text(header, alignRight, colorWhite.alpha(0.6), box.ID)
		}
		for i := range box.Rows {
			g.row(box, &box.Rows[i])
		}
		if box.Footer == (geom.Rect{}) {
			return
		}
		label, c := "Show less", colorTextFaint
		if box.Hidden > 0 {
			label = fmt.Sprintf("%d more…", box.Hidden)
		}
		if g.hit.Footer && g.hit.Box == box {
			c = colorText
		}
		g.text(g.view.RectToScreen(box.Footer.Inset(12, 0)), alignLeft, c, label)
	})
}

func (g *graphPainter) row(box *graph.Box, row *graph.Row) {
	area := g.view.RectToScreen(row.Rect.Inset(12, 0))
	if row.Input == nil {
		g.text(area, alignRight, colorTextSoft, graph.Label(row.Socket.Name))
		return
	}
	label, value := colorTextSoft, colorTextFaint
	if row.Set {
		value = colorText
	} else if fieldKindOf(row) != noField {
		value = colorTextSoft.alpha(0.8)
	}
	if faults := inputProblems(g.faults[box.ID], row.Input.Name); len(faults) > 0 {
		label, value = severityColor(faults), severityColor(faults)
	}
	if row.Item {
		g.listItem(row, area, value)
		return
	}
	if g.field(box, row, label, value) {
		return
	}
	if g.hotField.row == row {
		g.fill(g.view.RectToScreen(row.Rect.Inset(8, 1)), colorFieldHot, 3*g.zoom)
	}
	area.Min.X += g.text(area, alignLeft, label, graph.Label(row.Input.Name)) + 8*g.zoom
	switch {
	case row.Socket.Link != "":
		g.text(area, alignRight, value.alpha(0.55), row.Socket.Link)
	case row.Value.Kind == effect.Null:
		g.text(area, alignRight, value, unsetLabel(row.Input))
	case (row.Input.Kind == nodes.MeshPath || row.Input.Kind == nodes.ImagePath) && row.Value.Kind == effect.Text:
		name := row.Value.Text[strings.LastIndexAny(row.Value.Text, `/\`)+1:] // the folders would crowd it out
		g.text(area, alignRight, value, cmp.Or(name, unsetLabel(row.Input)))
	case row.Input.Kind == nodes.Points && row.Value.Kind == effect.List:
		g.text(area, alignRight, value, counted(len(row.Value.Items), "point"))
	case row.Input.Kind == nodes.Keys && row.Value.Kind == effect.List:
		g.text(area, alignRight, value, counted(len(row.Value.Items), "key"))
	case !row.Input.List && !g.preview(box, row, area.Inset(0, 3*g.zoom)):
		g.text(area, alignRight, value, summary(row.Value, row.Input.Unit))
	}
}

// listItem draws one link of a list, with a grip if it can be moved within it.
func (g *graphPainter) listItem(row *graph.Row, area geom.Rect, ink color) {
	if row.Reorders() {
		grip := colorTextFaint.alpha(0.6)
		if g.hit.Row == row || g.e.canvas.IsReordering(row) {
			g.fill(g.view.RectToScreen(row.Rect.Inset(8, 1)), colorFieldHot, 3*g.zoom)
			grip = colorText
		}
		area.Max.X -= 10 * g.zoom
		for line := range 3 {
			g.fill(geom.Sized(geom.Pt(area.Max.X, area.Center().Y+float32(line-1)*max(3*g.zoom, 2)).Round(), 10*g.zoom, 1), grip, 0)
		}
	}
	area.Min.X += 10 * g.zoom
	g.text(area, alignLeft, ink, row.Socket.Link)
}

// preview draws a literal that is better seen than read, and reports whether it is one.
func (g *graphPainter) preview(box *graph.Box, row *graph.Row, area geom.Rect) bool {
	area, _ = area.CutRight(min(area.Width(), 110*g.zoom))
	kind := row.Input.Kind
	if kind == nodes.Any {
		kind = kindOf(row.Value)
	}
	switch kind {
	case nodes.Color:
		linear, ok := ramp.Widen(row.Value, 4)
		if ok {
			area, _ = area.CutRight(40 * g.zoom)
			g.swatch(area, linear)
		}
		return ok
	case nodes.Gradient:
		keys, ok := ramp.Parse(row.Value, 4)
		if ok {
			g.gradient(area, keys)
		}
		return ok
	case nodes.Curve:
		keys, ok := ramp.Parse(row.Value, 1)
		if ok {
			g.fill(area, colorWell, 2)
			plotOf(area.Inset(2, 2), keys).draw(g.painter, row.Value, interpolationOf(g.e.session.Graph(), box), 1.3)
		}
		return ok
	default:
		return false
	}
}

// socket draws a disc for a value and a square for a part. It is hollow while it has no wire.
func (g *graphPainter) socket(socket graph.Socket, input *nodes.Input) {
	at, c, radius := g.view.ToScreen(socket.At), kindColor(socket.Kind), 4.5*g.zoom
	if g.hit.Socket != nil && *g.hit.Socket == socket {
		radius *= 1.35
	}
	if l := g.loose; l != nil && l.Anchor != socket {
		if l.Anchor.Output == socket.Output || input != nil && !graph.Fits(l.Anchor.Kind, input) {
			c = c.mix(colorNode, 0.7)
		}
	}
	shape := func(radius float32, c color) {
		if socket.Kind.IsPart() {
			g.fill(geom.Rect{Min: at, Max: at}.Inset(-radius, -radius), c, radius/2.2)
		} else {
			g.disc(at, radius, c)
		}
	}
	shape(radius+1, colorShadow)
	shape(radius, c)
	if !g.wired[socket.At] {
		shape(radius*0.58, colorNode)
	}
}
