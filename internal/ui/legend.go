package ui

import (
	"strconv"

	"mote/internal/ui/geom"
)

// heatColors are the overdraw view's at 1 layer, and at each fourfold from there. A test holds them to the renderer's.
var heatColors = [...]color{0x1a33b3ff, 0x1ab366ff, 0xf2d91aff, 0xe6261aff, 0xffffffff}

// overdrawLegend explains the heat map in an area's bottom left corner, and returns the room that it took.
func overdrawLegend(area geom.Rect) geom.Rect {
	const width, height, labelWidth = 184, 56, 32
	p, plate := paint(), geom.Sized(geom.Pt(area.Min.X-6, area.Max.Y-height+2), width, height)
	p.fill(plate, colorPanel, rounding+1)
	col := column{plate.Inset(10, 5)}
	p.text(col.take(18), alignLeft, colorTextSoft, "Times each pixel is drawn")
	bar, labels := col.take(12).Inset(0, 2), col.take(16)
	for i, span := range cells(bar, len(heatColors)-1, 0) {
		p.blend(span, heatColors[i], heatColors[i+1])
	}
	for i := range heatColors {
		along := float32(i) / float32(len(heatColors)-1)
		label := geom.Sized(labels.Min.Shift(along*(labels.Width()-labelWidth), 0), labelWidth, labels.Height())
		p.text(label, alignment(along), colorTextFaint, strconv.Itoa(1<<(2*i)))
	}
	return plate
}
