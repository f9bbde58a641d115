package curveview

import (
	"mote/internal/effect/edit/tangent"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// PictureButton draws a button that shows a curve from x 0 to 1, and reports whether it was clicked.
func PictureButton(ui *widget.Context, area geom.Rect, help string, c tangent.Curve, ink theme.Color) bool {
	t, p := widget.Sense(help, area), ui.Paint()
	p.Fill(area, t.Shade(theme.Field), 3)
	low, high := c.Extent(0)
	view := View{Area: area.Inset(5, 4), Right: 1, Low: low, High: high}
	p.Path(ink, 1.2, view.Lines(c)[0]...)
	if t.Hovered {
		p.Outline(area, theme.TextSoft, 3, 1)
		ui.Tooltip(help)
	}
	return t.Clicked
}

// EasingButtons draws a button for each easing, and returns the one that was clicked, if any. target says what they apply to.
func EasingButtons(ui *widget.Context, area geom.Rect, target string) (picked tangent.Easing, ok bool) {
	for i, cell := range widget.Cells(area, len(tangent.Easings), 2) {
		e := tangent.Easings[i]
		if PictureButton(ui, cell, e.Name+"\n"+e.Help+"\n"+target, e.Sample(), theme.Text) {
			picked, ok = e, true
		}
	}
	return picked, ok
}
