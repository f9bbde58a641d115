package viewport

import (
	"strconv"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// heatColors are the overdraw view's at 1 layer, and at each fourfold from there. A test holds them to the renderer's.
var heatColors = [...]theme.Color{0x1a33b3ff, 0x1ab366ff, 0xf2d91aff, 0xe6261aff, 0xffffffff}

// overdrawLegend explains the heat map in an area's bottom left corner, and returns the room that it took.
func overdrawLegend(ui *widget.Context, area geom.Rect) geom.Rect {
	const width, height, labelWidth = 184, 56, 32
	p, plate := ui.Paint(), geom.Sized(geom.Pt(area.Min.X-6, area.Max.Y-height+2), width, height)
	p.Fill(plate, theme.Panel, theme.Rounding+1)
	col := widget.Column{Rest: plate.Inset(10, 5)}
	p.Text(col.Take(18), widget.AlignLeft, theme.TextSoft, "Times each pixel is drawn")
	bar, labels := col.Take(12).Inset(0, 2), col.Take(16)
	for i, span := range widget.Cells(bar, len(heatColors)-1, 0) {
		p.Blend(span, heatColors[i], heatColors[i+1])
	}
	for i := range heatColors {
		along := float32(i) / float32(len(heatColors)-1)
		label := geom.Sized(labels.Min.Shift(along*(labels.Width()-labelWidth), 0), labelWidth, labels.Height())
		p.Text(label, widget.Alignment(along), theme.TextFaint, strconv.Itoa(1<<(2*i)))
	}
	return plate
}
