package triangles

import (
	"mote/internal/look"
	"mote/internal/sorting"
)

// mesh draws one part of a record's model, as mesh.glsl does.
func (b *Builder) mesh(p *piece) {
	m, center, tint := p.material, vecOf(p.Position), p.colorOf(p.Record)
	scale, pivot := vecOf([3]float32(m.Settings[look.ScaleX:])), vecOf([3]float32(m.Settings[look.CenterX:]))
	turn, middle, growth := axesOf(&p.Shape), vecOf(m.Model.Low.Add(m.Model.High).Mul(0.5)), vec{1, 1, 1}
	if p.shaded {
		tint = color{vec{1, 1, 1}, 1} // the material reads the model's own colour, and has the record's in its words
	}
	if !p.solid && !m.Deforms() {
		var faintness float32
		growth, faintness = b.growthOf(p, &turn)
		tint = tint.scale(faintness)
	}
	origin, stretch := center.add(turn.apply(middle.sub(pivot).mul(scale).scale(p.Size))), scale.mul(growth).scale(p.Size)
	// Normals are stretched the other way, and a mirrored model has to be turned inside out.
	triangles, squeeze := p.part.triangles, vec{scale.y * scale.z, scale.z * scale.x, scale.x * scale.y}
	if scale.x*scale.y*scale.z < 0 {
		triangles, squeeze = p.part.mirrored, squeeze.scale(-1)
	}

	corners, own := b.newCorners(len(p.part.corners)), p.part.corners
	if m.Posed() {
		copy(corners, own)
		for i := range corners {
			place, normal := m.Model.Poses.At(p.Aspect, corners[i].source)
			corners[i].place, corners[i].normal = vecOf(place), vecOf(normal).unitOr(corners[i].normal)
		}
		own = corners
	}
	if m.Shader.Has(look.Shaping) {
		copy(corners, own)
		b.finisher.shapeCorners(p, corners)
		own = corners
	}
	for i := range corners {
		from, to := &own[i], &corners[i]
		to.place = origin.add(turn.apply(from.place.sub(middle).mul(stretch)))
		to.normal = turn.apply(from.normal.mul(squeeze).unitOr(from.normal))
		to.u, to.v, to.vertices = from.u, from.v, [2]uint32{}
		to.color = color{from.color.rgb.mul(tint.rgb), from.color.alpha * tint.alpha}
	}
	if m.Shader.Has(look.Displacing) {
		b.finisher.displaceCorners(p, corners)
	}
	if m.Model.Overlaps && !p.solid && tint.alpha > 0 {
		triangles = b.farthestFirst(triangles)
	}
	b.addShell(p, triangles, m.Model.Closed)
}

// growthOf follows enlarge.glsl. It gives a factor for each side of a model that is too thin, and one for its colour.
func (b *Builder) growthOf(p *piece, turn *axes) (growth vec, faintness float32) {
	center, sides, thickness := vecOf(p.Position), sorting.SidesOf(p.material), b.rules[p.Style.Layer()].Thickness
	thicker := b.enlargement(p, thickness*p.Size, center)
	if thicker == 1 {
		return vec{1, 1, 1}, 1
	}
	longest, factors := max(sides[0], sides[1], sides[2], 1e-30), [3]float32{thicker, thicker, thicker}
	for axis, side := range sides {
		if side > thickness {
			factors[axis] = b.enlargement(p, longest*p.Size, center)
		}
	}
	// It keeps the share of its colour that its box's area was of the grown one's.
	toEye, s, g := b.view.towardsEye(center), vecOf(sides).scale(1/longest), vecOf(factors)
	area := func(axis vec, side float32) float32 { return (abs(axis.dot(toEye))+1e-6)*side + 1e-20 }
	areas := vec{area(turn.x, s.y*s.z), area(turn.y, s.z*s.x), area(turn.z, s.x*s.y)}
	return g, (areas.x + areas.y + areas.z) / areas.dot(vec{g.y * g.z, g.z * g.x, g.x * g.y})
}

// axes are where a turn takes X, Y and Z.
type axes struct{ x, y, z vec }

func axesOf(quaternion *[4]float32) axes {
	axis, w := vec{quaternion[0], quaternion[1], quaternion[2]}, quaternion[3]
	turned := func(v vec) vec { return v.add(axis.cross(axis.cross(v).add(v.scale(w))).scale(2)) }
	return axes{turned(vec{1, 0, 0}), turned(vec{0, 1, 0}), turned(vec{0, 0, 1})}
}

func (a *axes) apply(v vec) vec {
	return vec{a.x.x*v.x + a.y.x*v.y + a.z.x*v.z, a.x.y*v.x + a.y.y*v.y + a.z.y*v.z, a.x.z*v.x + a.y.z*v.y + a.z.z*v.z}
}
