package gizmo

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/compile/locate"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/geom"
)

// Tool is what a node's handles do.
type Tool int

// The tools.
const (
	Move Tool = iota
	Turn
	Size
	ToolCount
)

// NoPoint stands for the node itself, where one of its curve's points could be chosen.
const NoPoint = -1

// Target returns the input that a tool sets.
func (t Tool) Target(g *locate.Gizmo) locate.Target {
	switch {
	case t == Move:
		return g.Place
	case t == Size:
		return g.Size
	case g.Aim.Free():
		return g.Aim
	}
	return g.Turn
}

// For returns the tool if it can work on a gizmo, and otherwise the first tool that can.
func (t Tool) For(g *locate.Gizmo) Tool {
	for _, tool := range []Tool{t, Move, Turn, Size} {
		if tool.Target(g).Free() {
			return tool
		}
	}
	return t
}

// Manipulator is the handles of one node, for one tool.
type Manipulator struct {
	Pose  locate.Pose
	Tool  Tool
	Point int // the chosen point of its curve, which has the move handles instead, or NoPoint
}

// Handles lays the handles out for a view.
func (m Manipulator) Handles(v View) (handles []Handle) {
	p := m.Pose
	var points []mgl64.Vec3
	if p.HasFreePoint() {
		for _, control := range p.Controls() {
			points = append(points, p.World(control))
		}
	}
	switch {
	case m.Point != NoPoint && m.Point < len(points) && p.PointTarget(m.Point).Free():
		handles = Mover(v, points[m.Point], AxesOf(p.Axes))
	case !m.Tool.Target(p.Gizmo).Free():
	case m.Tool == Move:
		handles = Mover(v, p.Origin, AxesOf(p.Frame))
	case m.Tool == Turn:
		handles = Turner(v, p.Origin, AxesOf(p.Frame))
	case len(p.Grips()) > 0:
		handles = gripKnobs(v, p)
	default:
		var reach mgl64.Vec3
		for i := range reach {
			reach[i] = m.metresPerUnit(i) * p.Extent[i]
			if p.Reach[i] == 0 {
				reach[i] = -1
			}
		}
		handles = Sizer(v, p.Origin, AxesOf(p.Axes), reach)
	}
	driven := func(bead Handle) bool { return !p.PointTarget(bead.Axis).Free() }
	return append(handles, slices.DeleteFunc(Beads(v, points), driven)...)
}

func (m Manipulator) metresPerUnit(axis int) float64 {
	return m.Pose.Reach[axis] * m.Pose.Axes.Col(axis).Len()
}

// Change is a drag of one of a manipulator's handles.
type Change struct {
	Manipulator // as it was when the handle was taken
	Drag        Drag
	Target      locate.Target

	from   geom.Point
	twist  Twist
	angles mgl64.Vec3 // the last given
}

// Grab takes hold of one of the handles.
func (m Manipulator) Grab(v View, h Handle, pointer geom.Point) (*Change, bool) {
	c := &Change{Manipulator: m, Target: m.Tool.Target(m.Pose.Gizmo), from: pointer, angles: m.Pose.Rotation}
	if h.Shape == Bead {
		c.Point = h.Axis
	}
	if c.Point != NoPoint {
		c.Target = m.Pose.PointTarget(c.Point)
	} else if grips := m.Pose.Grips(); h.Shape == Knob && len(grips) > 0 {
		c.Target = grips[h.Grip].Target
	}
	var ok bool
	c.Drag, ok = h.Grab(v.Ray(pointer))
	if h.Shape == Ring {
		c.twist, ok = h.Twist(v, pointer), true
	}
	return c, ok
}

// Value returns the input's value for the pointer's place, or reports false while that is where the handle cannot go.
func (c *Change) Value(v View, pointer geom.Point, snap bool) (effect.Value, bool) {
	if c.Drag.Shape == Ring {
		c.twist.Follow(pointer)
		turned := c.turned(snap)
		return effect.NumbersOf(turned[:]...), true
	}
	offset, ok := c.Drag.Offset(v.Ray(pointer))
	p, pixel := c.Pose, v.PixelSize(c.Drag.Origin)
	switch {
	case c.Point != NoPoint:
		return c.bent(p.Axes.Inv().Mul3x1(offset), pixel/p.Axes.Col(0).Len(), snap), ok
	case c.Tool == Move:
		moved := MovedBy(written(p.Position), p.Frame.Inv().Mul3x1(offset), pixel/p.Frame.Col(0).Len(), snap)
		return effect.NumbersOf(moved[:]...), ok
	case len(p.Grips()) > 0:
		return c.gripped(offset, pixel, snap), ok
	}
	return c.sized(offset, pointer, pixel, snap), ok
}

