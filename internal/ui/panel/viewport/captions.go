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
	help := "Drag to orbit  ·  Right-drag to pan  ·  Scroll to zoom"
	if test := v.model.PlayTest; test != nil {
		help = "Drag the handles to move it  ·  Ctrl+click to teleport"
		v.statusCaptions(v.playTestSign(area), append([]caption{v.thinningNote()}, v.playTestNotes(test)...))
	} else {
		notes := []caption{{v.Backend.stepCaption(), theme.TextSoft}, v.Backend.note(), v.thinningNote(), v.Picture.note()}
		v.statusCaptions(area, append(notes, v.forces.captions()...))
	}
	v.ui.WithRegular(theme.SmallText, func() {
		bottom, above := area.CutBottom(16)
		if v.options.view == render.Overdraw {
			legend := overdrawLegend(v.ui, area)
			bottom.Min.X, above.Max.Y = legend.Max.X+theme.Padding, legend.Min.Y-2
		}
		if hovered {
			v.cornerCaption(bottom, caption{help, theme.TextSoft})
		}
		v.trigger.caption(above)
	})
}

func (v *Panel) thinningNote() caption {
	stride := v.Picture.wanted.stride
	if stride <= 1 {
		return caption{}
	}
	return caption{fmt.Sprintf("Drawing 1 in %d billboards and meshes to keep up. Shift+P draws all", stride), theme.TextSoft}
}

// statusCaptions fills the top left corner with the count of particles, and some notes below it.
func (v *Panel) statusCaptions(area geom.Rect, notes []caption) {
	const titleHeight, lineHeight = 20, theme.SmallText + 4
	p, col := v.ui.Paint(), widget.Column{Rest: area}
	particles := 0
	if v.Picture.Frame != nil {
		particles = v.Picture.Frame.Particles
	}
	var title string
	var width float32
	v.ui.WithMedium(theme.BodyText, func() { title, width = v.ui.Fit(format.Counted(particles, "particle"), area.Width()) })
	v.ui.WithRegular(theme.SmallText, func() {
		var lines []caption
		for _, c := range notes {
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
