package gizmo

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/ui/geom"
)

// Shape is what a handle looks like, and so what its drag is held to.
type Shape int

// The shapes.
const (
	Dot    Shape = iota // the plane of the screen
	Arrow               // the line along Direction
	Square              // the plane across Direction
	Ring                // a turn about Direction
	Knob                // the line along Direction, for a size
	Bead                // the plane of the screen, for one of a curve's points
)

// Handle is one part of a gizmo, laid out for a view.
type Handle struct {
	Shape             Shape
	Axis              int // 0 to 2: the one that Direction is, for its colour
	Origin, Direction mgl64.Vec3
	Grip              int // for a knob of a shape that has grips, which of them it is
	// Outline is a dot's centre, an arrow's tail and tip, a square's corners, a ring's arc, or a knob and its shape's middle.
	Outline []geom.Point
}

// Sizes are in pixels.
const (
	DotRadius   = 8
	arrowLength = 74
	arrowStart  = 14
	reach       = 7 // how near the pointer must come to an arrow
)

// Axes are a gizmo's three directions, each of length 1.
type Axes [3]mgl64.Vec3

// World is X, Y and Z.
var World = Axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

// Mover returns the handles that move a point: a dot, an arrow for each axis, and a square across the second,
// which is the ground's plane. Those seen end on or edge on are left out, since they cannot be steered.
func Mover(v View, at mgl64.Vec3, axes Axes) []Handle {
	center, visible := v.Project(at)
	if !visible {
		return nil
	}
	handles := []Handle{{Shape: Dot, Origin: at, Direction: v.Forward(), Outline: []geom.Point{center}}}
	sight, pixel := v.Ray(center).Along, v.PixelSize(at)
	add := func(shape Shape, axis int, offsets ...mgl64.Vec3) {
		h := Handle{Shape: shape, Axis: axis, Origin: at, Direction: axes[axis]}
		for _, offset := range offsets {
			point, visible := v.Project(at.Add(offset.Mul(pixel)))
			if !visible {
				return
			}
			h.Outline = append(h.Outline, point)
		}
		handles = append(handles, h)
	}
	for i, axis := range axes {
		if sight.Cross(axis).Len() > 0.2 {
			add(Arrow, i, axis.Mul(arrowStart), axis.Mul(arrowLength))
		}
	}
	if math.Abs(sight.Dot(axes[1])) > 0.1 {
		const near, far = 20, 52
		corner := func(a, b float64) mgl64.Vec3 { return axes[0].Mul(a).Add(axes[2].Mul(b)) }
		add(Square, 1, corner(near, near), corner(far, near), corner(far, far), corner(near, far))
	}
	return handles
}

// Pick returns the index of the handle under the pointer, or -1. A dot, knob or bead wins, then a square, then the nearest line.
func Pick(handles []Handle, pointer geom.Point) int {
	picked, least := -1, float32(reach)
	for i, h := range handles {
		switch o := h.Outline; {
		case h.Shape == Dot && pointer.Distance(o[0]) <= DotRadius+2,
			(h.Shape == Knob || h.Shape == Bead) && pointer.Distance(o[0]) <= KnobRadius+4:
			return i
		case h.Shape == Square && inside(o, pointer):
			picked, least = i, 0
		case h.Shape == Arrow || h.Shape == Ring:
			for s := 1; s < len(o); s++ {
				if distance := pointer.DistanceToSegment(o[s-1], o[s]); distance < least {
					picked, least = i, distance
				}
			}
		}
	}
	return picked
}

// inside takes a convex outline that runs either way.
func inside(outline []geom.Point, p geom.Point) bool {
	left := 0
	for i, from := range outline {
		edge, to := outline[(i+1)%len(outline)].Sub(from), p.Sub(from)
		if edge.X*to.Y > edge.Y*to.X {
			left++
		}
	}
	return left == 0 || left == len(outline)
}

// Drag is a handle being held.
type Drag struct {
	Handle
	grabbed mgl64.Vec3 // where it was taken, so that it does not jump to the pointer
}

// Grab takes hold of a handle where a ray meets it.
func (h Handle) Grab(r Ray) (Drag, bool) {
	grabbed, ok := h.meet(r)
	return Drag{h, grabbed}, ok
}

// Offset returns how far the handle has been moved, or reports false while the ray points where it cannot go.
func (d Drag) Offset(r Ray) (mgl64.Vec3, bool) {
	now, ok := d.meet(r)
	return now.Sub(d.grabbed), ok
}

func (h Handle) meet(r Ray) (mgl64.Vec3, bool) {
	if h.Shape == Arrow || h.Shape == Knob {
		return r.OnLine(h.Origin, h.Direction)
	}
	return r.OnPlane(h.Origin, h.Direction)
}
