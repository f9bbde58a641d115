package nodes

import (
	"cmp"

	"mote/internal/asset"
	"mote/internal/asset/texture"
	"mote/internal/compile/layer"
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
		stored = gatherTexel(in.whole(p, how.data), at, how)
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

// gatherTexel is look.Sampling in plain kernel code, which both back ends run.
func gatherTexel(sheet *texture.Sheet, at kernel.Vec3, how reading) value {
	b, table := at[0].Builder(), asset.Texels(sheet)
	texel := func(x, y kernel.Float) (channels value) {
		first := y.ToInt().MulConst(uint32(sheet.Width)).Add(x.ToInt()).ShiftLeft(1)
		for word := range uint32(2) {
			pair := b.Gather(table, first.AddConst(word)).Bits()
			channels = append(channels, pair.And(b.Int(texture.Full)).ToFloat(), pair.ShiftRight(16).ToFloat())
		}
		return channels
	}
	mix := func(from, to value, share kernel.Float) value {
		return from.With(to, func(from, to kernel.Float) kernel.Float { return from.Lerp(to, share) })
	}
	left, right, across := texelsAround(at[0], float64(sheet.Width), how)
	top, bottom, down := texelsAround(at[1], float64(sheet.Height), how)
	found := texel(left, top)
	if !how.nearest {
		found = mix(mix(found, texel(right, top), across), mix(texel(left, bottom), texel(right, bottom), across), down)
	}
	return found.Each(func(x kernel.Float) kernel.Float { return x.Div(b.Const(texture.Full)) })
}

// texelsAround finds the two texels round a coordinate, and the share of the second.
func texelsAround(x kernel.Float, size float64, how reading) (first, second, share kernel.Float) {
	if how.wrap == texture.Mirror {
		x = x.MulConst(0.5).Fract().MulConst(2).AddConst(-1).Abs().OneMinus()
	}
	x = x.IsFinite().Keep(x).Saturate().MulConst(size)
	if how.nearest {
		first = x.Floor().AtMost(size - 1)
		return first, first, first
	}
	first = x.AddConst(-0.5).Floor()
	second, share = first.AddConst(1), x.AddConst(-0.5).Sub(first)
	if how.wrap == texture.Repeat {
		return first.Below(0).Select(first.AddConst(size), first), second.Below(size).Keep(second), share
	}
	return first.AtLeast(0), second.AtMost(size - 1), share
}
