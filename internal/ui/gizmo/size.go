package gizmo

import (
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/ui/geom"
)

// KnobRadius is in pixels.
const KnobRadius = 5

// Sizer returns a dot, and a knob on each side of a shape that reaches some way along each axis.
// A knob keeps clear of the dot, so that a flat shape can be given depth. A negative reach has none.
func Sizer(v View, at mgl64.Vec3, axes Axes, reach mgl64.Vec3) []Handle {
	const nearest = 34
	center, visible := v.Project(at)
	if !visible {
		return nil
	}
	handles := []Handle{{Shape: Dot, Origin: at, Direction: v.Forward(), Outline: []geom.Point{center}}}
	for i, axis := range axes {
		slant := v.Ray(center).Along.Cross(axis).Len()
		if slant <= 0.2 || reach[i] < 0 {
			continue
		}
		for _, out := range []mgl64.Vec3{axis, axis.Mul(-1)} {
			origin := at.Add(out.Mul(max(reach[i], nearest*v.PixelSize(at)/slant)))
			if point, visible := v.Project(origin); visible {
				handles = append(handles, Handle{Shape: Knob, Axis: i, Origin: origin, Direction: out, Outline: []geom.Point{point, center}})
			}
		}
	}
	return handles
}

// Beads returns a handle for each point in view, whose Axis is the point's index.
func Beads(v View, points []mgl64.Vec3) (handles []Handle) {
	for i, at := range points {
		if point, visible := v.Project(at); visible {
			handles = append(handles, Handle{Shape: Bead, Axis: i, Origin: at, Direction: v.Forward(), Outline: []geom.Point{point}})
		}
	}
	return handles
}
