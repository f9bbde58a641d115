package lower

import (
	"slices"

	"mote/internal/compile/link"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
)

// AddLayer adds a finished layer of the current node, which draws the particle's system.
func (p *Particle) AddLayer(layer look.Layer) {
	layer.Type = p.System.member
	family := p.Compiler.family
	family.Layers = append(family.Layers, link.Layer{Layer: layer, Renderer: p.Node.ID, System: p.System.Node.ID})
}

// ForAll returns an input's value, which may change with time but not from one particle to the next.
func (p *Particle) ForAll(in Socket, v ...kernel.Float) []kernel.Float {
	ofParticle := func(port string) bool { return !slices.Contains(sim.UniformPorts[:], port) && !sim.IsLive(port) }
	if slices.ContainsFunc(v, func(x kernel.Float) bool { return p.B.Reads(x, ofParticle) }) {
		p.Fail(in.Input, "it may change with time, but must be the same for all particles")
	}
	return v
}

// Index returns the place of a choice in its list.
func (in TextInput) Index(p *Particle) uint8 {
	return uint8(max(slices.Index(in.Choices, in.At(p)), 0))
}

// Guide shows the current node in the viewport, once however many systems use it.
func (p *Particle) Guide(outline look.Outline, origin kernel.Vec3, linear kernel.Mat3) {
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
	f.Guides = append(f.Guides, link.Guide{Guide: look.NewGuide(outline, p.Space().ToWorld(origin), linear), Name: name})
}

// Appearance holds the inputs that decide how large and in what colour a renderer draws, for exports of points.
// A renderer sets those that it has.
type Appearance struct {
	Size   FloatInput
	Radius FloatInput // takes the place of the size where it is given
	Color  ColorInput
	Blend  TextInput // needed only if it can distort
	// These multiply a size and a colour by the renderer's curve and gradient.
	SizeOverLife, ColorOverLife func(p *Particle, v wire.Value) wire.Value
}
