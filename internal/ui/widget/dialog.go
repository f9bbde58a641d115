package widget

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
)

// Heading draws a dialog's title.
func (ui *Context) Heading(col *Column, text string) {
	ui.WithMedium(theme.HeadingText, func() { ui.Paragraph(col, text, theme.Text) })
	col.Take(8)
}

// DialogButtons draws buttons from right to left, and returns the index of the one chosen, or -1.
// Enter chooses the first, and Escape the second, or the only one.
func (ui *Context) DialogButtons(col *Column, labels ...string) int {
	col.Take(16)
	row, chosen := col.Take(30), -1
	for i, label := range labels {
		var area geom.Rect
		area, row = row.CutRight(100)
		_, row = row.CutRight(8)
		fill := theme.FieldHot
		if i == 0 {
			fill = theme.Selection.Mix(theme.Accent, 0.25)
		}
		if ui.Button(label, area, fill) {
			chosen = i
		}
	}
	switch {
	case ui.Input.Take(glfw.KeyEnter):
		return 0
	case ui.Input.Take(glfw.KeyEscape):
		return min(1, len(labels)-1)
	}
	return chosen
}
