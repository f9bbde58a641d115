package nodes

import (
	"mote/internal/compile/layer"
	"mote/internal/compile/lower"
	"mote/internal/look"
)

// paintInputs are those of nearly every renderer.
type paintInputs struct {
	size  lower.FloatInput
	color lower.ColorInput
}

// paints declares a renderer's `size` and `color`.
func paints(n *definition, sizeHelp string) paintInputs {
	in := paintInputs{
		size:  n.Float("size", 0, sizeHelp, unit("m"), atLeast(0), slider(0, 2), optional("the particle's")),
		color: n.Color("Multiplies the texture. Values above 1 are brighter than white.", optional("the particle's")),
	}
	n.Appearance.Size = in.size
	n.Appearance.Color = in.color
	return in
}

func (in paintInputs) apply(l *layer.Layer, blend string) {
	l.Record.Size = l.DrawnSize(in.size)
	l.Paint(in.color, blend)
}

// surfaceInputs are those of the renderers that draw solids.
type surfaceInputs struct {
	blend                 lower.TextInput
	lighting, gloss, bias lower.FloatInput
}

// shades declares the inputs of a renderer that draws solids.
func shades(n *definition) surfaceInputs {
	return surfaceInputs{
		blend: n.Choice("blend", "Alpha covers what is behind, and is solid where alpha is 1; add only brightens it.",
			layer.AlphaBlend, layer.AdditiveBlend),
		lighting: n.Float("lighting", 1, "1 is lit, and 0 glows in its own colour.", between(0, 1)),
		gloss:    n.Float("gloss", 0, "From matt to wet.", between(0, 1)),
		bias:     sortBias(n),
	}
}

// sortBias declares a renderer's `sort_bias`.
func sortBias(n *definition) lower.FloatInput {
	return n.Float("sort_bias", 0, "Sorts it as if it were this much nearer the camera.", unit("m"), slider(-2, 2))
}

// apply fills in the shading. The colour and the texture must be set first, as they decide whether a record is solid.
func (in surfaceInputs) apply(l *layer.Layer) {
	l.Setting(look.Lighting, in.lighting.Socket, in.lighting.At(l.Particle))
	l.Setting(look.Gloss, in.gloss.Socket, in.gloss.At(l.Particle))
	l.Record.Bias = in.bias.At(l.Particle)
	m := &l.Material
	if (m.Texture == nil || m.Texture.Opaque) && (m.Model == nil || !m.Model.Translucent) {
		l.Apart = l.Record.Color[3].Above(look.SolidAlpha)
	}
}
