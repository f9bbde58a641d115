package lower

import (
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/look"
)

// Appearance holds the inputs that decide how large and in what colour a renderer draws, for exports of points.
// A renderer sets those that it has.
type Appearance struct {
	Size   FloatInput
	Radius FloatInput // takes the place of the size where it is given
	Color  ColorInput
	Blend  TextInput // needed only if it can be DistortingBlend
}

// appearance returns the size and the colour that a system's particles are drawn with, by attribute.
// The colour is straight, and apart from the density.
func (s *System) appearance(p *Particle) map[string]wire.Value {
	drawn := map[string]wire.Value{schema.SizeAttribute: {p.BuiltIn(schema.SizeAttribute)[0].Mul(p.Space().OwnScale())}}
	renderer := s.leadingRenderer()
	if renderer == nil {
		return drawn
	}
	l, in := NewLayer(p.Entering(renderer), look.Billboard), CodeOf(renderer).Appearance
	drawn[schema.ColorAttribute] = in.Color.valueOr(l.Particle, 4, func() wire.Value { return l.BuiltIn(schema.ColorAttribute) })
	if in.Size.Input == nil {
		return drawn
	}
	diameter := l.DrawnSize(in.Size)
	if in.Radius.IsSet(l.Particle) {
		diameter = in.Radius.Given(l.Particle).Select(l.DrawnSize(in.Radius).MulConst(2), diameter)
	}
	drawn[schema.SizeAttribute] = wire.Value{diameter}
	return drawn
}

// leadingRenderer is the first that draws a system's particles in colour, or nil.
func (s *System) leadingRenderer() *resolve.Node {
	for _, renderer := range SystemInputs.Renderers.Linked(s.Node) {
		blend := CodeOf(renderer).Appearance.Blend
		distorts := blend.Input != nil && blend.Of(renderer).Text == DistortingBlend
		if !distorts && s.shows(renderer) {
			return renderer
		}
	}
	return nil
}
