package layer

import (
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/look"
)

// The choices of `blend`.
const (
	AlphaBlend         = "alpha"
	AdditiveBlend      = "add"
	PremultipliedBlend = "premultiplied"
	MultiplyingBlend   = "multiply"
	SubtractingBlend   = "subtract"
	DistortingBlend    = "distort"
)

// DrawnSize reads a renderer's optional input for the size, and scales it as the system is scaled, and over life.
func (l *Layer) DrawnSize(in lower.FloatInput) kernel.Float {
	own := func() kernel.Float { return l.BuiltIn(schema.SizeAttribute)[0] }
	return l.SizeOverLife(in.Or(l.Particle, own).Mul(l.Space().OwnScale()).AtLeast(0))
}

// SizeOverLife multiplies a size by the renderer's curve, if it has one.
func (l *Layer) SizeOverLife(size kernel.Float) kernel.Float {
	if multiply := lower.CodeOf(l.Node).Appearance.SizeOverLife; multiply != nil {
		return multiply(l.Particle, wire.Value{size})[0]
	}
	return size
}

// ColorOverLife multiplies a colour by the renderer's gradient, if it has one.
func (l *Layer) ColorOverLife(color wire.Value) wire.Value {
	if multiply := lower.CodeOf(l.Node).Appearance.ColorOverLife; multiply != nil {
		return multiply(l.Particle, color)
	}
	return color
}

// Paint premultiplies the colour, so that the shaders need not tell covering from adding. A channel that differs over the
// surface is 1 in the record, and the shader gives it.
func (l *Layer) Paint(in lower.ColorInput, blend string) {
	own := l.BuiltIn(schema.ColorAttribute)
	color := l.ColorOverLife(in.Or(l.Particle, func() wire.Value { return own }))
	color = color.Each(func(channel kernel.Float) kernel.Float {
		if OnSurface(channel) {
			return channel.IsFinite().Keep(channel) // cut to the brightest colour, one such pixel would bloom over all
		}
		l.valid = l.valid.And(channel.IsFinite())
		return channel
	})
	color, density := l.Compiler.Options.Live.Tint(color, l.BuiltIn(schema.DensityAttribute)[0])
	alpha := color[3].Mul(density).Saturate()
	weight := alpha
	switch blend {
	case PremultipliedBlend:
		weight = density.Saturate()
	case AdditiveBlend:
		alpha = l.B.Const(0)
	case SubtractingBlend:
		alpha, l.Material.Blend = l.B.Const(0), look.Subtract
	case MultiplyingBlend:
		l.Material.Blend = look.Multiply
	case DistortingBlend:
		l.Material.Distorts, l.Apart = true, l.B.Bool(true)
	}
	// No sum of such colours can overflow.
	const brightest = 65504
	for i := range 3 {
		l.Record.Color[i] = color[i].AtLeast(0).AtMost(brightest).Mul(weight)
	}
	l.Record.Color[3] = alpha
	for i, channel := range l.Record.Color {
		if OnSurface(channel) {
			l.Shade(look.Shading, look.ShadeColor+i, channel)
			l.Record.Color[i] = l.B.Const(1)
		}
	}
}
