package viewport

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

func (v *Panel) captions(area geom.Rect, hovered bool) {
	v.statusCaptions(area)
	v.ui.WithRegular(theme.SmallText, func() {
		bottom, above := area.CutBottom(16)
		if v.options.view == render.Overdraw {
			legend := overdrawLegend(v.ui, area)
			bottom.Min.X, above.Max.Y = legend.Max.X+theme.Padding, legend.Min.Y-2
		}
		if hovered {
			v.cornerCaption(bottom, caption{"Drag to orbit  ·  Right-drag to pan  ·  Scroll to zoom", theme.TextSoft})
		}
		v.trigger.caption(above)
	})
}

// statusCaptions fills the top left corner.
func (v *Panel) statusCaptions(area geom.Rect) {
	const titleHeight, lineHeight = 20, theme.SmallText + 4
	p, col := v.ui.Paint(), widget.Column{Rest: area}
	particles, thinning := 0, ""
	if v.Picture.Frame != nil {
		particles = v.Picture.Frame.Particles
	}
	if v.Picture.wanted.stride > 1 {
		thinning = fmt.Sprintf("Drawing 1 in %d billboards and meshes to keep up. Shift+P draws all", v.Picture.wanted.stride)
	}
	var title string
	var width float32
	v.ui.WithMedium(theme.BodyText, func() { title, width = v.ui.Fit(format.Counted(particles, "particle"), area.Width()) })
	v.ui.WithRegular(theme.SmallText, func() {
		var lines []caption
		notes := []caption{{v.Backend.stepCaption(), theme.TextSoft}, v.Backend.note(), {thinning, theme.TextSoft}, v.Picture.note()}
		for _, c := range append(notes, v.forces.captions()...) {
			for _, line := range v.ui.Wrap(c.text, area.Width()-viewToolSide-8) {
				lines, width = append(lines, caption{line, c.ink}), max(width, v.ui.TextWidth(line))
			}
		}
		captionPlate(v.ui, geom.Sized(area.Min, width, titleHeight+lineHeight*float32(len(lines))).Inset(0, -2))
		v.ui.WithMedium(theme.BodyText, func() { p.Text(col.Take(titleHeight), widget.AlignLeft, theme.Text, title) })
		for _, line := range lines {
			p.Text(col.Take(lineHeight), widget.AlignLeft, line.ink, line.text)
		}
	})
}

// cornerCaption draws one line at the right of a row.
func (v *Panel) cornerCaption(row geom.Rect, c caption) {
	if text, width := v.ui.Fit(c.text, row.Width()); text != "" {
		row, _ = row.CutRight(width)
		captionPlate(v.ui, geom.Sized(geom.Pt(row.Min.X, row.Center().Y-imgui.FontSize()/2), width, imgui.FontSize()).Inset(0, -2))
		v.ui.Paint().Text(row, widget.AlignRight, c.ink, text)
	}
}

// captionPlate darkens the picture behind text, since bright particles may pass anywhere.
func captionPlate(ui *widget.Context, text geom.Rect) {
	ui.Paint().Fill(text.Inset(-6, 0), theme.Canvas.Alpha(0.92), theme.Rounding+1)
}
