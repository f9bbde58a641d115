package control

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/feed"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// RangeKind returns the kind of a random range's ends. It reports false if the value is no range that the input can show.
func RangeKind(input *schema.Input, value effect.Value) (schema.Kind, bool) {
	if !value.IsRange() || !input.Kind.IsValue() || input.Kind == schema.Bool {
		return "", false
	}
	ends, ok := feed.Ends(value, input.Kind.Width())
	return KindOf(ramp.Literal(ends[0])), ok && (input.Kind == schema.Any || len(ends[0]) == input.Kind.Width())
}

// EndOf returns the slot of one end of a slot's random range.
func EndOf(s Slot, end int) Slot {
	ends, _ := feed.Ends(s.Value, s.Input.Kind.Width())
	one := s
	one.Key, one.Value = s.Key+[]string{"min", "max"}[end], ramp.Literal(ends[end])
	one.Set = func(literal effect.Value) { s.Set(feed.WithEnd(s.Value, end, literal)) }
	return one
}

// rangeControl shows two numbers side by side, and two vectors or colours one under the other.
func (cs *Set) rangeControl(col *widget.Column, area geom.Rect, s Slot) bool {
	const between = 20
	kind, ok := RangeKind(s.Input, s.Value)
	if !ok {
		return false
	}
	cells := widget.Cells(area, 2, between)
	word := geom.Between(geom.Pt(cells[0].Max.X, area.Min.Y), geom.Pt(cells[1].Min.X, area.Max.Y))
	if kind != schema.Float {
		col.Take(3)
		row := col.Take(theme.FieldHeight)
		cells[0], cells[1] = area, geom.Between(geom.Pt(area.Min.X, row.Min.Y), geom.Pt(area.Max.X, row.Max.Y))
		word = DiamondCell(cells[1])
	}
	cs.ui.WithRegular(theme.SmallText, func() { cs.ui.Paint().Text(word, widget.AlignCenter, theme.TextSoft, "to") })
	for end, cell := range cells {
		imgui.PushIDInt(end)
		cs.typedControl(col, cell, EndOf(s, end), kind)
		imgui.PopID()
	}
	return true
}
