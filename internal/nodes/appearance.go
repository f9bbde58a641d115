package nodes

import "mote/internal/look"

// appearance returns the size and the colour that a system's particles are drawn with, by attribute.
// The colour is straight, and apart from the density.
func (s *system) appearance(p *particle) map[string]value {
	drawn := map[string]value{sizeAttribute: {p.builtIn(sizeAttribute)[0].Mul(p.ownScale())}}
	renderer := s.leadingRenderer()
	if renderer == nil {
		return drawn
	}
	l := newLayer(p.entering(renderer), look.Billboard)
	size, color := floatInput{socket{renderer.def.Input("size")}}, colorInput{socket{renderer.def.Input("color")}}
	drawn[colorAttribute] = color.valueOr(l.particle, 4, func() value { return l.builtIn(colorAttribute) })
	if size.Input == nil {
		return drawn
	}
	// A metaball's radius takes the place of its size.
	radius := floatInput{socket{renderer.def.Input("radius")}}
	paintInputs{size, color}.apply(l, alphaBlend)
	diameter := l.record.Size
	if radius.Input != nil && radius.IsSet(l.particle) {
		paintInputs{radius, color}.apply(l, alphaBlend)
		diameter = radius.Given(l.particle).Select(l.record.Size.MulConst(2), diameter)
	}
	drawn[sizeAttribute] = value{diameter}
	return drawn
}

// leadingRenderer is the first that draws a system's particles in colour, or nil.
func (s *system) leadingRenderer() *node {
	for _, renderer := range systemInputs.renderers.linked(s.node) {
		blend := socket{renderer.def.Input("blend")}
		distorts := blend.Input != nil && blend.of(renderer).Text == distortingBlend
		if !distorts && s.shows(renderer) {
			return renderer
		}
	}
	return nil
}
