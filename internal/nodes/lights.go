package nodes

import (
	"mote/internal/compile/layer"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/look"
)

var _ = declare("render.light", "Light", "Makes each particle a lamp, which is not seen itself. "+
	"It lights meshes, reference meshes and whatever else has `lighting`, and casts no shadows. "+
	"Its opacity and density scale its light.", func(n *definition) {
	n.SearchWords = "lamp point illuminate flash"
	color := n.Color("The light at one metre. It falls with the square of the distance.", optional("the particle's"))
	intensity := n.Float("intensity", 1, "Multiplies the colour.", atLeast(0), slider(0, 20))
	radius := n.Float("radius", 3, "The light fades to nothing at this distance. Less is faster.",
		unit("m"), atLeast(0), slider(0, 10))
	overLife(n, "the radius")
	offset := n.Vector("offset", xyz{}, "Moves it from the particle, for instance up from the ground.", unit("m"), slider(-1, 1))
	n.Appearance.Color = color
	layer.Define(n, look.Lamp, func(l *layer.Layer) {
		p, r := l.Particle, &l.Record
		l.Paint(color, layer.AdditiveBlend)
		// A system that is scaled lights a scene of its own scale as it did before.
		scale := p.Space().OwnScale()
		for i := range 3 {
			r.Color[i] = r.Color[i].Mul(intensity.At(p).Mul(scale).Mul(scale)).AtLeast(0).AtMost(1e9)
		}
		r.Size = l.SizeOverLife(radius.At(p).Mul(scale).AtLeast(0))
		r.Radius, l.Apart = r.Size, p.B.Bool(true)
		l.Displace(offset.At(p))
	})
})

var _ = declare("render.decal", "Decal", "Projects a textured square down the particle's Y axis, onto the solids near it. "+
	"It fades where they are edge-on to that axis, and leaves out those that face away.", func(n *definition) {
	n.SearchWords = "project scorch splat mark stain crack footprint ground"
	picture := imageSocket(n, "texture", "soft")
	paint := paints(n, "The square's side.", schema.OnSurface)
	blend := blends(n, layer.PremultipliedBlend)
	depth := n.Float("depth", 1, "It reaches half of this above the particle, and half below.",
		unit("m"), atLeast(0), slider(0, 4), optional("its size"))
	facing := n.Choice("facing", "With `velocity`, its Y axis points the way that it moves, or last moved.",
		"orientation", "velocity")
	rotation := n.Vector("rotation", xyz{}, "Turns it about X, then Y, then Z.", unit("°"))
	flipbook, surface := flipbook(n), surfaces(n)
	lighting := n.Float("lighting", 0, "1 is lit as the solid under it is, and 0 glows in its own colour.", between(0, 1))
	gloss := n.Float("gloss", 0, "From matt to wet.", between(0, 1))
	n.Section("Look", picture, paint.size, paint.color, blend, paint.sizeOverLife, paint.colorOverLife)
	n.Section("Placement", depth, facing, rotation)
	flipbook.section(n)
	surface.section(n)
	n.Section("Shading", lighting, gloss)
	layer.Define(n, look.Decal, func(l *layer.Layer) {
		p, r := l.Particle, &l.Record
		paint.apply(l, blend.At(p))
		flipbook.apply(l, picture, blend.At(p))
		turn := turnOf(l, rotation, facing)
		r.Shape = [4]kernel.Float{turn.V[0], turn.V[1], turn.V[2], turn.W}
		deep := depth.Given(p).Select(depth.At(p).Mul(p.Space().OwnScale()), r.Size)
		r.Aspect = deep.Div(r.Size)
		r.Radius = r.Size.Min(deep).Above(0).Keep(kernel.Vec3{r.Size, deep, r.Size}.Length().MulConst(0.5))
		l.Apart = p.B.Bool(true)
		surface.apply(l)
		l.Setting(look.Lighting, lighting.Socket, lighting.At(p))
		l.Setting(look.Gloss, gloss.Socket, gloss.At(p))
	})
})
