package nodes

import (
	"mote/internal/asset"
	"mote/internal/compile/layer"
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
)

var _ = declare("render.mesh", "Mesh", "Draws each particle as a lit flat shape, solid or model, "+
	"turned by its orientation.", func(n *definition) {
	n.SearchWords = "model object geometry debris"
	model := model(n, "cube")
	paint := paints(n, "A built-in shape's side or diameter. A file's coordinates are multiplied by it.")
	facing := n.Choice("facing", "With `velocity`, its Y axis points the way that it moves, or last moved.",
		"orientation", "velocity")
	surface := shades(n)
	n.Section("Look", model.mesh, model.texture, paint.size, paint.color, surface.blend)
	n.Section("Placement", facing, model.fit, model.scale, model.rotation)
	n.Section("Shading", surface.lighting, surface.gloss, surface.bias)
	layer.Define(n, look.Mesh, func(l *layer.Layer) {
		p := l.Particle
		paint.apply(l, surface.blend.At(p))
		turn := kernel.EulerQuat(model.rotation.At(p))
		if p.System.Existing(schema.OrientationAttribute) != nil {
			turn = turn.Then(kernel.AxisAngle(p.BuiltIn(schema.OrientationAttribute).Vec()))
		}
		if facing.At(p) == "velocity" {
			turn, l.AlongVelocity = turn.Then(p.Heading().Attitude()), true
		} else {
			turn = turn.Then(kernel.EulerQuat(p.Space().OwnRotation()))
		}
		model.apply(l, turn)
		surface.apply(l)
	})
})

// modelInputs are those of whatever draws a mesh.
type modelInputs struct {
	mesh            meshInput
	texture         imageInput
	fit             lower.BoolInput
	scale, rotation lower.VectorInput
}

func model(n *definition, fallback string) modelInputs {
	return modelInputs{
		mesh:     meshSocket(n, fallback),
		texture:  imageSocket(n, "texture", "", optional("the model's own")),
		fit:      n.Boolean("fit", false, "Centres a file's model, and scales it so that its longest side is `size`."),
		scale:    n.Vector("scale", xyz{1, 1, 1}, "Stretches it along its own axes.", slider(0, 3)),
		rotation: n.Vector("rotation", xyz{}, "Turns it about X, then Y, then Z.", unit("°")),
	}
}

// apply fills in the model. The record's size must be set first.
func (in modelInputs) apply(l *layer.Layer, turn kernel.Quat) {
	p, r := l.Particle, &l.Record
	shape := in.mesh.At(p)
	if shape == nil {
		shape = asset.BuiltInMesh("cube")
	}
	model := in.mesh.model(p, shape)
	l.Material.Model = model
	if in.texture.At(p) != "" {
		l.Material.Texture = in.texture.cut(p, asset.Cutting{Columns: 1, Rows: 1, Premultiplied: false})
	}
	if shape == asset.PlaceholderMesh() {
		l.Material.Texture = asset.PlaceholderImage().Sheet
	}
	side, fit := model.High.Sub(model.Low), in.fit.At(p)
	var center kernel.Vec3
	for axis, name := range [...]string{"#x", "#y", "#z"} {
		center[axis] = fit.Keep(p.B.Param(p.Node.ID+name, float64(model.Low[axis]+side[axis]/2)))
	}
	l.Setting(look.CenterX, in.fit.Socket, center[:]...)
	r.Size = fit.Select(r.Size.Div(p.B.Param(p.Node.ID+"#side", float64(max(side[0], side[1], side[2])))), r.Size)
	scale := in.scale.At(p)
	l.Setting(look.ScaleX, in.scale.Socket, scale[:]...)
	radius := fit.Select(p.B.Param(p.Node.ID+"#fitted", float64(side.Len()/2)), p.B.Param(p.Node.ID+"#radius", model.Radius))
	r.Radius = r.Size.Mul(scale.Abs().Largest()).Mul(radius)
	r.Shape = [4]kernel.Float{turn.V[0], turn.V[1], turn.V[2], turn.W}
}

