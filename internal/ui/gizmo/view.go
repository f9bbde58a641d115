// Package gizmo is the geometry of the handles that are dragged in the viewport. It draws nothing.
package gizmo

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/render"
	"mote/internal/ui/geom"
)

// View is a camera's picture in an area of the screen.
type View struct {
	Camera render.Camera
	Area   geom.Rect
}

// Ray returns the line of sight through a point of the screen.
func (v View) Ray(through geom.Point) Ray {
	from, height := through.Sub(v.Area.Center()), v.height()
	origin, along := v.Camera.Ray(float64(from.X)/height, -float64(from.Y)/height)
	return Ray{origin, along}
}

// Project returns where a point is on the screen, or reports false if it is behind the camera.
func (v View) Project(point mgl64.Vec3) (geom.Point, bool) {
	seen, scale := mgl64.TransformCoordinate(point, v.Camera.View()), v.PixelSize(point)
	if seen.Z() > -1e-6 {
		return geom.Point{}, false
	}
	return v.Area.Center().Shift(float32(seen.X()/scale), float32(-seen.Y()/scale)), true
}

// Projector projects many points faster than Project does.
type Projector struct {
	view         mgl64.Mat4
	center       geom.Point
	flat, spread float64 // a pixel's size is flat + spread · depth
}

// Projector returns one for the view.
func (v View) Projector() Projector {
	p := Projector{view: v.Camera.View(), center: v.Area.Center(), flat: v.Camera.Ortho / v.height()}
	if v.Camera.Ortho <= 0 {
		p.spread = 2 * math.Tan(mgl64.DegToRad(v.Camera.FOV)/2) / v.height()
	}
	return p
}

// Segment returns the part of a line that is in front of the camera, or reports false if none is.
func (p Projector) Segment(from, to mgl64.Vec3) (a, b geom.Point, visible bool) {
	back, front := mgl64.TransformCoordinate(from, p.view), mgl64.TransformCoordinate(to, p.view)
	swapped := back.Z() < front.Z()
	if swapped {
		back, front = front, back
	}
	if !(front.Z() < -1e-6) {
		return a, b, false
	}
	if near := front.Z() / 100; back.Z() > near {
		back = front.Add(back.Sub(front).Mul((near - front.Z()) / (back.Z() - front.Z())))
	}
	a, b = p.place(back), p.place(front)
	if swapped {
		a, b = b, a
	}
	return a, b, true
}

func (p Projector) place(seen mgl64.Vec3) geom.Point {
	scale := p.flat - p.spread*seen.Z()
	return p.center.Shift(float32(seen.X()/scale), float32(-seen.Y()/scale))
}

// PixelSize is the metres that a pixel spans at a point's depth. It keeps a handle one size on the screen.
func (v View) PixelSize(at mgl64.Vec3) float64 {
	if v.Camera.Ortho > 0 {
		return v.Camera.Ortho / v.height()
	}
	depth := -mgl64.TransformCoordinate(at, v.Camera.View()).Z()
	return 2 * depth * math.Tan(mgl64.DegToRad(v.Camera.FOV)/2) / v.height()
}

// Forward is the direction that the camera looks in.
func (v View) Forward() mgl64.Vec3 { return v.Ray(v.Area.Center()).Along }

func (v View) height() float64 { return float64(max(v.Area.Height(), 1)) }

// Ray is half a line. Along has length 1.
type Ray struct{ Origin, Along mgl64.Vec3 }

// grazing is the sine of the angle below which a pixel of drag would throw a point far away.
const grazing = 0.02

// OnPlane returns where the ray meets a plane, or reports false if it misses or only grazes it.
func (r Ray) OnPlane(point, normal mgl64.Vec3) (mgl64.Vec3, bool) {
	slope := r.Along.Dot(normal)
	if math.Abs(slope) < grazing {
		return mgl64.Vec3{}, false
	}
	distance := point.Sub(r.Origin).Dot(normal) / slope
	return r.Origin.Add(r.Along.Mul(distance)), distance > 0
}

// OnLine returns the point of a line that is nearest the ray, or reports false if the two are parallel or part ways.
func (r Ray) OnLine(point, along mgl64.Vec3) (mgl64.Vec3, bool) {
	across := r.Along.Sub(along.Mul(r.Along.Dot(along)))
	if across.Len() < grazing {
		return mgl64.Vec3{}, false
	}
	nearest, ok := r.OnPlane(point, across.Normalize())
	return point.Add(along.Mul(nearest.Sub(point).Dot(along))), ok
}
