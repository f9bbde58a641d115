package control

import (
	"slices"
	"strconv"

	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// segmentPoints is how many points each cubic segment adds to a path: two handles and an end.
const segmentPoints = 3

func parsePoints(value effect.Value) (points [][]float64, ok bool) {
	for _, item := range value.Items {
		point, _ := item.Numbers()
		if len(point) != 3 {
			return nil, false
		}
		points = append(points, point)
	}
	return points, len(points) > 0
}

func pointsValue(points [][]float64) effect.Value {
	items := make([]effect.Value, len(points))
	for i, point := range points {
		items[i] = effect.NumbersOf(point...)
	}
	return effect.ListOf(items...)
}

// extendPath adds a segment that carries straight on, or completes one that lacks points.
func extendPath(points [][]float64) [][]float64 {
	last, step := points[len(points)-1], []float64{1, 0, 0}
	if before := points[max(len(points)-2, 0)]; !slices.Equal(before, last) {
		step = []float64{last[0] - before[0], last[1] - before[1], last[2] - before[2]}
	}
	points = slices.Clone(points)
	for n := range segmentPoints - (len(points)-1)%segmentPoints {
		point := make([]float64, 3)
		for axis := range point {
			point[axis] = ramp.Round(min(max(last[axis]+float64(n+1)*step[axis], -1e9), 1e9), 1e-6)
		}
		points = append(points, point)
	}
	return points
}

// pointsControl lists a path's control points below the input's own row.
func (cs *Set) pointsControl(col *widget.Column, area geom.Rect, s Slot, points [][]float64) {
	cs.ui.Paint().Text(area.Inset(8, 0), widget.AlignLeft, theme.TextFaint, format.Counted(len(points), "point"))
	nextRow := func() (label, control geom.Rect) {
		col.Take(3)
		label, control = col.Take(theme.FieldHeight).CutLeft(area.Min.X - col.Rest.Min.X)
		control.Max.X = area.Max.X
		return label.Inset(12, 0), control
	}
	for i, point := range points {
		label, control := nextRow()
		if i%segmentPoints == 0 {
			cs.ui.Paint().Text(label, widget.AlignLeft, theme.TextSoft, "Anchor "+strconv.Itoa(i/segmentPoints+1))
		} else {
			cs.ui.Paint().Text(label.Inset(10, 0), widget.AlignLeft, theme.TextFaint, "Handle")
		}
		cs.ui.Fields.Numbers(s.Key+strconv.Itoa(i), control, point, widget.Unbounded(), func(moved []float64) {
			changed := slices.Clone(points)
			changed[i] = moved
			s.Set(pointsValue(changed))
		})
	}
	_, control := nextRow()
	pair := widget.Cells(control, 2, 3)
	if cs.ui.Button("Extend", pair[0], theme.Field) {
		s.Set(pointsValue(extendPath(points)))
	}
	if segments := (len(points) - 2) / segmentPoints; segments > 0 && cs.ui.Button("Shorten", pair[1], theme.Field) {
		s.Set(pointsValue(points[:segments*segmentPoints+1]))
	}
}
