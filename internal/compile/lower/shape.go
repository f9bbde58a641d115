package lower

import (
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/look"
)

// Motion is that of a surface where it is hit.
type Motion struct {
	Velocity, Acceleration kernel.Vec3
	Travel                 kernel.Vec3 // from then to the step's end
}

// Stretch returns the map that scales each axis.
func Stretch(by kernel.Vec3) kernel.Mat3 {
	zero := by[0].Builder().Const(0)
	return kernel.Mat3{{by[0], zero, zero}, {zero, by[1], zero}, {zero, zero, by[2]}}
}

// Shape is a surface that can be hit from either side.
type Shape struct {
	Frame
	// Sweep works in the frame's coordinates.
	Sweep func(p *Particle, path Path) Contact
	// Outline returns lines, and the map that takes them to the shape's size and direction.
	Outline func(p *Particle) ([]look.Line, kernel.Mat3)
}

// Shapes makes the node a shape that particles can hit.
func (n *Definition) Shapes(s Shape) {
	n.Provides(schema.Shape)
	n.shape = &s
}

// Contact is where a path first meets a surface.
type Contact struct {
	When      kernel.Float // a share of the path, or sim.Never
	May       kernel.Mask  // a cheap test that the path is near
	Touches   kernel.Mask  // unset if the search only got closer, and must go on from there
	Normal    kernel.Vec3  // on the particle's side
	Gap       kernel.Float // between the ball and the surface; negative if they overlap
	Curvature kernel.Float // positive in a bowl
	Skin      kernel.Float
	Side      kernel.Float // positive in front of the surface or outside it, and negative behind or within
}

// ScreenedBy returns the contact with a cheap test, outside which there is no hit.
func (c Contact) ScreenedBy(may kernel.Mask) Contact {
	c.May = may
	return c
}

// Where returns c where the mask is set, and the other elsewhere. The result has yet to be screened.
func (c Contact) Where(mask kernel.Mask, other Contact) Contact {
	return Contact{
		When: mask.Select(c.When, other.When), Touches: mask.SelectMask(c.Touches, other.Touches),
		Normal: mask.SelectVec(c.Normal, other.Normal), Gap: mask.Select(c.Gap, other.Gap),
		Curvature: mask.Select(c.Curvature, other.Curvature), Skin: c.Skin, Side: mask.Select(c.Side, other.Side),
	}
}

// Guide shows the node in hand in the viewport, once however many systems use it.
func (p *Particle) Guide(lines []look.Line, origin kernel.Vec3, linear kernel.Mat3) {
	name := [2]string{p.Node.ID}
	if p.System.Local() {
		name[1] = p.System.Node.ID
	}
	f := p.Compiler.family
	if slices.ContainsFunc(f.guides, func(g drawnGuide) bool { return g.name == name }) {
		return
	}
	for i := range linear {
		linear[i] = p.DirectionToWorld(linear[i])
	}
	f.guides = append(f.guides, drawnGuide{look.NewGuide(lines, p.toWorld(origin), linear), name})
}

// GuideKey tells apart the uses of a node in the viewport: one for each frame that it is in.
type GuideKey struct {
	Node  *resolve.Node
	Frame *System
}
