package nodes

import (
	"mote/internal/compile/layer"
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/look"
)

var _ = declare("render.ring", "Ring", "Draws a band round the particle's Y axis: a ring, an arc, a disc, a cone, "+
	"a cylinder or a spiral. The texture's u runs along the arc, and its v from the outer edge to the inner.", func(n *definition) {
	n.SearchWords = "arc slash shockwave circle cylinder cone column spiral helix disc swoosh"
	picture := imageSocket(n, "texture", "square")
	paint := paints(n, "The unit of its radii and its height.", schema.OnSurface)
	blend := blends(n, layer.PremultipliedBlend, layer.DistortingBlend)
	sides := n.Choice("sides", "Which faces are drawn. The front is a cylinder's or a cone's outside.", "both", "front", "back")
	band := ringInputs{
		inner:  n.Float("inner", 0.5, "The radius of the inner edge.", atLeast(0), slider(0, 2)),
		outer:  n.Float("outer", 1, "The radius of the outer edge.", atLeast(0), slider(0, 2)),
		height: n.Float("height", 0, "Lifts the outer edge. With equal radii, that makes a cylinder.", slider(-2, 4)),
		arc:    n.Float("arc", 360, "How far it runs from +X, anticlockwise from above.", unit("°"), slider(0, 720)),
		bulge:  n.Float("bulge", 0, "Is added to the radius halfway between the edges.", slider(-1, 1)),
		rise:   n.Float("rise", 0, "Lifts the end of the arc, for a helix.", slider(-4, 4)),
		widen:  n.Float("widen", 0, "Is added to both radii by the end of the arc, for a spiral.", slider(-1, 2)),
		taper:  n.Float("taper", 0, "Narrows it towards both ends of the arc. 1 makes a crescent.", between(0, 1)),
	}
	segments := n.Integer("segments", 64, "The straight pieces along the arc.", between(3, 512), schema.Fixed)
	rows := n.Integer("rows_across", 4, "The straight pieces from one edge to the other.", between(1, 64), schema.Fixed)
	hard := optional("a hard edge")
	softOuter := n.Float("soft_outer", 0.3, "The share of its width over which the outer edge fades.", between(0, 1), hard)
	softInner := n.Float("soft_inner", 0.3, "The same for the inner edge.", between(0, 1), hard)
	softEnds := n.Float("soft_ends", 0.2, "The share of the arc over which each end fades.", between(0, 0.5), hard)
	facing := n.Choice("facing", "With `velocity`, its Y axis points the way that it moves, or last moved.",
		"orientation", "velocity")
	rotation := n.Vector("rotation", xyz{}, "Turns it about X, then Y, then Z.", unit("°"))
	shading, distortion := shades(n, 0), distortion(n)
	flipbook, surface, normals := flipbook(n), surfaces(n), normalMap(n)
	n.Section("Look", picture, paint.size, paint.color, blend, sides, paint.sizeOverLife, paint.colorOverLife)
	n.Section("Shape", band.inner, band.outer, band.height, band.arc, band.bulge, band.taper, band.rise, band.widen, segments, rows)
	n.Section("Edges", softOuter, softInner, softEnds)
	n.Section("Placement", facing, rotation)
	flipbook.section(n)
	surface.section(n)
	n.Section("Shading", shading.lighting, shading.gloss, shading.softness, distortion, shading.bias)
	normals.section(n)
	layer.Define(n, look.Mesh, func(l *layer.Layer) {
		p, b := l.Particle, l.B
		paint.apply(l, blend.At(p))
		flipbook.apply(l, picture, blend.At(p))
		l.Material.Model = look.Grid(max(int(p.Constant(segments)), 1), max(int(p.Constant(rows)), 1))
		l.Material.Sides = look.Both + look.Sides(sides.Index(p))
		if l.Material.Sides == look.Both && blend.At(p) != layer.AlphaBlend && blend.At(p) != layer.PremultipliedBlend {
			l.Material.Sides = look.Outside // the order of its faces cannot show, so it is drawn once
		}
		turn := turnOf(l, rotation, facing)
		l.Record.Shape = [4]kernel.Float{turn.V[0], turn.V[1], turn.V[2], turn.W}
		l.Setting(look.ScaleX, lower.Socket{}, b.Const(1), b.Const(1), b.Const(1))
		l.Setting(look.Distortion, distortion.Socket, distortion.At(p))
		u, v := b.Load(look.SurfacePorts[look.SurfaceUV]), b.Load(look.SurfacePorts[look.SurfaceUV+1])
		band.shape(l, u, v)
		for _, edge := range []struct {
			width    lower.FloatInput
			distance kernel.Float
		}{{softOuter, v}, {softInner, v.OneMinus()}, {softEnds, u.Min(u.OneMinus())}} {
			if edge.width.IsSet(p) {
				width := edge.width.At(p)
				l.Fade(width.Above(0).Select(edge.distance.Div(width).Saturate().Ease(), b.Const(1)))
			}
		}
		normals.apply(l, flipbook)
		surface.apply(l)
		shading.apply(l)
		// A flat ring often lies on the ground, where only what is blended is sure to show.
		l.Apart = l.Apart.And(b.Bool(l.Material.Distorts).Or(band.height.At(p).IsZero().Not()))
	})
})

type ringInputs struct{ inner, outer, height, arc, bulge, rise, widen, taper lower.FloatInput }

// shape bends a grid into the band, and bounds it.
func (in ringInputs) shape(l *layer.Layer, u, v kernel.Float) {
	p, zero := l.Particle, l.B.Const(0)
	inner, outer, height, bulge := in.inner.At(p), in.outer.At(p), in.height.At(p), in.bulge.At(p)
	arc, rise, widen := in.arc.At(p).Narrow(), in.rise.At(p), in.widen.At(p)
	// Turning the grid over keeps the front of its triangles on the outside.
	over := height.Mul(arc).Below(0)
	v = over.Select(v.OneMinus(), v)
	hump := func(x kernel.Float) kernel.Float { return x.Mul(x.OneMinus()).MulConst(4) }
	inward := v.Mul(hump(u).OneMinus().Mul(in.taper.At(p)).OneMinus())
	radius := outer.Lerp(inner, inward).Add(hump(inward).Mul(bulge)).Add(u.Mul(widen)).AtLeast(0)
	sin, cos := u.Mul(arc.MulConst(1.0 / 360)).SinCosTurns()
	outward := kernel.Vec3{cos, zero, sin.Neg()}
	point := outward.Scale(radius)
	point[1] = inward.OneMinus().Mul(height).Add(u.Mul(rise))
	flare := outer.Sub(inner).Sub(inward.MulConst(-8).AddConst(4).Mul(bulge))
	normal := outward.Scale(height).Sub(kernel.Vec3{zero, flare, zero})
	normal = over.SelectVec(normal.ScaleConst(-1), normal).Scale(arc.Below(0).Select(l.B.Const(-1), l.B.Const(1)))
	l.Shade(look.Shaping, look.ShadePoint, point[:]...)
	l.Shade(look.Shaping, look.ShadeNormal, normal[:]...)
	l.Shade(look.Shaping, look.ShadeUV, u, v)
	reach := kernel.Vec3{inner.Max(outer).Add(bulge.AtLeast(0)).Add(widen.AtLeast(0)), height.Abs().Add(rise.Abs()), zero}
	l.Record.Radius = reach.Length().Mul(l.Record.Size)
}
