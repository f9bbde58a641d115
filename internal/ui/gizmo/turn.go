package gizmo

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/ui/geom"
)

// RingRadius is in pixels.
const RingRadius = 64

// AxesOf returns the directions of a matrix's columns.
func AxesOf(m mgl64.Mat3) Axes {
	return Axes{m.Col(0).Normalize(), m.Col(1).Normalize(), m.Col(2).Normalize()}
}

// Turner returns a ring about each axis. Only the near half of one is there, unless it is seen face on.
func Turner(v View, at mgl64.Vec3, axes Axes) (handles []Handle) {
	const segments = 48
	center, visible := v.Project(at)
	if !visible {
		return nil
	}
	sight, radius := v.Ray(center).Along, RingRadius*v.PixelSize(at)
	for i, axis := range axes {
		near, sweep := axis.Mul(sight.Dot(axis)).Sub(sight), 1.1*math.Pi
		if near.Len() < 0.4 {
			near, sweep = axes[(i+1)%3], 2*math.Pi
		}
		near = near.Normalize()
		h := Handle{Shape: Ring, Axis: i, Origin: at, Direction: axis}
		for s := range segments + 1 {
			sin, cos := math.Sincos(sweep * (float64(s)/segments - 0.5))
			if point, visible := v.Project(at.Add(near.Mul(radius * cos)).Add(axis.Cross(near).Mul(radius * sin))); visible {
				h.Outline = append(h.Outline, point)
			}
		}
		handles = append(handles, h)
	}
	return handles
}

// Twist is a ring being held.
type Twist struct {
	Angle float64 // in radians, anticlockwise as seen from the axis's tip; it counts whole turns

	center, last geom.Point
	sign         float64
	tangent      geom.Point // set for a ring seen edge on, which is dragged along and not around
}

// Twist takes hold of a ring.
func (h Handle) Twist(v View, pointer geom.Point) Twist {
	center, _ := v.Project(h.Origin)
	sight := v.Ray(center).Along
	t := Twist{center: center, last: pointer, sign: math.Copysign(1, sight.Dot(h.Direction))}
	if math.Abs(sight.Dot(h.Direction)) < 0.3 {
		ahead, _ := v.Project(h.Origin.Add(sight.Cross(h.Direction).Normalize().Mul(v.PixelSize(h.Origin))))
		t.tangent = ahead.Sub(center)
	}
	return t
}

// Follow turns the ring after the pointer.
func (t *Twist) Follow(pointer geom.Point) {
	from, to, by := t.last.Sub(t.center), pointer.Sub(t.center), pointer.Sub(t.last)
	t.last = pointer
	if t.tangent != (geom.Point{}) {
		t.Angle += float64(by.X*t.tangent.X+by.Y*t.tangent.Y) / RingRadius
		return
	}
	t.Angle += t.sign * math.Atan2(float64(from.X*to.Y-from.Y*to.X), float64(from.X*to.X+from.Y*to.Y))
}

// Rotation turns about one of X, Y and Z.
func Rotation(axis int, radians float64) mgl64.Mat3 {
	return [...]func(float64) mgl64.Mat3{mgl64.Rotate3DX, mgl64.Rotate3DY, mgl64.Rotate3DZ}[axis](radians)
}

// FromEuler turns about X, then Y, then Z, by degrees.
func FromEuler(degrees mgl64.Vec3) mgl64.Mat3 {
	m := mgl64.Ident3()
	for axis, angle := range degrees {
		m = Rotation(axis, mgl64.DegToRad(angle)).Mul3(m)
	}
	return m
}

// ToEuler undoes FromEuler. Of all the answers it gives the nearest to some angles, so that keys do not flip.
func ToEuler(m mgl64.Mat3, near mgl64.Vec3) mgl64.Vec3 {
	level := math.Hypot(m.At(0, 0), m.At(1, 0))
	x, y, z := math.Atan2(m.At(2, 1), m.At(2, 2)), math.Atan2(-m.At(2, 0), level), math.Atan2(m.At(1, 0), m.At(0, 0))
	if level < 1e-7 { // X and Z now turn about one line, so Z is kept
		z = mgl64.DegToRad(near[2])
		rest := Rotation(2, -z).Mul3(m)
		x = math.Atan2(-rest.At(1, 2), rest.At(1, 1))
	}
	answers := [2]mgl64.Vec3{{x, y, z}, {x + math.Pi, math.Pi - y, z + math.Pi}}
	for a := range answers {
		for i, angle := range answers[a] {
			answers[a][i] = near[i] + math.Remainder(mgl64.RadToDeg(angle)-near[i], 360)
		}
	}
	if answers[1].Sub(near).Len() < answers[0].Sub(near).Len() {
		return answers[1]
	}
	return answers[0]
}
