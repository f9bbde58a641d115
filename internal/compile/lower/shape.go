package lower

import (
	"slices"

	"mote/internal/compile/contact"
	"mote/internal/compile/link"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/look"
)

// Shape is a surface that can be hit from either side.
type Shape struct {
	Frame
	// Sweep works in the frame's coordinates.
	Sweep func(p *Particle, path contact.Path) contact.Hit
	// Outline returns lines, and the map that takes them to the shape's size and direction.
	Outline func(p *Particle) ([]look.Line, kernel.Mat3)
}

// Shapes makes the node a shape that particles can hit.
func (n *Definition) Shapes(s Shape) {
	n.Provides(schema.Shape)
	n.shape = &s
}

// Guide shows the node in hand in the viewport, once however many systems use it.
func (p *Particle) Guide(lines []look.Line, origin kernel.Vec3, linear kernel.Mat3) {
	name := [2]string{p.Node.ID}
	if p.System.Local() {
		name[1] = p.System.Node.ID
	}
	f := p.Compiler.family
	if slices.ContainsFunc(f.Guides, func(g link.Guide) bool { return g.Name == name }) {
		return
	}
	for i := range linear {
		linear[i] = p.Space().DirectionToWorld(linear[i])
	}
	f.Guides = append(f.Guides, link.Guide{Guide: look.NewGuide(lines, p.Space().toWorld(origin), linear), Name: name})
}
