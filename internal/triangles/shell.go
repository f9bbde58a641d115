package triangles

import (
	"math"
	"slices"

	"mote/internal/look"
)

// corner is a point of a lit surface. Its uv is in its picture, and not yet on the page.
type corner struct {
	place, normal vec
	u, v          float32
	color         color
	source        uint32 // its place in each of its model's poses
	// vertices has its index in the list plus one, or else 0, as seen from the front and from the back.
	vertices [2]uint32
}

// triangle has three corners, anticlockwise from the front.
type triangle [3]int32

// newCorners returns so many, for the caller to set. They are those of the next shell.
func (b *Builder) newCorners(count int) []corner {
	b.corners = slices.Grow(b.corners[:0], count)[:count]
	return b.corners
}

// addShell lights and adds triangles of the builder's corners. Those that face away are left out if the surface is closed
// or its material says so, and otherwise turned round. Corners that are then unused cost no vertex.
func (b *Builder) addShell(p *piece, triangles []triangle, closed bool) {
	switch p.material.Sides {
	case look.Outside:
		b.addSides(p, triangles, true, !closed)
	case look.Both:
		b.addSides(p, triangles, false, true)
		b.addSides(p, triangles, true, false)
	case look.Front, look.Back:
		b.addSides(p, triangles, p.material.Sides == look.Front, p.material.Sides == look.Back)
	}
}

func (b *Builder) addSides(p *piece, triangles []triangle, front, back bool) {
	for _, t := range triangles {
		side := 0
		if !b.view.seesFront(b.corners[t[0]].place, b.corners[t[1]].place, b.corners[t[2]].place) {
			side, t[1], t[2] = 1, t[2], t[1]
		}
		if side == 0 && !front || side == 1 && !back {
			continue
		}
		for _, index := range t {
			c := &b.corners[index]
			if c.vertices[side] == 0 {
				c.vertices[side] = 1 + b.addCorner(p, c, side == 1)
			}
			b.list.Indices = append(b.list.Indices, c.vertices[side]-1)
		}
	}
}

func (b *Builder) addCorner(p *piece, c *corner, fromBehind bool) uint32 {
	normal, lit := c.normal, c.color
	if fromBehind {
		normal = normal.scale(-1)
	}
	lighting, gloss := p.material.Settings[look.Lighting], p.material.Settings[look.Gloss]
	if (lighting > 0 || gloss > 0) && b.lightsVertices(p) {
		toEye := b.view.back // only gloss reads it
		if gloss > 0 {
			toEye = b.view.towardsEye(c.place)
		}
		lit = p.surface.Light.shaded(lit, normal, toEye, lighting, gloss)
		if len(b.lamps.near) > 0 {
			lit.rgb = lit.rgb.add(c.color.rgb.scale(lighting).mul(b.lamps.on(c.place, normal)))
		}
	}
	vertex, index := b.list.addVertices(1)
	setVertex(&vertex[0], c.place, normal, p.part.cell(p.Record).At(c.u, c.v), lit)
	return index
}

// farthestFirst sorts triangles of the builder's corners. The result is valid until the next call.
func (b *Builder) farthestFirst(triangles []triangle) []triangle {
	b.keys, b.sorted = b.keys[:0], b.sorted[:0]
	for i, t := range triangles {
		middle := b.corners[t[0]].place.add(b.corners[t[1]].place).add(b.corners[t[2]].place).scale(1.0 / 3)
		// Floats order as their bits do, once the sign is flipped and negative ones are turned round.
		bits := math.Float32bits(-b.view.depth(middle))
		b.keys = append(b.keys, uint64(bits^(uint32(int32(bits)>>31)|1<<31))<<32|uint64(i))
	}
	slices.Sort(b.keys)
	for _, key := range b.keys {
		b.sorted = append(b.sorted, triangles[uint32(key)])
	}
	return b.sorted
}

// enlargement follows enlarge.glsl: it is the factor that brings a solid's thickness up to what does not flicker.
func (b *Builder) enlargement(p *piece, metres float32, place vec) float32 {
	least := b.view.frustum.Thinnest[0] + max(b.view.depth(place), 0)*b.view.frustum.Thinnest[1]
	if p.solid || metres >= least {
		return 1
	}
	return widening(metres, least)
}
