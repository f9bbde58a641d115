package timelinepanel

import (
	"math"
	"slices"

	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

func (p curvePlot) paintGrid(ui *widget.Context, numbers theme.Color) {
	const markRoom = 28
	for _, value := range p.Span.Marks(int(p.Area.Height() / markRoom)) {
		y, ink := float32(math.Round(float64(p.Y(value)))), theme.Line.Alpha(0.4)
		if value == 0 {
			ink = theme.Line
		}
		ui.Paint().Fill(geom.Sized(geom.Pt(p.Area.Min.X, y), p.Area.Width(), 1), ink, 0)
		if y-15 >= p.Area.Min.Y {
			ui.Paint().Text(
				geom.Sized(geom.Pt(p.Area.Min.X+trackMargin+8, y-15), 90, 14),
				widget.AlignLeft,
				numbers,
				format.Number(value),
			)
		}
	}
}

func (ce *curveEditor) paint(plot curvePlot, shown []shownTrack) {
	if len(shown) == 0 {
		return
	}
	p, front, numbers := ce.ui.Paint(), shown[len(shown)-1], theme.TextFaint
	if len(shown) > 1 && !ce.tracks.chosen.shared && front.Width() == 1 {
		numbers = front.color.Mix(theme.Well, 0.25) // they hold for this track alone
	}
	plot.of(front).paintGrid(ce.ui, numbers)
	ce.paintStretch(plot)
	for _, t := range shown {
		lines, thickness, faded := plot.of(t).view(t.FPS).Lines(t.Tangents()), float32(1.3), float32(0.3)
		if t.ID == front.ID {
			thickness, faded = 1.8, 0
		}
		for _, component := range t.components() {
			p.Path(t.ink(component).Mix(theme.Well, faded), thickness, lines[component]...)
		}
	}
	if len(shown) > 1 {
		ce.paintNames(plot, shown)
	}
	ce.paintHandles(plot, shown)
	for _, t := range shown {
		marks := plot.marks(t)
		var hovered *keyMark
		if widget.Hovering(plot.Area) {
			hovered = nearestMark(marks, widget.Pointer())
		}
		ce.editor.paint(marks, hovered, func(i int) theme.Color { return t.ink(marks[i].component) })
	}
}

// paintNames writes each track's name by the right end of its curve, clear of the other names.
func (ce *curveEditor) paintNames(plot curvePlot, shown []shownTrack) {
	const width, height = 160, 14
	var taken []geom.Rect
	for _, t := range slices.Backward(shown) {
		component := t.components()[len(t.components())-1]
		y := plot.of(t).Y(t.Tangents().At(plot.view(t.FPS).Right)[component]) - height - 2
		y = min(max(y, plot.Area.Min.Y+2), plot.Area.Max.Y-height)
		label, way := geom.Sized(geom.Pt(plot.Area.Max.X-trackMargin-8-width, y).Round(), width, height), float32(2)
		if y > plot.Area.Center().Y {
			way = -way
		}
		for slices.ContainsFunc(taken, label.Overlaps) {
			label = geom.Sized(label.Min.Shift(0, way), width, height)
		}
		taken = append(taken, label)
		ce.ui.Paint().Text(label, widget.AlignRight, t.ink(component).Mix(theme.Well, 0.15), t.name())
	}
}
