package gizmo

import (
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/compile/locate"
	"mote/internal/effect"
	"mote/internal/ui/geom"
)

// gripKnobs returns a knob for each of a shape's lengths that can be set, and dragged from this side.
func gripKnobs(v View, p locate.Pose) (handles []Handle) {
	for i, grip := range p.Grips() {
		at, out := p.World(grip.At), AxesOf(p.Axes)[grip.Axis]
		root := grip.At
		root[grip.Axis] -= grip.Value
		point, visible := v.Project(at)
		tail, tailVisible := v.Project(p.World(root))
		if grip.Free() && visible && tailVisible && v.Ray(point).Along.Cross(out).Len() > 0.2 {
			handles = append(handles, Handle{
				Shape: Knob, Axis: grip.Axis, Grip: i, Origin: at, Direction: out, Outline: []geom.Point{point, tail},
			})
		}
	}
	return handles
}

// gripped follows one of those knobs.
func (c *Change) gripped(offset mgl64.Vec3, pixel float64, snap bool) effect.Value {
	grip := c.Pose.Grips()[c.Drag.Grip]
	unit := c.Pose.Axes.Col(grip.Axis).Len()
	return effect.NumberOf(max(roundTo(grip.Value+offset.Dot(c.Drag.Direction)/unit, pixel/unit, snap), 0))
}
