package lower

import (
	"slices"

	"mote/internal/compile/wire"
	"mote/internal/kernel"
)

// Handed is an attribute that an emitter's shape gives its particles.
type Handed struct {
	Name  string
	If    func(p *Particle) bool // nil for always
	Value func(p *Particle) wire.Value
}

// handed lists the attributes that the emitter's shape gives.
func (birth Birth) handed(p *Particle) []Handed {
	if birth.Trace != nil {
		return nil
	}
	all := slices.Clone(CodeOf(birth.Emitter).Emitter.Hands)
	return slices.DeleteFunc(all, func(h Handed) bool { return h.If != nil && !h.If(p) })
}

// fromShape returns one of those.
func (birth Birth) fromShape(p *Particle, name string) (wire.Value, bool) {
	for _, h := range birth.handed(p) {
		if h.Name == name {
			return h.Value(p), true
		}
	}
	return nil, false
}

// tinted multiplies a particle's colour by the shape's own.
func (birth Birth) tinted(p *Particle, color wire.Value) wire.Value {
	if birth.Trace != nil || CodeOf(birth.Emitter).Emitter.Tint == nil {
		return color
	}
	tint, ok := CodeOf(birth.Emitter).Emitter.Tint(p)
	if !ok {
		return color
	}
	return append(wire.FromVec(color.Vec().Mul(tint)), color[3])
}

// BirthNormal is the normal of the emitter's shape where the particle is born, turned as its velocity is.
func BirthNormal(p *Particle) kernel.Vec3 {
	_, normal := CodeOf(p.Node).Emitter.Place(p, p.Birth.Member)
	return p.Space().fromFrame(kernel.Euler(EmitterInputs.rotation.At(p)).Apply(normal)).UnitOr(normal)
}
