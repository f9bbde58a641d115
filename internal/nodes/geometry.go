package nodes

import (
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sim/weave"
)

var _ = declare("render.mesh", "Mesh", "Draws each particle as a lit flat shape, solid or model, turned by its orientation.", func(n *definition) {
	model := n.model("cube")
	paint := n.paints("A built-in shape's side or diameter. A file's coordinates are multiplied by it.")
	facing := n.choice("facing", "With `velocity`, its Y axis points the way that it moves, or last moved.",
		"orientation", "velocity")
	surface := n.shades()
	n.draws(look.Mesh, func(l *layer) {
		p := l.particle
		paint.apply(l, surface.blend.At(p))
		turn := kernel.EulerQuat(model.rotation.At(p))
		if p.system.existing(orientationAttribute) != nil {
			turn = turn.Then(kernel.AxisAngle(p.builtIn(orientationAttribute).vec()))
		}
		if facing.At(p) == "velocity" {
			turn = turn.Then(p.attitude())
		} else {
			turn = turn.Then(kernel.EulerQuat(p.ownRotation()))
		}
		model.apply(l, turn)
		surface.apply(l)
	})
})

// modelInputs are those of whatever draws a mesh.
type modelInputs struct {
	mesh            meshInput
	texture         imageInput
	fit             boolInput
	scale, rotation vectorInput
}

func (n *definition) model(fallback string) modelInputs {
	return modelInputs{
		mesh:     n.mesh(fallback),
		texture:  n.image("texture", "", optional("the model's own")),
		fit:      n.boolean("fit", false, "Centres a file's model, and scales it so that its longest side is `size`."),
		scale:    n.vector("scale", xyz{1, 1, 1}, "Stretches it along its own axes.", slider(0, 3)),
		rotation: n.vector("rotation", xyz{}, "Turns it about X, then Y, then Z.", unit("°")),
	}
}

// apply follows the record's size.
func (in modelInputs) apply(l *layer, turn kernel.Quat) {
	p, r := l.particle, &l.record
	asset := in.mesh.At(p)
	if asset == nil {
		asset = builtInMesh("cube")
	}
	model := in.mesh.model(p, asset)
	if l.material.Model = model; in.texture.At(p) != "" {
		l.material.Texture = in.texture.cut(p, cutting{1, 1, false})
	}
	if asset == placeholderMesh() {
		l.material.Texture = placeholderImage().sheet
	}
	side, fit := model.High.Sub(model.Low), in.fit.At(p)
	var center kernel.Vec3
	for axis, name := range [...]string{"#x", "#y", "#z"} {
		center[axis] = fit.Keep(p.b.Param(p.node.id+name, float64(model.Low[axis]+side[axis]/2)))
	}
	l.set(look.CenterX, in.fit.socket, center[:]...)
	r.Size = fit.Select(r.Size.Div(p.b.Param(p.node.id+"#side", float64(max(side[0], side[1], side[2])))), r.Size)
	scale := in.scale.At(p)
	l.set(look.ScaleX, in.scale.socket, scale[:]...)
	radius := fit.Select(p.b.Param(p.node.id+"#fitted", float64(side.Len()/2)), p.b.Param(p.node.id+"#radius", model.Radius))
	r.Radius = r.Size.Mul(scale.Abs().Largest()).Mul(radius)
	r.Shape = [4]kernel.Float{turn.V[0], turn.V[1], turn.V[2], turn.W}
}

var _ = declare("render.metaballs", "Metaballs", "Merges the particles into one smooth, lit surface, and blends their colours. "+
	"Systems that share this node merge with each other.", func(n *definition) {
	radius := n.float("radius", 0, "That of a lone ball.", unit("m"), atLeast(0), slider(0, 1), optional("half the size"))
	paint := n.paints("A lone ball's diameter, unless `radius` is set.")
	reach := n.float("reach", 2, "How far a ball draws others towards it, in radii. More is smoother.", between(1.2, 3))
	lighting := n.float("lighting", 1, "1 is lit, and 0 glows in its own colour.", between(0, 1))
	gloss := n.float("gloss", 0.6, "From matt to wet.", between(0, 1))
	n.draws(look.Metaball, func(l *layer) {
		p, r := l.particle, &l.record
		paint.apply(l, alphaBlend)
		if r.Size = r.Size.MulConst(0.5); radius.IsSet(p) {
			r.Size = radius.Given(p).Select(radius.At(p).Mul(p.ownScale()), r.Size)
		}
		r.Radius, l.apart = r.Size.Mul(reach.At(p)), p.b.Bool(true)
		l.set(look.Reach, reach.socket, reach.At(p))
		l.set(look.Lighting, lighting.socket, lighting.At(p))
		l.set(look.Gloss, gloss.socket, gloss.At(p))
	})
})

