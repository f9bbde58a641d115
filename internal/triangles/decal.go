package triangles

import (
	"mote/internal/look"
	"mote/internal/sorting"
	"mote/internal/triangles/atlas"
)

// Decal is a box whose picture is to be projected down its Y axis.
type Decal struct {
	Center [3]float32
	Axes   [3][3]float32 // from the centre to the middles of three faces
	Color  [4]float32
	Cell   atlas.Cell
	Blend  Blend
}

// listDecals also moves each by its offset.
func (b *Builder) listDecals(order []sorting.Entry) {
	for _, entry := range order {
		index := int32(entry.Index())
		r := &b.records[index]
		m := b.materialOf(r)
		if m.Kind != look.Decal {
			continue
		}
		if m.Shader.Has(look.Displacing) {
			b.finisher.displaceDecal(index)
		}
		p := piece{Record: r, material: m, surface: &b.surfaces[r.Style.Layer()]}
		part, box, c := &p.surface.Skin.parts[0], boxOf(r), p.colorOf(r)
		b.list.Decals = append(b.list.Decals, Decal{
			Center: r.Position, Axes: [3][3]float32{box.x.array(), box.y.array(), box.z.array()}, Color: c.array(),
			Cell: *part.cell(r), Blend: b.stateOf(index, m, part, false).Blend,
		})
	}
}

// boxOf leads from a decal's middle to those of its faces.
func boxOf(r *look.Record) axes {
	turn := axesOf(&r.Shape)
	return axes{turn.x.scale(r.Size / 2), turn.y.scale(r.Size * r.Aspect / 2), turn.z.scale(r.Size / 2)}
}

// decal lies flat through its middle, unless the host's shader projects it.
func (b *Builder) decal(p *piece) {
	if p.shaded {
		b.decalScreen(p)
		return
	}
	box, normal := boxOf(p.Record), axesOf(&p.Shape).y
	// A host has no depth bias, so it is lifted off the ground.
	center, corners := vecOf(p.Position).add(normal.scale(0.004*p.Size)), b.newCorners(4)
	for i := range corners {
		u, v := float32(i&1), float32(1-i>>1)
		corners[i] = corner{place: center.add(box.apply(vec{2*u - 1, 0, 2*v - 1})), normal: normal, u: u, v: v}
		corners[i].color = p.colorOf(p.Record)
	}
	b.addShell(p, quad, true)
}

// decalScreen covers a decal's box with a rectangle that is in front of all of it, so the host's depth test can stay on.
func (b *Builder) decalScreen(p *piece) {
	v, box, center := &b.view, boxOf(p.Record), vecOf(p.Position)
	f := &v.frustum
	front := v.depth(center) - abs(box.x.dot(v.back)) - abs(box.y.dot(v.back)) - abs(box.z.dot(v.back))
	closest := f.Near + max(0.01*abs(f.Near), 1e-3)
	depth := max(front, closest)
	halfWidth, halfHeight := f.HalfSize[0]+depth*f.Spread[0], f.HalfSize[1]+depth*f.Spread[1]
	left, right, bottom, top := -halfWidth, halfWidth, -halfHeight, halfHeight
	// A box that reaches behind the camera can be anywhere in the picture.
	if v.orthographic || front >= closest {
		left, right, bottom, top = right, left, top, bottom
		for i := range 8 {
			at := center.add(box.apply(vec{float32(i&1*2 - 1), float32(i&2 - 1), float32(i&4/2 - 1)}))
			way := at.sub(v.eye)
			if !v.orthographic {
				way = way.scale(depth / v.depth(at))
			}
			x, y := way.dot(v.right), way.dot(v.up)
			left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
		}
	}
	vertices, first := b.list.addVertices(4)
	for i, at := range [4][2]float32{{left, bottom}, {right, bottom}, {left, top}, {right, top}} {
		place := v.eye.add(v.right.scale(at[0])).add(v.up.scale(at[1])).sub(v.back.scale(depth))
		setVertex(&vertices[i], place, v.back, [2]float32{}, p.colorOf(p.Record))
	}
	b.list.Indices = append(b.list.Indices, first, first+1, first+2, first+2, first+1, first+3)
}
