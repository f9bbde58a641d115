package graphpanel

import (
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/feed"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// This file has the random ranges on nodes. Two numbers or two colours share a row, and two vectors have one each.

// rangeFieldKind returns how the ends of a row's range are edited.
func rangeFieldKind(row *graph.Row) fieldKind {
	switch kind, ok := control.RangeKind(row.Input, row.Value); {
	case !ok:
		return richField
	case kind == schema.Vector:
		return vectorField
	case kind == schema.Color:
		return colorValueField
	}
	return numberField
}

// hasBothEnds reports whether a row has a field for each end of a range.
func hasBothEnds(row *graph.Row, kind fieldKind) bool {
	return (kind == numberField || kind == colorValueField) && row.Value.IsRange()
}

// endRects are as wide together as a vector's fields.
func endRects(row *graph.Row) []geom.Rect {
	area, _ := row.Rect.Inset(8, 1).CutRight(97)
	return widget.Cells(area, 2, 9)
}

// end says which end of a range the field is part of.
func (f nodeField) end() int {
	if hasBothEnds(f.row, f.kind) {
		return f.part
	}
	return f.row.End
}

// literal is the value that the field shows, or shows a part of.
func (f nodeField) literal() effect.Value {
	if !f.row.Value.IsRange() {
		return f.row.Value
	}
	if ends, ok := feed.Ends(f.row.Value, f.row.Input.Kind.Width()); ok {
		return ramp.Literal(ends[f.end()])
	}
	return f.row.Value
}

// setLiteral replaces what literal returns.
func (f nodeField) setLiteral(literal effect.Value) effect.Edit {
	if f.row.Value.IsRange() {
		literal = feed.WithEnd(f.row.Value, f.end(), literal)
	}
	return f.set(literal)
}

// bothEnds draws two numbers or two colours, with a dash between them. well gives each one's place and its colour.
func (g *graphPainter) bothEnds(row *graph.Row, kind fieldKind, ink theme.Color, well func(part int) (geom.Rect, theme.Color)) {
	for part := range 2 {
		area, fill := well(part)
		g.Fill(area, fill, 3*g.zoom)
		numbers, _ := nodeField{row: row, kind: kind, part: part}.literal().Numbers()
		if kind == colorValueField {
			g.Swatch(area.Inset(2*g.zoom, 2*g.zoom), numbers)
		} else {
			g.Text(area, widget.AlignCenter, ink, shortNumber(g.panel.ui, numbers[0], area.Width()))
		}
		if part == 0 {
			g.Fill(geom.Sized(geom.Pt(area.Max.X+2*g.zoom, area.Center().Y).Round(), 5*g.zoom, 1), theme.TextSoft, 0)
		}
	}
}