func (c *Change) turned(snap bool) mgl64.Vec3 {
	step := 0.1
	if snap {
		step = 15
	}
	turn := Rotation(c.Drag.Axis, mgl64.DegToRad(step*math.Round(mgl64.RadToDeg(c.twist.Angle)/step)))
	if c.Pose.Aim.Free() {
		aim := written(c.Pose.Direction)
		if aim.Len() == 0 {
			return aim
		}
		return rounded(turn.Mul3x1(aim), aim.Len()/1000)
	}
	c.angles = ToEuler(turn.Mul3(FromEuler(written(c.Pose.Rotation))), c.angles)
	return rounded(c.angles, 0.01)
}

// bent moves a point of the curve. An anchor takes the points beside it along, which keeps the curve smooth there.
func (c *Change) bent(offset mgl64.Vec3, pixel float64, snap bool) effect.Value {
	points := slices.Clone(c.Pose.Controls())
	from := points[c.Point]
	if c.Target.Input.Kind == schema.Vector {
		end := MovedBy(written(from), offset, pixel, snap)
		return effect.NumbersOf(end[:]...)
	}
	points[c.Point] = MovedBy(from, offset, pixel, snap)
	items := make([]effect.Value, len(points))
	for i, point := range points {
		if c.Point%3 == 0 && (i == c.Point-1 || i == c.Point+1) {
			point = rounded(point.Add(points[c.Point].Sub(from)), 1e-9)
		}
		items[i] = effect.NumbersOf(point[:]...)
	}
	return effect.ListOf(items...)
}

// sized follows a knob, or for the dot doubles every side as the pointer goes some way to the right.
func (c *Change) sized(offset mgl64.Vec3, pointer geom.Point, pixel float64, snap bool) effect.Value {
	const doubling = 100 // pixels
	size, axis, in := written(c.Pose.Extent), c.Drag.Axis, c.Target.Input
	if c.Drag.Shape == Knob {
		unit := c.metresPerUnit(axis)
		size[axis] = roundTo(size[axis]+offset.Dot(c.Drag.Direction)/unit, pixel/unit, snap)
	} else {
		factor := math.Exp2(float64(pointer.X-c.from.X) / doubling)
		if snap {
			factor = max(math.Round(factor*4), 1) / 4
		}
		size = rounded(size.Mul(factor), max(size.Len()*factor/1000, 1e-9))
	}
	// An input that cannot be zero stops at a size that can still be dragged back.
	least := 0.0
	if in.Min > 0 {
		least = max(in.Min, 0.001)
	}
	size[axis] = max(size[axis], least)
	if in.Kind != schema.Vector {
		return effect.NumberOf(size[axis])
	}
	return effect.NumbersOf(size[:]...)
}

// MovedBy rounds only the parts that move, so that a drag along one axis leaves the others as they were typed.
func MovedBy(from, offset mgl64.Vec3, pixel float64, snap bool) mgl64.Vec3 {
	for i, by := range offset {
		if math.Abs(by) > pixel/100 {
			from[i] = roundTo(from[i]+by, pixel, snap)
		}
	}
	return from
}

// roundTo keeps the digits that a pixel tells apart. Snapping goes to a power of ten that is at least 4 pixels wide.
func roundTo(x, pixel float64, snap bool) float64 {
	if !snap {
		return ramp.Round(x, pixel)
	}
	step := math.Pow(10, math.Ceil(math.Log10(4*pixel)))
	return ramp.Round(math.Round(x/step)*step, step)
}

func rounded(v mgl64.Vec3, step float64) mgl64.Vec3 {
	return mgl64.Vec3{ramp.Round(v[0], step), ramp.Round(v[1], step), ramp.Round(v[2], step)}
}

// written recovers a number as the user wrote it: the shortest decimal that gives the same float32.
func written(v mgl64.Vec3) mgl64.Vec3 {
	for i, x := range v {
		v[i], _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', -1, 32), 64)
	}
	return v
}
