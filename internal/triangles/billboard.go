package triangles

import "mote/internal/look"

// billboard follows billboard.glsl.
func (b *Builder) billboard(p *piece) {
	v, settings := &b.view, &p.material.Settings
	center := vecOf(p.Position)
	x, y, normal := v.halfSides(p.Record, p.material.Facing)
	if settings[look.PivotX] != 0 || settings[look.PivotY] != 0 {
		center = center.sub(x.scale(2 * settings[look.PivotX])).sub(y.scale(2 * settings[look.PivotY]))
	}

	c, halfPixel := p.colorOf(p.Record), 0.5*v.metresPerPixel(center)
	if least := halfPixel * halfPixel; x.dot(x) < least || y.dot(y) < least {
		wider, taller := widening(x.length(), halfPixel), widening(y.length(), halfPixel)
		x, y, c = x.scale(wider), y.scale(taller), c.scale(1/(wider*taller))
	}

	colors := [4]color{c, c, c, c}
	if lighting := settings[look.Lighting]; lighting > 0 && b.lightsVertices(p) {
		light := &p.surface.Light
		right, up := light.toLight.dot(x.unitOr(vec{})), light.toLight.dot(y.unitOr(vec{}))
		ahead := light.toLight.dot(v.towardsEye(center))
		for i, sideways := range [4]float32{-right - up, right - up, up - right, right + up} {
			colors[i] = light.cloud(c, sideways, ahead, lighting)
		}
		if len(b.lamps.near) > 0 {
			b.lamps.onCloud(&colors, c.rgb.scale(lighting), center, x, y)
		}
	}

	cell := p.part.cell(p.Record)
	corners, first := b.list.addVertices(4)
	bottom, top := center.sub(y), center.add(y)
	setVertex(&corners[0], bottom.sub(x), normal, cell.At(0, 1), colors[0])
	setVertex(&corners[1], bottom.add(x), normal, cell.At(1, 1), colors[1])
	setVertex(&corners[2], top.sub(x), normal, cell.At(0, 0), colors[2])
	setVertex(&corners[3], top.add(x), normal, cell.At(1, 0), colors[3])
	if x.cross(y).dot(v.sight(center)) >= 0 {
		b.list.Indices = append(b.list.Indices, first, first+1, first+2, first+2, first+1, first+3)
	} else {
		b.list.Indices = append(b.list.Indices, first, first+2, first+1, first+1, first+2, first+3)
	}
}

// halfSides lead from a billboard's middle to the right and the top of its picture. The normal is on the camera's side.
func (v *view) halfSides(r *look.Record, facing look.Facing) (x, y, normal vec) {
	const longest = 1e9 // its square must not overflow
	halfWidth, halfHeight := 0.5*r.Size, 0.5*r.Size*r.Aspect
	if halfWidth > longest || halfHeight > longest {
		halfWidth, halfHeight = min(halfWidth, longest), min(halfHeight, longest)
	}
	sin, cos := float32(0), float32(1)
	if r.Shape[3] != 0 {
		sin, cos = sincos(r.Shape[3])
	}
	center, vector := vecOf(r.Position), vec{r.Shape[0], r.Shape[1], r.Shape[2]}
	right, up, normal := v.right, v.up, v.back
	switch facing {
	case look.AlongVelocity:
		normal = v.towardsEye(center)
		up = vector.across(normal).unitOr(up.across(normal).unitOr(up))
		// The picture turns, and the stretch stays along the velocity.
		x, y = up.cross(normal).scale(halfWidth), up.scale(halfHeight).add(vector.scale(0.5))
		return x.scale(cos).add(y.scale(sin)), y.scale(cos).sub(x.scale(sin)), normal
	case look.AboutAxis:
		up = vector
		right = up.cross(v.towardsEye(center)).unitOr(right)
		normal = right.cross(up)
	case look.Flat:
		// Upright where it can be; on the ground its top is towards -Z.
		up = vec{0, 1, 0}.across(vector).unitOr(vec{0, 0, -vector.y})
		right, normal = up.cross(vector), vector
		if normal.dot(v.sight(center)) < 0 {
			normal = normal.scale(-1)
		}
	case look.ToCamera:
	}
	return right.scale(cos).add(up.scale(sin)).scale(halfWidth), up.scale(cos).sub(right.scale(sin)).scale(halfHeight), normal
}
