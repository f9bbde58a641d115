package graphpanel

import (
	"cmp"
	"fmt"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

func (g *graphPainter) box(box *graph.Box) {
	area, radius := g.view.RectToScreen(box.Rect), 6*g.zoom
	header, _ := box.Rect.CutTop(graph.HeaderHeight)
	header = g.view.RectToScreen(header)
	g.Fill(geom.Rect{Min: area.Min.Shift(-1, -1), Max: area.Max.Shift(1, 3)}, theme.Shadow.Alpha(0.6), radius+1)
	g.Fill(area, theme.Node, radius)
	g.FillTop(header, theme.CategoryColor(box.Type.Category).Mix(theme.Node, 0.6), radius)
	g.comment(box)

	faults := g.faults[box.ID]
	if len(faults) > 0 {
		g.Outline(area.Inset(-1, -1), model.SeverityColor(faults), radius+1, 2)
	}
	switch selected := g.panel.model.Canvas.IsSelected(box.ID); {
	case selected && len(faults) > 0:
		g.Outline(area.Inset(-4, -4), theme.Text, radius+4, 1.5)
	case selected || g.loose != nil && g.loose.Over == box && len(g.loose.Options) > 0:
		g.Outline(area.Inset(-1, -1), theme.Text, radius+1, 1.5)
	}
	g.boxText(box, header.Inset(12*g.zoom, 0), g.view.TextSize())
	g.picture(box)
	for _, row := range box.Rows {
		if row.HasSocket {
			g.socket(row.Socket, row.Input)
		}
	}
	for _, output := range box.Outputs {
		g.socket(output, nil)
	}
	g.birthSockets(box)
	g.marks(box, area, radius)
	if len(faults) > 0 {
		widget.IconAlert(g.Painter, area.Min, model.SeverityColor(faults))
	}
}

func (g *graphPainter) boxText(box *graph.Box, header geom.Rect, size int) {
	if label, _ := g.markOf(box); label != "" {
		header.Max.X = g.markArea(box).Min.X - 6*g.zoom
	}
	g.panel.ui.WithMedium(size, func() {
		header.Min.X += g.Text(header, widget.AlignLeft, theme.White, box.Type.Title) + 8*g.zoom
	})
	g.panel.ui.WithRegular(size, func() {
		if !strings.EqualFold(box.ID, box.Type.Title) {
			g.Text(header, widget.AlignRight, theme.White.Alpha(0.6), box.ID)
		}
		for i := range box.Rows {
			g.row(box, &box.Rows[i])
		}
		if box.Footer == (geom.Rect{}) {
			return
		}
		label, c := "Show less", theme.TextFaint
		if box.Hidden > 0 {
			label = fmt.Sprintf("%d more…", box.Hidden)
		}
		if g.hit.Footer && g.hit.Box == box {
			c = theme.Text
		}
		g.Text(g.view.RectToScreen(box.Footer.Inset(12, 0)), widget.AlignLeft, c, label)
	})
}

func (g *graphPainter) row(box *graph.Box, row *graph.Row) {
	area := g.view.RectToScreen(row.Rect.Inset(12, 0))
	if row.Input == nil {
		g.outputLabel(row, area)
		return
	}
	label, value := theme.TextSoft, theme.TextFaint
	if row.Set {
		value = theme.Text
	} else if fieldKindOf(row) != noField {
		value = theme.TextSoft.Alpha(0.8)
	}
	if faults := control.InputProblems(g.faults[box.ID], row.Input.Name); len(faults) > 0 {
		label, value = model.SeverityColor(faults), model.SeverityColor(faults)
	}
	if row.Item {
		g.listItem(row, area, value)
		return
	}
	if g.field(box, row, label, value) {
		return
	}
	if g.hotField.row == row {
		g.Fill(g.view.RectToScreen(row.Rect.Inset(8, 1)), theme.FieldHot, 3*g.zoom)
	}
	area.Min.X += g.Text(area, widget.AlignLeft, label, graph.Label(row.Input.Name)) + 8*g.zoom
	switch {
	case g.feeders(box, row, area):
	case row.Socket.Link != "":
		g.Text(area, widget.AlignRight, value.Alpha(0.55), row.Socket.Link)
	case row.Value.Kind == effect.Null:
		g.Text(area, widget.AlignRight, value, control.UnsetLabel(row.Input))
	case (row.Input.Kind == schema.MeshPath || row.Input.Kind == schema.ImagePath) && row.Value.Kind == effect.Text:
		name := row.Value.Text[strings.LastIndexAny(row.Value.Text, `/\`)+1:] // the folders would crowd it out
		g.Text(area, widget.AlignRight, value, cmp.Or(name, control.UnsetLabel(row.Input)))
	case row.Input.Kind == schema.Points && row.Value.Kind == effect.List:
		g.Text(area, widget.AlignRight, value, format.Counted(len(row.Value.Items), "point"))
	case row.Input.Kind == schema.Keys && row.Value.Kind == effect.List:
		g.Text(area, widget.AlignRight, value, format.Counted(len(row.Value.Items), "key"))
	case !row.Input.List && !g.preview(box, row, area.Inset(0, 3*g.zoom)):
		g.Text(area, widget.AlignRight, value, format.Summary(row.Value, row.Input.Unit))
	}
}

// listItem draws one link of a list, with a grip if it can be moved within it.
func (g *graphPainter) listItem(row *graph.Row, area geom.Rect, ink theme.Color) {
	if row.Reorders() {
		grip := theme.TextFaint.Alpha(0.6)
		if g.hit.Row == row || g.panel.model.Canvas.IsReordering(row) {
			g.Fill(g.view.RectToScreen(row.Rect.Inset(8, 1)), theme.FieldHot, 3*g.zoom)
			grip = theme.Text
		}
		area.Max.X -= 10 * g.zoom
		for line := range 3 {
			g.Fill(geom.Sized(geom.Pt(area.Max.X, area.Center().Y+float32(line-1)*max(3*g.zoom, 2)).Round(), 10*g.zoom, 1), grip, 0)
		}
	}
	area.Min.X += 10 * g.zoom
	g.Text(area, widget.AlignLeft, ink, row.Socket.Link)
}

// preview draws a literal that is better seen than read, and reports whether it is one.
func (g *graphPainter) preview(box *graph.Box, row *graph.Row, area geom.Rect) bool {
	area, _ = area.CutRight(min(area.Width(), 110*g.zoom))
	kind := row.Input.Kind
	if kind == schema.Any {
		kind = control.KindOf(row.Value)
	}
	switch kind {
	case schema.Color:
		linear, ok := ramp.Widen(row.Value, 4)
		if ok {
			area, _ = area.CutRight(40 * g.zoom)
			g.Swatch(area, linear)
		}
		return ok
	case schema.Gradient:
		keys, ok := ramp.Parse(row.Value, 4)
		if ok {
			interpolation := control.InterpolationOf(g.panel.model.Session.Graph(), box, row.Input.Name)
			control.PaintGradient(g.Painter, area, keys.Tangents(interpolation))
		}
		return ok
	case schema.Curve:
		keys, ok := ramp.Parse(row.Value, 1)
		if ok {
			g.Fill(area, theme.Well, 2)
			curve := keys.Tangents(control.InterpolationOf(g.panel.model.Session.Graph(), box, row.Input.Name))
			control.PlotOf(area.Inset(2, 2), curve).Draw(g.Painter, curve, 1.3)
		}
		return ok
	default:
		return false
	}
}

// socket draws a disc for a value, a diamond for one that may depend on the surface, and a square for a part.
// It is hollow while it has no wire.
func (g *graphPainter) socket(socket graph.Socket, input *schema.Input) {
	at, c, radius := g.view.ToScreen(socket.At), theme.KindColor(socket.Kind), 4.5*g.zoom
	if g.hit.Socket != nil && *g.hit.Socket == socket {
		radius *= 1.35
	}
	if l := g.loose; l != nil && l.Anchor != socket {
		if l.Anchor.Output == socket.Output || input != nil && !graph.Fits(l.Anchor.Kind, input) ||
			input != nil && g.panel.previews.value(l.Anchor) != nil && g.refusesSurface(socket) {
			c = c.Mix(theme.Node, 0.7)
		}
	}
	shape := func(radius float32, c theme.Color) {
		switch {
		case socket.Kind.IsPart():
			g.Fill(geom.Rect{Min: at, Max: at}.Inset(-radius, -radius), c, radius/2.2)
		case g.onSurface(socket, input):
			g.diamond(at, radius, c)
		default:
			g.Disc(at, radius, c)
		}
	}
	shape(radius+1, theme.Shadow)
	shape(radius, c)
	if !g.wired[socket.At] {
		shape(radius*0.58, theme.Node)
	}
}
