package scatter

import (
	"mote/internal/asset"
	"mote/internal/asset/texture"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
)

// Sample is look.Sampling in plain kernel code, which both back ends run.
func Sample(sheet *texture.Sheet, at kernel.Vec3, wrap texture.Wrap, nearest bool) wire.Value {
	b, table := at[0].Builder(), asset.Texels(sheet)
	texel := func(x, y kernel.Float) (channels wire.Value) {
		first := y.ToInt().MulConst(uint32(sheet.Width)).Add(x.ToInt()).ShiftLeft(1)
		for word := range uint32(2) {
			pair := b.Gather(table, first.AddConst(word)).Bits()
			channels = append(channels, pair.And(b.Int(texture.Full)).ToFloat(), pair.ShiftRight(16).ToFloat())
		}
		return channels
	}
	mix := func(from, to wire.Value, share kernel.Float) wire.Value {
		return from.With(to, func(from, to kernel.Float) kernel.Float { return from.Lerp(to, share) })
	}
	left, right, across := texelsAround(at[0], float64(sheet.Width), wrap, nearest)
	top, bottom, down := texelsAround(at[1], float64(sheet.Height), wrap, nearest)
	found := texel(left, top)
	if !nearest {
		found = mix(mix(found, texel(right, top), across), mix(texel(left, bottom), texel(right, bottom), across), down)
	}
	return found.Each(func(x kernel.Float) kernel.Float { return x.Div(b.Const(texture.Full)) })
}

// texelsAround finds the two texels round a coordinate, and the share of the second.
func texelsAround(x kernel.Float, size float64, wrap texture.Wrap, nearest bool) (first, second, share kernel.Float) {
	if wrap == texture.Mirror {
		x = x.MulConst(0.5).Fract().MulConst(2).AddConst(-1).Abs().OneMinus()
	}
	x = x.IsFinite().Keep(x).Saturate().MulConst(size)
	if nearest {
		first = x.Floor().AtMost(size - 1)
		return first, first, first
	}
	first = x.AddConst(-0.5).Floor()
	second, share = first.AddConst(1), x.AddConst(-0.5).Sub(first)
	if wrap == texture.Repeat {
		return first.Below(0).Select(first.AddConst(size), first), second.Below(size).Keep(second), share
	}
	return first.AtLeast(0), second.AtMost(size - 1), share
}
