package ui

import (
	"fmt"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/render"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// caption is a line of text over the picture.
type caption struct {
	text string
	ink  theme.Color
}

func (e *editor) viewportCaptions(area geom.Rect, hovered bool) {
	e.statusCaptions(area)
	e.ui.WithRegular(theme.SmallText, func() {
		bottom, above := area.CutBottom(16)
		if e.viewport.options.view == render.Overdraw {
			legend := overdrawLegend(e.ui, area)
			bottom.Min.X, above.Max.Y = legend.Max.X+theme.Padding, legend.Min.Y-2
		}
		if hovered {
			e.cornerCaption(bottom, caption{"Drag to orbit  ·  Right-drag to pan  ·  Scroll to zoom", theme.TextSoft})
		}
		e.firingCaption(above)
	})
}

// statusCaptions fills the top left corner.
func (e *editor) statusCaptions(area geom.Rect) {
	const titleHeight, lineHeight = 20, theme.SmallText + 4
	v, p, col := &e.viewport, e.ui.Paint(), widget.Column{Rest: area}
	particles, thinning := 0, ""
	if v.frame != nil {
		particles = v.frame.Particles
	}
	if v.wanted.stride > 1 {
		thinning = fmt.Sprintf("Drawing 1 in %d billboards and meshes to keep up. Shift+P draws all", v.wanted.stride)
	}
	var title string
	var width float32
	e.ui.WithMedium(theme.BodyText, func() { title, width = e.ui.Fit(format.Counted(particles, "particle"), area.Width()) })
	e.ui.WithRegular(theme.SmallText, func() {
		var lines []caption
		for _, c := range append([]caption{{e.stepCaption(), theme.TextSoft}, e.backendNote(), {thinning, theme.TextSoft}, v.note}, v.forceCaptions()...) {
			for _, line := range e.ui.Wrap(c.text, area.Width()-viewToolSide-8) {
				lines, width = append(lines, caption{line, c.ink}), max(width, e.ui.TextWidth(line))
			}
		}
		captionPlate(e.ui, geom.Sized(area.Min, width, titleHeight+lineHeight*float32(len(lines))).Inset(0, -2))
		e.ui.WithMedium(theme.BodyText, func() { p.Text(col.Take(titleHeight), widget.AlignLeft, theme.Text, title) })
		for _, line := range lines {
			p.Text(col.Take(lineHeight), widget.AlignLeft, line.ink, line.text)
		}
	})
}

// cornerCaption draws one line at the right of a row.
func (e *editor) cornerCaption(row geom.Rect, c caption) {
	if text, width := e.ui.Fit(c.text, row.Width()); text != "" {
		row, _ = row.CutRight(width)
		captionPlate(e.ui, geom.Sized(geom.Pt(row.Min.X, row.Center().Y-imgui.FontSize()/2), width, imgui.FontSize()).Inset(0, -2))
		e.ui.Paint().Text(row, widget.AlignRight, c.ink, text)
	}
}

// captionPlate darkens the picture behind text, since bright particles may pass anywhere.
func captionPlate(ui *widget.Context, text geom.Rect) {
	ui.Paint().Fill(text.Inset(-6, 0), theme.Canvas.Alpha(0.92), theme.Rounding+1)
}
