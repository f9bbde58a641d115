package locate

import (
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/compile/lower"
	"mote/internal/compile/resolve"
	"mote/internal/kernel"
)

// Grip is a knob that sets one length of a shape.
type Grip struct {
	Target
	Axis  int        // of the node's own, along which it is dragged
	At    mgl64.Vec3 // in the node's own space
	Value float64
}

// form describes a shape that is more than a stretched outline. Its points follow the pose's own vectors: the ends if it
// has any, then each grip's place and value, then the paths.
type form struct {
	ends  []Target
	grips []Grip
	paths []int // the number of points in each
}

func newForm(inputs lower.Gizmo, p *lower.Particle, visible *resolve.Node) (f form, points []kernel.Vec3) {
	for _, name := range inputs.Ends {
		if name != "" {
			f.ends, points = append(f.ends, targetOf(p.Node, visible, name)), append(points, p.VectorNamed(name))
		}
	}
	if inputs.Grips != nil {
		for _, grip := range inputs.Grips(p) {
			f.grips = append(f.grips, Grip{Target: targetOf(p.Node, visible, grip.Input), Axis: grip.Axis})
			points = append(points, grip.At, grip.Value.Splat())
		}
	}
	if inputs.Paths != nil {
		for _, path := range inputs.Paths(p) {
			f.paths, points = append(f.paths, len(path)), append(points, path...)
		}
	}
	return f, points
}

// Controls returns the points that shape a curve or a line. The caller must not change them.
func (p Pose) Controls() []mgl64.Vec3 {
	if len(p.form.ends) > 0 {
		return p.points[:len(p.form.ends)]
	}
	return p.controls
}

// PointTarget returns the input that holds one of the Controls.
func (g *Gizmo) PointTarget(index int) Target {
	if index >= 0 && index < len(g.form.ends) {
		return g.form.ends[index]
	}
	return g.Points
}

// HasFreePoint reports whether any of the Controls can be moved.
func (g *Gizmo) HasFreePoint() bool { return g.PointTarget(0).Free() || g.PointTarget(1).Free() }

// Grips returns the knobs that stand in for the usual handles of the size, if it has any.
func (p Pose) Grips() (grips []Grip) {
	points := p.points[len(p.form.ends):]
	for i, grip := range p.form.grips {
		grip.At, grip.Value = points[2*i], points[2*i+1][0]
		grips = append(grips, grip)
	}
	return grips
}

// tracePaths yields the lines of the form in the world.
func (p Pose) tracePaths(yield func(from, to mgl64.Vec3) bool) {
	points := p.points[len(p.form.ends)+2*len(p.form.grips):]
	for _, length := range p.form.paths {
		for i := 1; i < length; i++ {
			if !yield(p.World(points[i-1]), p.World(points[i])) {
				return
			}
		}
		points = points[length:]
	}
}
