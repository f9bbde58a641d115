package graphpanel

import (
	"math"
	"strconv"

	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// field draws a row whose value is a number, a vector, a switch or a choice, and reports whether it is one.
func (g *graphPainter) field(box *graph.Box, row *graph.Row, label, ink theme.Color) bool {
	kind := fieldKindOf(row)
	rects, radius := fieldRects(row, kind), 3*g.zoom
	well := func(part int) (geom.Rect, theme.Color) {
		if f := g.hotField; f.box != nil && f.box.ID == box.ID && f.is(nodeField{row: row, part: part}) {
			return g.view.RectToScreen(rects[part]), theme.FieldHot.Mix(theme.White, 0.04)
		}
		return g.view.RectToScreen(rects[part]), theme.Node.Mix(theme.Well, 0.7)
	}
	text := g.view.RectToScreen(row.Rect.Inset(12, 0))
	if hasBothEnds(row, kind) {
		g.bothEnds(row, kind, ink, well)
		text.Max.X = g.view.ToScreen(rects[0].Min).X
		g.Text(text, widget.AlignLeft, label, graph.Label(row.Input.Name))
		return true
	}
	switch kind {
	case numberField:
		area, fill := well(0)
		g.Fill(area, fill, radius)
		if s := row.Input.Slider; s[1] > s[0] {
			place := func(n float64) float32 { return area.Width() * float32(min(max((n-s[0])/(s[1]-s[0]), 0), 1)) }
			if bar := geom.Between(area.Min.Shift(place(0), 0), area.Min.Shift(place(row.Value.Number), area.Height())); bar.Width() >= 2 {
				g.Fill(bar, theme.Selection.Mix(fill, 0.35), radius)
			}
		}
		number := format.Number(row.Value.Number)
		if long := format.WithUnit(number, row.Input.Unit); len(long)+len(row.Input.Name) <= 24 {
			number = long
		}
		text.Max.X -= g.Text(text, widget.AlignRight, ink, number) + 4*g.zoom
	case choiceField:
		area, fill := well(0)
		g.Fill(area, fill, radius)
		arrow, z := geom.Pt(text.Max.X-3.5*g.zoom, text.Center().Y), g.zoom
		g.Triangle(arrow.Shift(-3.5*z, -1.5*z), arrow.Shift(3.5*z, -1.5*z), arrow.Shift(0, 2.5*z), theme.TextFaint)
		text.Min.X += g.Text(text, widget.AlignLeft, label, graph.Label(row.Input.Name)) + 6*z
		text.Max.X -= 11 * z
		if row.Value.Kind == effect.Null {
			g.Text(text, widget.AlignRight, ink, control.UnsetLabel(row.Input))
		} else {
			g.Text(text, widget.AlignRight, ink, format.Summary(row.Value, ""))
		}
		return true
	case vectorField:
		vector, _ := ramp.Widen(nodeField{row: row, kind: kind}.literal(), 3)
		for part, n := range vector {
			area, fill := well(part)
			g.Fill(area, fill.Mix(theme.AxisColors[part], 0.1), radius)
			g.Text(area, widget.AlignCenter, ink, shortNumber(g.panel.ui, n, area.Width()))
		}
		text.Max.X = g.view.ToScreen(rects[0].Min).X
		if row.End > 0 {
			g.Text(text.Inset(5*g.zoom, 0), widget.AlignRight, label, "to")
			return true
		}
	case switchField:
		area, fill := well(0)
		area, _ = area.Inset(0, g.zoom).CutRight(area.Height() - 2*g.zoom)
		if row.Value.Bool {
			fill = fill.Mix(theme.Accent, 0.45)
		}
		g.Fill(area, fill, radius)
		if at, z := area.Center(), g.zoom; row.Value.Bool {
			g.Path(theme.White, 1.6*z, at.Shift(-4*z, 0), at.Shift(-z, 3*z), at.Shift(4*z, -3*z))
		} else {
			g.Outline(area, theme.TextFaint.Alpha(0.5), radius, 1)
		}
		text.Max.X = area.Min.X
	default:
		return false
	}
	g.Text(text, widget.AlignLeft, label, graph.Label(row.Input.Name))
	return true
}

// shortNumber gives up digits to fit some room, since a number cut short would read as a smaller one.
func shortNumber(ui *widget.Context, n float64, room float32) string {
	text, suffix := format.Number(n), ""
	for _, next := range []string{"k", "M", "G"} {
		if math.Abs(n) >= 999.5 {
			n, suffix = n/1000, next
		}
	}
	for digits := 3; digits > 0 && ui.TextWidth(text) > room; digits-- {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', digits, 64), 64)
		text = format.Number(rounded) + suffix
	}
	return text
}
