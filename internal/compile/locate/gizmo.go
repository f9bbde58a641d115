package locate

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
)

// Gizmo is one use of a node that has a place or a direction in the world.
type Gizmo struct {
	Node  string // in the graph being edited: for one within a group, the group node
	Type  *schema.Type
	Quiet bool // it is of interest only while its node is selected

	Place, Turn, Aim, Size, Points Target

	outline  []look.Line
	controls []mgl64.Vec3
	form     form
	pose     *kernel.Kernel
}

// Target is an input of a gizmo's Node that a handle may set: a literal, a random range, or a link to keyframes.
// It is zero if there is no such input, or if anything else drives it.
type Target struct {
	Name  string
	Input *schema.Input // the one that it ends up in
}

// Free reports whether there is an input to set.
func (t Target) Free() bool { return t.Input != nil }

// Pose is a gizmo at one time.
type Pose struct {
	*Gizmo
	Origin  mgl64.Vec3
	Heading mgl64.Vec3 // the way that it points or emits; zero for none
	Frame   mgl64.Mat3 // takes the inputs' directions into the world
	Axes    mgl64.Mat3 // the same for the node's own, after its rotation
	Reach   mgl64.Vec3 // how far it reaches along those for a size of 1

	// The values of the inputs. A size of one number is there three times.
	Position, Rotation, Direction, Extent mgl64.Vec3

	points []mgl64.Vec3 // of the form
}

const poseVectors = 13

// At returns the gizmo's pose, or reports false if that is not finite.
func (g *Gizmo) At(clock sim.Clock) (Pose, bool) {
	words := g.pose.Eval(look.ClockInputs(clock))
	v := make([]mgl64.Vec3, len(words)/3)
	for i, bits := range words {
		x := float64(math.Float32frombits(bits))
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return Pose{}, false
		}
		v[i/3][i%3] = x
	}
	return Pose{
		Gizmo: g, Origin: v[0], Heading: v[1],
		Frame: mgl64.Mat3FromCols(v[2], v[3], v[4]), Axes: mgl64.Mat3FromCols(v[5], v[6], v[7]), Reach: v[8],
		Position: v[9], Rotation: v[10], Direction: v[11], Extent: v[12], points: v[poseVectors:],
	}, true
}

// Outline yields its lines in the world, or an even sample of about the most that are wanted.
func (p Pose) Outline(most int) func(yield func(from, to mgl64.Vec3) bool) {
	if len(p.form.paths) > 0 {
		return p.tracePaths
	}
	linear := p.Axes.Mul3(mgl64.Diag3(p.Reach)).Mul3(mgl64.Diag3(p.Extent))
	place := func(v [3]float32) mgl64.Vec3 {
		return p.Origin.Add(linear.Mul3x1(mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}))
	}
	return func(yield func(from, to mgl64.Vec3) bool) {
		for i := 0; i < len(p.outline); i += 1 + len(p.outline)/max(most, 1) {
			if !yield(place(p.outline[i].From), place(p.outline[i].To)) {
				return
			}
		}
	}
}

// World returns where a point of the node's own space is.
func (p Pose) World(point mgl64.Vec3) mgl64.Vec3 { return p.Origin.Add(p.Axes.Mul3x1(point)) }
