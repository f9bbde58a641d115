package nodes

import (
	"slices"

	"mote/internal/compile/layer"
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/look"
)

// paintInputs are those of nearly every renderer.
type paintInputs struct {
	size  lower.FloatInput
	color lower.ColorInput
	overLifeInputs
}

// paints declares a renderer's `size` and `color`, and how they change over life. The options are for the colour.
func paints(n *definition, sizeHelp string, options ...schema.Option) paintInputs {
	in := paintInputs{
		size: n.Float("size", 0, sizeHelp, unit("m"), atLeast(0), slider(0, 2), optional("the particle's")),
		color: n.Color("Multiplies the texture. Values above 1 are brighter than white.",
			append(options, optional("the particle's"))...),
		overLifeInputs: overLife(n, "the size"),
	}
	n.Appearance.Size = in.size
	n.Appearance.Color = in.color
	return in
}

func (in paintInputs) apply(l *layer.Layer, blend string) {
	l.Record.Size = l.DrawnSize(in.size)
	l.Paint(in.color, blend)
}

// blends declares a renderer's `blend`, given the choices that only some have.
func blends(n *definition, more ...string) lower.TextInput {
	help := "Alpha covers what is behind, and add only brightens it. Multiply tints it, and subtract darkens it."
	if slices.Contains(more, layer.PremultipliedBlend) {
		help += " Premultiplied takes the texture's and the colour's light as they are, so one sprite can both cover and add."
	}
	if slices.Contains(more, layer.DistortingBlend) {
		help += " Distort shows nothing but heat haze."
	}
	n.Appearance.Blend = n.Choice("blend", help,
		slices.Concat([]string{layer.AlphaBlend, layer.AdditiveBlend}, more,
			[]string{layer.MultiplyingBlend, layer.SubtractingBlend})...)
	return n.Appearance.Blend
}

// shadingInputs are those of the renderers that can draw solids.
type shadingInputs struct{ lighting, gloss, softness, bias lower.FloatInput }

// shades declares them.
func shades(n *definition, lighting float64) shadingInputs {
	return shadingInputs{
		lighting: n.Float("lighting", lighting, "1 is lit, and 0 glows in its own colour.", between(0, 1)),
		gloss:    n.Float("gloss", 0, "From matt to wet.", between(0, 1)),
		softness: softness(n),
		bias:     sortBias(n),
	}
}

func softness(n *definition) lower.FloatInput {
	return n.Float("softness", 0, "It fades over this distance in front of anything solid, so that no hard line shows.",
		unit("m"), atLeast(0), slider(0, 2))
}

func distortion(n *definition) lower.FloatInput {
	return n.Float("distortion", 0.03, "With the blend `distort`, how far it shifts what is behind.",
		unit("m"), atLeast(0), slider(0, 0.3), onlyWith("blend", layer.DistortingBlend))
}

// sortBias declares a renderer's `sort_bias`.
func sortBias(n *definition) lower.FloatInput {
	return n.Float("sort_bias", 0, "Sorts it as if it were this much nearer the camera.", unit("m"), slider(-2, 2))
}

// apply fills in the shading. It comes last, as all else decides whether a record is solid.
func (in shadingInputs) apply(l *layer.Layer) {
	p, m := l.Particle, &l.Material
	l.Setting(look.Lighting, in.lighting.Socket, in.lighting.At(p))
	l.Setting(look.Gloss, in.gloss.Socket, in.gloss.At(p))
	l.Setting(look.Softness, in.softness.Socket, in.softness.At(p))
	l.Record.Bias = in.bias.At(p)
	// What measures its gap to the solids cannot be one of them.
	if m.Distorts || m.Blend != look.Over || l.ReadsGap() {
		return
	}
	alpha := l.Record.Color[3]
	covers := (m.Texture == nil || m.Texture.Opaque) && (m.Model == nil || !m.Model.Translucent) &&
		!l.Shaded(look.ShadeErosion) && !l.Shaded(look.ShadeColor+3)
	whole := alpha.Above(look.SolidAlpha).AndNot(l.Record.Erosion.Above(0))
	cut := l.Settings[look.Cutoff].Above(0).And(alpha.Above(0))
	l.Apart = p.B.Bool(covers).And(whole).Or(cut).And(l.Settings[look.Softness].IsZero())
}