var _ = declare("render.ribbon", "Ribbon", "Draws a band that faces the camera, through particles in order of birth. It joins only those "+
	"of one emitter, one spawn or one parent's trace, so on a trace's system it draws each particle's trail.", func(n *definition) {
	paint := n.paints("The band's width.")
	blend := n.choice("blend", "Alpha covers what is behind, and add only brightens it.", alphaBlend, additiveBlend, premultipliedBlend)
	picture := n.image("texture", "strand")
	strand := n.strands()
	erosion := n.erodes()
	softness, bias := n.softness(), n.sortBias()
	n.draws(look.Ribbon, func(l *layer) {
		p := l.particle
		paint.apply(l, blend.At(p))
		strand.apply(l)
		erosion.apply(l)
		l.material.Texture, l.record.Bias = picture.cut(p, cutting{1, 1, blend.At(p) == premultipliedBlend}), bias.At(p)
		l.set(look.Softness, softness.socket, softness.At(p))
	})
})

var _ = declare("render.tube", "Tube", "Draws a lit tube through the particles that a ribbon would join.", func(n *definition) {
	paint := n.paints("The tube's diameter.")
	picture := n.image("texture", "square")
	strand := n.strands()
	surface := n.shades()
	n.draws(look.Tube, func(l *layer) {
		paint.apply(l, surface.blend.At(l.particle))
		strand.apply(l)
		l.material.Texture, l.record.Aspect = picture.cut(l.particle, cutting{1, 1, false}), l.worldFrame()
		surface.apply(l)
	})
})

// strandInputs say how ribbons and tubes join particles. Ids that follow each other belong together.
type strandInputs struct {
	u, jag, flicker, longest floatInput
	stride                   intInput
	apart                    boolInput
}

func (n *definition) strands() strandInputs {
	return strandInputs{
		u:       n.float("u", 0, "Where across the texture the particle is. It repeats beyond 1.", slider(0, 1), optional("the particle's life")),
		jag:     n.float("jag", 0, "Shifts each point at random by up to this, as for lightning.", unit("m"), atLeast(0), slider(0, 0.5)),
		flicker: n.float("flicker", 0, "How often the shifts are drawn anew.", unit("/s"), atLeast(0), slider(0, 60)),
		stride:  n.integer("stride", 1, "Joins each particle to the one born this many later. An emitter's `batch` here gives a strand for each of the batch.", between(1, 1<<24), slider(1, 100)),
		apart:   n.boolean("per_emission", false, "Joins only particles that were born at the same instant."),
		longest: n.float("longest", 0, "A longer link is left out.", unit("m"), atLeast(0), slider(0, 5), optional("no limit")),
	}
}

func (in strandInputs) apply(l *layer) {
	p, b, r := l.particle, l.b, &l.record
	instant := p.Time().Mul(in.flicker.At(p)).FloorToInt().Hash()
	var shift kernel.Vec3
	for axis := range shift {
		shift[axis] = p.id.Hash(p.salt(uint32(axis)).Xor(instant)).Unit().MulConst(2).AddConst(-1)
	}
	shift = shift.Scale(in.jag.At(p))
	r.Position = r.Position.Add(shift.Sum().IsFinite().KeepVec(shift))

	u := in.u.Or(p, p.Life)
	birth := b.LoadInt(sim.PortBirthStep).Hash().Xor(b.LoadInt(sim.PortBirthPhase))
	shared := in.apart.At(p).SelectInt(birth, p.recalled(legAttribute).ToInt())
	r.Shape[0], r.Shape[1], r.Shape[2] = u.IsFinite().Keep(u), in.stride.At(p).ToInt().AsFloat(), shared.AsFloat()
	r.Shape[3], r.Radius = p.strandFlags(r.Shape[1].Bits()).Or(p.trailFlags()).AsFloat(), b.Const(look.Unbounded)
	l.set(look.Longest, in.longest.socket, in.longest.Or(p, func() kernel.Float { return b.Const(look.Unbounded) }))
}

// gridAttribute holds the counts of the grid that a particle was born in. One grid's are kept once.
const gridAttribute = weave.GridAttribute

var _ = declare("render.faces", "Faces", "Draws a lit, two-sided surface through a grid emitter's particles, four to a face, with the texture "+
	"stretched over it. A 3D grid shows its outer surface. A face goes when a corner dies or an edge tears.", func(n *definition) {
	color := n.color("Multiplies the texture.", optional("the particle's"))
	picture := n.image("texture", "square")
	surface := n.shades()
	n.draws(look.Faces, func(l *layer) {
		p, r := l.particle, &l.record
		l.paint(color, surface.blend.At(p))
		r.Size, r.Radius, l.material.Texture = p.b.Const(1), p.b.Const(0), picture.cut(p, cutting{1, 1, false})
		surface.apply(l)
		if p.system.existing(gridAttribute) == nil || p.system.existing(cellAttribute) == nil {
			p.c.warn(p.node, "", 0, "it draws nothing, as system \""+p.system.node.id+"\" has no grid emitter")
			return
		}
		const most = 1<<16 - 1
		cell, counts := p.builtIn(cellAttribute).vec(), p.builtIn(gridAttribute).vec()
		for axis := range cell {
			r.Shape[axis] = counts[axis].ToInt().ShiftLeft(16).Or(cell[axis].AtLeast(0).AtMost(most).ToInt()).AsFloat()
		}
		r.Shape[3] = p.tornAxes().AsFloat()
		r.Radius = counts[0].Above(0).And(counts.Largest().Below(most + 1)).Keep(p.b.Const(look.Unbounded))
	})
})
