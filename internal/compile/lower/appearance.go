package lower

import (
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/look"
)

// appearance returns the size and the colour that a system's particles are drawn with, by attribute.
// The colour is straight, and apart from the density.
func (s *System) appearance(p *Particle) map[string]Value {
	drawn := map[string]Value{schema.SizeAttribute: {p.BuiltIn(schema.SizeAttribute)[0].Mul(p.OwnScale())}}
	renderer := s.leadingRenderer()
	if renderer == nil {
		return drawn
	}
	l := NewLayer(p.Entering(renderer), look.Billboard)
	size, color := FloatInput{Socket{renderer.Type.Input("size")}}, colorInput{Socket{renderer.Type.Input("color")}}
	drawn[schema.ColorAttribute] = color.valueOr(l.Particle, 4, func() Value { return l.BuiltIn(schema.ColorAttribute) })
	if size.Input == nil {
		return drawn
	}
	// A metaball's radius takes the place of its size.
	radius := FloatInput{Socket{renderer.Type.Input("radius")}}
	paintInputs{size, color}.Apply(l, AlphaBlend)
	diameter := l.Record.Size
	if radius.Input != nil && radius.IsSet(l.Particle) {
		paintInputs{radius, color}.Apply(l, AlphaBlend)
		diameter = radius.Given(l.Particle).Select(l.Record.Size.MulConst(2), diameter)
	}
	drawn[schema.SizeAttribute] = Value{diameter}
	return drawn
}

// leadingRenderer is the first that draws a system's particles in colour, or nil.
func (s *System) leadingRenderer() *resolve.Node {
	for _, renderer := range SystemInputs.Renderers.Linked(s.Node) {
		blend := Socket{renderer.Type.Input("blend")}
		distorts := blend.Input != nil && blend.Of(renderer).Text == DistortingBlend
		if !distorts && s.shows(renderer) {
			return renderer
		}
	}
	return nil
}