var _ = declare("render.metaballs", "Metaballs", "Merges the particles into one smooth, lit surface, and blends their colours. "+
	"Systems that share this node merge with each other.", func(n *definition) {
	n.SearchWords = "blob liquid fluid goo isosurface"
	radius := n.Float("radius", 0, "That of a lone ball.", unit("m"), atLeast(0), slider(0, 1), optional("half the size"))
	paint := paints(n, "A lone ball's diameter, unless `radius` is set.")
	reach := n.Float("reach", 2, "How far a ball draws others towards it, in radii. More is smoother.", between(1.2, 3))
	lighting := n.Float("lighting", 1, "1 is lit, and 0 glows in its own colour.", between(0, 1))
	gloss := n.Float("gloss", 0.6, "From matt to wet.", between(0, 1))
	n.Appearance.Radius = radius
	layer.Define(n, look.Metaball, func(l *layer.Layer) {
		p, r := l.Particle, &l.Record
		paint.apply(l, layer.AlphaBlend)
		r.Size = r.Size.MulConst(0.5)
		if radius.IsSet(p) {
			r.Size = radius.Given(p).Select(radius.At(p).Mul(p.Space().OwnScale()), r.Size)
		}
		r.Radius = r.Size.Mul(reach.At(p))
		l.Apart = p.B.Bool(true)
		l.Setting(look.Reach, reach.Socket, reach.At(p))
		l.Setting(look.Lighting, lighting.Socket, lighting.At(p))
		l.Setting(look.Gloss, gloss.Socket, gloss.At(p))
	})
})

var _ = declare("render.ribbon", "Ribbon", "Draws a band that faces the camera, through particles in order of birth. It joins "+
	"only those of one emitter, one spawn or one parent's trace, "+
	"so on a trace's system it draws each particle's trail.", func(n *definition) {
	n.SearchWords = "trail strip streak beam"
	paint := paints(n, "The band's width.")
	blend := n.Choice("blend", "Alpha covers what is behind, and add only brightens it.",
		layer.AlphaBlend, layer.AdditiveBlend, layer.PremultipliedBlend)
	picture := imageSocket(n, "texture", "strand")
	strand := strands(n)
	erosion := erodes(n)
	softness, bias := softness(n), sortBias(n)
	n.Section("Look", picture, paint.size, paint.color, blend)
	strand.section(n)
	n.Section("Shading", softness, erosion.threshold, erosion.edge, bias)
	layer.Define(n, look.Ribbon, func(l *layer.Layer) {
		p := l.Particle
		paint.apply(l, blend.At(p))
		strand.apply(l)
		erosion.apply(l)
		premultiplied := blend.At(p) == layer.PremultipliedBlend
		l.Material.Texture = picture.cut(p, asset.Cutting{Columns: 1, Rows: 1, Premultiplied: premultiplied})
		l.Record.Bias = bias.At(p)
		l.Setting(look.Softness, softness.Socket, softness.At(p))
	})
})

var _ = declare("render.tube", "Tube", "Draws a lit tube through the particles that a ribbon would join.", func(n *definition) {
	n.SearchWords = "pipe rope cable"
	paint := paints(n, "The tube's diameter.")
	picture := imageSocket(n, "texture", "square")
	strand := strands(n)
	surface := shades(n)
	n.Section("Look", picture, paint.size, paint.color, surface.blend)
	strand.section(n)
	n.Section("Shading", surface.lighting, surface.gloss, surface.bias)
	layer.Define(n, look.Tube, func(l *layer.Layer) {
		paint.apply(l, surface.blend.At(l.Particle))
		strand.apply(l)
		l.Material.Texture = picture.cut(l.Particle, asset.Cutting{Columns: 1, Rows: 1, Premultiplied: false})
		l.Record.Aspect = l.Strand().Frame()
		surface.apply(l)
	})
})

// strandInputs say how ribbons and tubes join particles. Ids that follow each other belong together.
type strandInputs struct {
	u, jag, flicker, longest lower.FloatInput
	stride                   lower.IntInput
	apart                    lower.BoolInput
}

