package nodes

import (
	"mote/internal/asset"
	"mote/internal/compile/layer"
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/look"
)

var _ = declare("render.mesh", "Mesh", "Draws each particle as a lit flat shape, solid or model, "+
	"turned by its orientation.", func(n *definition) {
	n.SearchWords = "model object geometry debris"
	model := model(n, "cube")
	paint := paints(n, "A built-in shape's side or diameter. A file's coordinates are multiplied by it.", schema.OnSurface)
	facing := n.Choice("facing", "With `velocity`, its Y axis points the way that it moves, or last moved.",
		"orientation", "velocity")
	blend := blends(n, layer.PremultipliedBlend, layer.DistortingBlend)
	sides := n.Choice("sides", "Which faces are drawn. Auto is the outside of a closed shape, and both sides of any other.",
		"auto", "both", "front", "back")
	shading, distortion := shades(n, 1), distortion(n)
	flipbook, surface, normals := flipbook(n), surfaces(n), normalMap(n)
	n.Section("Look", model.mesh, model.texture, paint.size, paint.color, blend, sides, paint.sizeOverLife, paint.colorOverLife)
	n.Section("Placement", facing, model.fit, model.scale, model.rotation)
	n.Section("Animation", model.clip.name, model.clip.time)
	flipbook.section(n)
	surface.section(n)
	n.Section("Shading", shading.lighting, shading.gloss, shading.softness, distortion, shading.bias)
	normals.section(n)
	layer.Define(n, look.Mesh, func(l *layer.Layer) {
		p := l.Particle
		paint.apply(l, blend.At(p))
		if model.texture.At(p) != "" {
			flipbook.apply(l, model.texture, blend.At(p))
		}
		model.apply(l, turnOf(l, model.rotation, facing))
		l.Material.Sides = look.Sides(sides.Index(p))
		l.Setting(look.Distortion, distortion.Socket, distortion.At(p))
		normals.apply(l, flipbook)
		surface.apply(l)
		shading.apply(l)
	})
})

// turnOf is how a renderer's `rotation` and `facing`, and the particle's orientation, turn a model.
func turnOf(l *layer.Layer, rotation lower.VectorInput, facing lower.TextInput) kernel.Quat {
	p := l.Particle
	turn := kernel.EulerQuat(rotation.At(p))
	if p.System.Existing(schema.OrientationAttribute) != nil {
		turn = turn.Then(kernel.AxisAngle(p.BuiltIn(schema.OrientationAttribute).Vec()))
	}
	if facing.At(p) == "velocity" {
		l.AlongVelocity = true
		return turn.Then(p.Heading().Attitude())
	}
	return turn.Then(kernel.EulerQuat(p.Space().OwnRotation()))
}

// modelInputs are those of whatever draws a mesh.
type modelInputs struct {
	mesh            meshInput
	texture         imageInput
	fit             lower.BoolInput
	scale, rotation lower.VectorInput
	clip            clipInputs
}

func model(n *definition, fallback string) modelInputs {
	return modelInputs{
		mesh:     meshSocket(n, fallback),
		texture:  imageSocket(n, "texture", "", optional("the model's own")),
		fit:      n.Boolean("fit", false, "Centres a file's model, and scales it so that its longest side is `size`."),
		scale:    n.Vector("scale", xyz{1, 1, 1}, "Stretches it along its own axes.", slider(0, 3)),
		rotation: n.Vector("rotation", xyz{}, "Turns it about X, then Y, then Z.", unit("°")),
		clip:     clipSockets(n),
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
	reach := in.clip.pose(l, shape)
	if in.texture.At(p) != "" && l.Material.Texture == nil {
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
	radius := fit.Select(p.B.Param(p.Node.ID+"#fitted", reach), p.B.Param(p.Node.ID+"#radius", l.Material.Model.Radius))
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
	n.Section("Look", radius, paint.size, paint.color, paint.sizeOverLife, paint.colorOverLife, reach)
	n.Section("Shading", lighting, gloss)
	layer.Define(n, look.Metaball, func(l *layer.Layer) {
		p, r := l.Particle, &l.Record
		paint.apply(l, layer.AlphaBlend)
		r.Size = r.Size.MulConst(0.5)
		if radius.IsSet(p) {
			r.Size = radius.Given(p).Select(l.SizeOverLife(radius.At(p).Mul(p.Space().OwnScale())), r.Size)
		}
		r.Radius = r.Size.Mul(reach.At(p))
		l.Apart = p.B.Bool(true)
		l.Setting(look.Reach, reach.Socket, reach.At(p))
		l.Setting(look.Lighting, lighting.Socket, lighting.At(p))
		l.Setting(look.Gloss, gloss.Socket, gloss.At(p))
	})
})

var _ = declare("render.faces", "Faces", "Draws a lit, two-sided surface through a grid emitter's particles, four to a face, "+
	"with the texture stretched over it. A 3D grid shows its outer surface. "+
	"A face goes when a corner dies or an edge tears.", func(n *definition) {
	n.SearchWords = "cloth surface skin"
	color := n.Color("Multiplies the texture.", optional("the particle's"), schema.OnSurface)
	life := overLife(n, "each face's size, about its middle")
	picture := imageSocket(n, "texture", "square")
	blend, shading, surface := blends(n), shades(n, 1), surfaces(n)
	n.Appearance.Color = color
	n.Section("Look", picture, color, blend, life.sizeOverLife, life.colorOverLife)
	surface.section(n)
	n.Section("Shading", shading.lighting, shading.gloss, shading.softness, shading.bias)
	layer.Define(n, look.Faces, func(l *layer.Layer) {
		p, r := l.Particle, &l.Record
		l.Paint(color, blend.At(p))
		r.Size, r.Aspect = p.B.Const(1), l.SizeOverLife(p.B.Const(1))
		r.Radius = p.B.Const(0)
		l.Material.Texture = picture.cut(p, asset.Cutting{Columns: 1, Rows: 1, Premultiplied: false})
		surface.apply(l)
		shading.apply(l)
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
