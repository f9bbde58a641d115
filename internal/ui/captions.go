package ui

import (
	"fmt"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/render"
	"mote/internal/ui/geom"
)

// caption is a line of text over the picture.
type caption struct {
	text string
	ink  color
}

func (e *editor) viewportCaptions(area geom.Rect, hovered bool) {
	e.statusCaptions(area)
	withFont(e.fonts.regular[smallText], func() {
		bottom, above := area.CutBottom(16)
		if e.viewport.options.view == render.Overdraw {
			legend := overdrawLegend(area)
			bottom.Min.X, above.Max.Y = legend.Max.X+padding, legend.Min.Y-2
		}
		if hovered {
			e.cornerCaption(bottom, caption{"Drag to orbit  ·  Right-drag to pan  ·  Scroll to zoom", colorTextSoft})
		}
		e.firingCaption(above)
	})
}

// statusCaptions fills the top left corner.
func (e *editor) statusCaptions(area geom.Rect) {
	const titleHeight, lineHeight = 20, smallText + 4
	v, p, col := &e.viewport, paint(), column{area}
	particles, thinning := 0, ""
	if v.frame != nil {
		particles = v.frame.Particles
	}
	if v.wanted.stride > 1 {
		thinning = fmt.Sprintf("Drawing 1 in %d billboards and meshes to keep up. Shift+P draws all", v.wanted.stride)
	}
	var title string
	var width float32
	withFont(e.fonts.medium[bodyText], func() { title, width = fit(counted(particles, "particle"), area.Width()) })
	withFont(e.fonts.regular[smallText], func() {
		var lines []caption
		for _, c := range append([]caption{{e.stepCaption(), colorTextSoft}, e.backendNote(), {thinning, colorTextSoft}, v.note}, v.forceCaptions()...) {
			for _, line := range wrap(c.text, area.Width()-viewToolSide-8) {
				lines, width = append(lines, caption{line, c.ink}), max(width, textWidth(line))
			}
		}
		captionPlate(geom.Sized(area.Min, width, titleHeight+lineHeight*float32(len(lines))).Inset(0, -2))
		withFont(e.fonts.medium[bodyText], func() { p.text(col.take(titleHeight), alignLeft, colorText, title) })
		for _, line := range lines {
			p.text(col.take(lineHeight), alignLeft, line.ink, line.text)
		}
	})
}

// cornerCaption draws one line at the right of a row.
func (e *editor) cornerCaption(row geom.Rect, c caption) {
	if text, width := fit(c.text, row.Width()); text != "" {
		row, _ = row.CutRight(width)
		captionPlate(geom.Sized(geom.Pt(row.Min.X, row.Center().Y-imgui.FontSize()/2), width, imgui.FontSize()).Inset(0, -2))
		paint().text(row, alignRight, c.ink, text)
	}
}

// captionPlate darkens the picture behind text, since bright particles may pass anywhere.
func captionPlate(text geom.Rect) {
	paint().fill(text.Inset(-6, 0), colorCanvas.alpha(0.92), rounding+1)
}