func strands(n *definition) strandInputs {
	return strandInputs{
		u: n.Float("u", 0, "Where across the texture the particle is. It repeats beyond 1.",
			slider(0, 1), optional("the particle's life")),
		jag: n.Float("jag", 0, "Shifts each point at random by up to this, as for lightning.",
			unit("m"), atLeast(0), slider(0, 0.5)),
		flicker: n.Float("flicker", 0, "How often the shifts are drawn anew.", unit("/s"), atLeast(0), slider(0, 60)),
		stride: n.Integer("stride", 1,
			"Joins each particle to the one born this many later. An emitter's `batch` here gives a strand for each of the batch.",
			between(1, 1<<24), slider(1, 100)),
		apart:   n.Boolean("per_emission", false, "Joins only particles that were born at the same instant."),
		longest: n.Float("longest", 0, "A longer link is left out.", unit("m"), atLeast(0), slider(0, 5), optional("no limit")),
	}
}

func (in strandInputs) section(n *definition) {
	n.Section("Strand", in.u, in.jag, in.flicker, in.stride, in.apart, in.longest)
}

func (in strandInputs) apply(l *layer.Layer) {
	p, b, r := l.Particle, l.B, &l.Record
	instant := p.Time().Mul(in.flicker.At(p)).FloorToInt().Hash()
	var shift kernel.Vec3
	for axis := range shift {
		shift[axis] = p.ID.Hash(p.Salt(uint32(axis)).Xor(instant)).Unit().MulConst(2).AddConst(-1)
	}
	shift = shift.Scale(in.jag.At(p))
	r.Position = r.Position.Add(shift.Sum().IsFinite().KeepVec(shift))

	u := in.u.Or(p, p.Life)
	birth := b.LoadInt(sim.PortBirthStep).Hash().Xor(b.LoadInt(sim.PortBirthPhase))
	shared := in.apart.At(p).SelectInt(birth, p.Strand().Leg().ToInt())
	r.Shape[0] = u.IsFinite().Keep(u)
	r.Shape[1] = in.stride.At(p).ToInt().AsFloat()
	r.Shape[2] = shared.AsFloat()
	r.Shape[3] = p.Strand().Flags(r.Shape[1].Bits()).AsFloat()
	r.Radius = b.Const(look.Unbounded)
	l.Setting(look.Longest, in.longest.Socket, in.longest.Or(p, func() kernel.Float { return b.Const(look.Unbounded) }))
}

var _ = declare("render.faces", "Faces", "Draws a lit, two-sided surface through a grid emitter's particles, four to a face, "+
	"with the texture stretched over it. A 3D grid shows its outer surface. "+
	"A face goes when a corner dies or an edge tears.", func(n *definition) {
	n.SearchWords = "cloth surface skin"
	color := n.Color("Multiplies the texture.", optional("the particle's"))
	picture := imageSocket(n, "texture", "square")
	surface := shades(n)
	n.Appearance.Color = color
	layer.Define(n, look.Faces, func(l *layer.Layer) {
		p, r := l.Particle, &l.Record
		l.Paint(color, surface.blend.At(p))
		r.Size = p.B.Const(1)
		r.Radius = p.B.Const(0)
		l.Material.Texture = picture.cut(p, asset.Cutting{Columns: 1, Rows: 1, Premultiplied: false})
		surface.apply(l)
		if p.System.Existing(lower.GridAttribute) == nil || p.System.Existing(lower.CellAttribute) == nil {
			p.Compiler.Warn(p.Node, "", 0, "it draws nothing, as system \""+p.System.Node.ID+"\" has no grid emitter")
			return
		}
		const most = 1<<16 - 1
		cell, counts := p.BuiltIn(lower.CellAttribute).Vec(), p.BuiltIn(lower.GridAttribute).Vec()
		for axis := range cell {
			r.Shape[axis] = counts[axis].ToInt().ShiftLeft(16).Or(cell[axis].AtLeast(0).AtMost(most).ToInt()).AsFloat()
		}
		r.Shape[3] = tornAxes(p).AsFloat()
		r.Radius = counts[0].Above(0).And(counts.Largest().Below(most + 1)).Keep(p.B.Const(look.Unbounded))
	})
})
