package nodes

import (
	"cmp"

	"mote/internal/asset"
	"mote/internal/asset/texture"
	"mote/internal/compile/layer"
	"mote/internal/compile/scatter"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/look"
)

var _ = declare("value.texture", "Texture", "Reads a picture's straight, linear colour. "+
	"`mask` is its brightness times its alpha. With a `uv` of its own, it works in the simulation too.", func(n *definition) {
	n.SearchWords = "sample image picture map material lookup"
	picture := imageSocket(n, "texture", "soft")
	uv := uvSocket(n, "Where it is read. 0, 0 is the top left, and 1, 1 the bottom right.")
	wrap := n.Choice("wrap", "What lies beyond its edges.", "repeat", "clamp", "mirror")
	filter := filterChoice(n)
	_, isData := fixedSwitch(n, "data", false, "The file holds numbers, such as a flow map's, so it is not decoded from sRGB.")
	n.Outputs = []schema.Output{
		{Name: "color", Kind: schema.Color}, {Name: "alpha", Kind: schema.Float}, {Name: "mask", Kind: schema.Float},
	}
	n.Value = func(p *particle, output int) value {
		how := reading{wrap: texture.Wrap(wrap.Index(p)), nearest: filter.Index(p) == 1, data: isData(p)}
		color := picture.read(p, uv.At(p), how)
		return []value{color, color[3:], {maskOf(color)}}[output]
	}
})

// maskOf is a straight colour's brightness, times its alpha.
func maskOf(color value) kernel.Float {
	return color.Vec().Dot(color[0].Builder().Vec(0.2126, 0.7152, 0.0722)).Mul(color[3])
}

// reading is how a texture is read. The zero value repeats, blends and decodes it.
type reading struct {
	wrap          texture.Wrap
	nearest, data bool
}

// read returns the picture's straight colour at a point.
func (in imageInput) read(p *particle, at kernel.Vec3, how reading) value {
	if how.wrap == texture.Repeat && !layer.OnSurface(at[:2]...) {
		at = at.Map(kernel.Float.Fract) // while it has all the digits of a wide value
	}
	at = at.Narrow()
	bound := p.Node.Inputs[in.Input]
	isFile := bound != nil && bound.Image != nil && !bound.Image.File.IsZero()
	var stored value
	if layer.OnSurface(at[:2]...) {
		sheet := in.cut(p, asset.Cutting{Columns: 1, Rows: 1, Data: how.data})
		stored = p.B.Call(look.Sampling{Sheet: sheet, Wrap: how.wrap, Nearest: how.nearest, Node: p.Node.ID}, at[0], at[1])
	} else {
		stored = scatter.Sample(in.whole(p, how.data), at, how.wrap, how.nearest)
	}
	if how.data && isFile {
		return stored
	}
	straight := stored.Vec().Scale(stored[3].AtLeast(1e-7).Inverse())
	return value{straight[0], straight[1], straight[2], stored[3]}
}

// whole returns the picture with its pixels, even if nothing is to be drawn.
func (in imageInput) whole(p *particle, data bool) *texture.Sheet {
	bound := p.Node.Inputs[in.Input]
	if bound == nil || bound.Image == nil {
		return cmp.Or(texture.BuiltIn(in.Default.Text), texture.BuiltIn("square"))
	}
	sheet, err := bound.Image.Whole(data)
	if err != nil {
		cannotDraw(p, in.Input, err)
		return texture.Placeholder()
	}
	return sheet
}
