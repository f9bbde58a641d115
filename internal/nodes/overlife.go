package nodes

import (
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/kernel"
)

// overLifeInputs are a renderer's `size_over_life` and `color_over_life`.
type overLifeInputs struct{ sizeOverLife, colorOverLife lower.Socket }

// overLife declares them. sized names what the curve multiplies.
func overLife(n *definition, sized string) overLifeInputs {
	unset := []schema.Option{optional("no change"), schema.Extra}
	in := overLifeInputs{
		sizeOverLife: n.AddInput(schema.SizeOverLife, schema.Curve, effect.Value{},
			"Multiplies "+sized+", from the particle's birth at 0 to its death at 1.", unset),
		colorOverLife: n.AddInput(schema.ColorOverLife, schema.Gradient, effect.Value{},
			"Multiplies the colour and its opacity, from the particle's birth at 0 to its death at 1.", unset),
	}
	n.Appearance.SizeOverLife, n.Appearance.ColorOverLife = multiplyOverLife(in.sizeOverLife), multiplyOverLife(in.colorOverLife)
	return in
}

func multiplyOverLife(keys lower.Socket) func(p *particle, v value) value {
	return func(p *particle, v value) value {
		points, cause := schema.ReadKeys(keys.Literal(p), keys.Kind)
		if cause != "" {
			return v // it is not set, or its fault has been reported
		}
		factors := sampleKeys(p.Node.ID+"."+keys.Name, points, effect.Interpolations[0], p.Life())
		return v.With(factors, func(x, factor kernel.Float) kernel.Float { return x.Mul(factor.AtLeast(0)) })
	}
}

// scaleOf declares the `scale` of a curve or a gradient, and returns what multiplies by it.
func scaleOf(n *definition, keys schema.Kind) func(p *particle, v value) value {
	options := []schema.Option{optional("no change"), schema.Extra}
	in := n.AddInput("scale", schema.Any, effect.Value{},
		"Multiplies what it gives, so that the keys hold only the shape.", options)
	read := lower.AnyInput{Socket: in}.At
	if keys == schema.Gradient {
		in.Kind, read = schema.Color, lower.ColorInput{Socket: in}.At
	}
	return func(p *particle, v value) value {
		if !in.IsSet(p) {
			return v
		}
		return v.With(read(p), func(x, by kernel.Float) kernel.Float { return in.Given(p).Select(x.Mul(by), x) })
	}
}
