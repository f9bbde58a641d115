package ui

import (
	"math"
	"strconv"

	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
)

// field draws a row whose value is a number, a vector, a switch or a choice, and reports whether it is one.
func (g *graphPainter) field(box *graph.Box, row *graph.Row, label, ink color) bool {
	kind := fieldKindOf(row)
	rects, radius := fieldRects(row, kind), 3*g.zoom
	well := func(part int) (geom.Rect, color) {
		if f := g.hotField; f.box != nil && f.box.ID == box.ID && f.row.Input.Name == row.Input.Name && f.part == part {
			return g.view.RectToScreen(rects[part]), colorFieldHot.mix(colorWhite, 0.04)
		}
		return g.view.RectToScreen(rects[part]), colorNode.mix(colorWell, 0.7)
	}
	text := g.view.RectToScreen(row.Rect.Inset(12, 0))
	switch kind {
	case numberField:
		area, fill := well(0)
		g.fill(area, fill, radius)
		if s := row.Input.Slider; s[1] > s[0] {
			place := func(n float64) float32 { return area.Width() * float32(min(max((n-s[0])/(s[1]-s[0]), 0), 1)) }
			if bar := geom.Between(area.Min.Shift(place(0), 0), area.Min.Shift(place(row.Value.Number), area.Height())); bar.Width() >= 2 {
				g.fill(bar, colorSelection.mix(fill, 0.35), radius)
			}
		}
		number := formatNumber(row.Value.Number)
		if long := withUnit(number, row.Input.Unit); len(long)+len(row.Input.Name) <= 24 {
			number = long
		}
		text.Max.X -= g.text(text, alignRight, ink, number) + 4*g.zoom
	case choiceField:
		area, fill := well(0)
		g.fill(area, fill, radius)
		arrow, z := geom.Pt(text.Max.X-3.5*g.zoom, text.Center().Y), g.zoom
		g.triangle(arrow.Shift(-3.5*z, -1.5*z), arrow.Shift(3.5*z, -1.5*z), arrow.Shift(0, 2.5*z), colorTextFaint)
		text.Min.X += g.text(text, alignLeft, label, graph.Label(row.Input.Name)) + 6*z
		text.Max.X -= 11 * z
		if row.Value.Kind == effect.Null {
			g.text(text, alignRight, ink, unsetLabel(row.Input))
		} else {
			g.text(text, alignRight, ink, summary(row.Value, ""))
		}
		return true
	case vectorField:
		vector, _ := ramp.Widen(row.Value, 3)
		for part, n := range vector {
			area, fill := well(part)
			g.fill(area, fill.mix(axisColors[part], 0.1), radius)
			g.text(area, alignCenter, ink, shortNumber(n, area.Width()))
		}
		text.Max.X = g.view.ToScreen(rects[0].Min).X
	case switchField:
		area, fill := well(0)
		area, _ = area.Inset(0, g.zoom).CutRight(area.Height() - 2*g.zoom)
		if row.Value.Bool {
			fill = fill.mix(colorAccent, 0.45)
		}
		g.fill(area, fill, radius)
		if at, z := area.Center(), g.zoom; row.Value.Bool {
			g.path(colorWhite, 1.6*z, at.Shift(-4*z, 0), at.Shift(-z, 3*z), at.Shift(4*z, -3*z))
		} else {
			g.outline(area, colorTextFaint.alpha(0.5), radius, 1)
		}
		text.Max.X = area.Min.X
	default:
		return false
	}
	g.text(text, alignLeft, label, graph.Label(row.Input.Name))
	return true
}

// shortNumber gives up digits to fit some room, since a number cut short would read as a smaller one.
func shortNumber(n float64, room float32) string {
	text, suffix := formatNumber(n), ""
	for _, next := range []string{"k", "M", "G"} {
		if math.Abs(n) >= 999.5 {
			n, suffix = n/1000, next
		}
	}
	for digits := 3; digits > 0 && textWidth(text) > room; digits-- {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', digits, 64), 64)
		text = formatNumber(rounded) + suffix
	}
	return text
}
