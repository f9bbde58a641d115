package triangles

// ribbonEnd is where one piece of a ribbon starts or ends. The band's width lies in the picture's plane.
type ribbonEnd struct {
	center    vec
	color     color
	u         float32
	halfWidth float32
	beyond    vec // the point that the strand goes on to, if it is joined
	joined    bool
	corners   [2]vec     // where v is 0, and where it is 1
	inset     [2]float32 // the share of the piece by which a bend has drawn each corner in
}

// ribbon draws the link from a record to the next.
func (b *Builder) ribbon(p *piece) {
	if p.material.HasAxis() {
		b.blade(p)
		return
	}
	l := b.network.linkFrom(p, p.index)
	endAt := func(stop, way int) ribbonEnd {
		s := l.stationAt(stop)
		end := ribbonEnd{center: s.center, color: s.color, u: s.u, halfWidth: s.size / 2}
		end.beyond, end.joined = b.network.placeAt(p, &l, stop+way)
		return end
	}
	for stop := range l.pieces {
		b.ribbonPiece(p, endAt(stop, -1), endAt(stop+1, 1))
	}
}

// ribbonPiece follows ribbon.glsl: sharp bends are round, and two pieces meet on the line that halves their angle.
func (b *Builder) ribbonPiece(p *piece, from, to ribbonEnd) {
	v, backwards := &b.view, from.u > to.u
	if !v.keepInFront(&from, &to) || !v.keepInFront(&to, &from) {
		return
	}
	along := v.flattened(to.center.sub(from.center), from.center).unitOr(v.right)
	left, cell, parts := v.back.cross(along), p.part.cell(p.Record), b.stretches(p, from.u, to.u)
	from.u, to.u = parts[0].u[0], parts[len(parts)-1].u[1]
	if backwards {
		from.u, to.u = parts[len(parts)-1].u[0], parts[0].u[1]
	}
	b.shapeEnd(p, &from, to.center, along.scale(-1), left)
	b.shapeEnd(p, &to, from.center, along, left)

	for _, s := range parts {
		vertices, first := b.list.addVertices(4)
		for end, share := range s.share {
			c := from.color.mix(to.color, share)
			for side := range 2 {
				// The texture keeps its place on an edge that a bend has shortened.
				low, high := from.inset[side], 1-to.inset[side]
				kept, onEdge := share, share
				if low < high {
					kept = min(max(share, low), high)
					onEdge = (kept - low) / (high - low)
				}
				u := s.u[0] + (s.u[1]-s.u[0])*saturate((kept-s.share[0])/(s.share[1]-s.share[0]))
				setVertex(&vertices[2*end+side], from.corners[side].mix(to.corners[side], onEdge), v.back, cell.At(u, float32(side)), c)
			}
		}
		b.addFacing(first, first+1, first+2)
		b.addFacing(first+2, first+1, first+3)
	}
}

// keepInFront moves an end that is behind the camera along its link. It returns false if all of the link is behind.
func (v *view) keepInFront(end, other *ribbonEnd) bool {
	limit, depth := max(v.frustum.Near/2, 1e-3), v.depth(end.center)
	if v.orthographic || depth >= limit {
		return true
	}
	share := (limit - depth) / (v.depth(other.center) - depth)
	end.center, end.color, end.joined = end.center.mix(other.center, share), end.color.mix(other.color, share), false
	end.u, end.halfWidth = end.u+(other.u-end.u)*share, end.halfWidth+(other.halfWidth-end.halfWidth)*share
	return share > 0 && share < 1
}

// flattened is the vector in the picture's plane that looks as the given one does, when both start at a place.
func (v *view) flattened(vector, place vec) vec {
	sight := v.sight(place)
	return vector.sub(sight.scale(vector.dot(v.back) / sight.dot(v.back)))
}

// shapeEnd places an end's corners, and draws whatever is round there. outward leads out of the link, in the picture.
func (b *Builder) shapeEnd(p *piece, end *ribbonEnd, otherEnd, outward, left vec) {
	v := &b.view
	pixel := v.metresPerPixel(end.center)
	if end.halfWidth < pixel/2 {
		end.color, end.halfWidth = end.color.scale(end.halfWidth/(pixel/2)), pixel/2
	}
	width, onward := end.halfWidth, vec{}
	if end.joined {
		onward = v.flattened(end.beyond.sub(end.center), end.center).unitOr(vec{})
	}
	sides := [2]vec{left, left.scale(-1)}
	end.corners = [2]vec{end.center.add(sides[0].scale(width)), end.center.add(sides[1].scale(width))}
	if onward == (vec{}) {
		if width > pixel && !p.material.Strand.FlatCaps {
			b.roundOff(p, end, 0, sides[0], outward)
			b.roundOff(p, end, 1, sides[1], outward)
		}
		return
	}

	turn, inner := onward.dot(left), 0
	if turn < 0 {
		inner = 1
	}
	// The corners slide along the link by the tangent of half the bend, but the inner one not past the other end.
	slide := abs(turn) / max(1+onward.dot(outward), 1e-6)
	length := v.flattened(otherEnd.sub(end.center), end.center).length()
	end.corners[inner] = end.corners[inner].sub(outward.scale(min(slide*width, length)))
	end.inset[inner] = saturate(slide * width / length)
	const gentle = 0.3
	if slide < gentle || width <= pixel {
		end.corners[1-inner] = end.corners[1-inner].add(outward.scale(min(slide, 1) * width))
		return
	}
	first := b.roundOff(p, end, 1-inner, sides[1-inner], outward.sub(onward).unitOr(outward))
	vertex, index := b.list.addVertices(1)
	setVertex(&vertex[0], end.corners[inner], v.back, p.part.cell(p.Record).At(end.u, float32(inner)), end.color)
	b.addFacing(first, first+1, index)
}

// roundOff fans out from an end's centre, between the direction of one of its sides and another.
// It returns the index of the centre's vertex, which that of the side's corner follows.
func (b *Builder) roundOff(p *piece, end *ribbonEnd, side int, from, to vec) uint32 {
	cell := p.part.cell(p.Record)
	vertices, first := b.list.addVertices(4)
	setVertex(&vertices[0], end.center, b.view.back, cell.At(end.u, 0.5), end.color)
	for i, way := range [3]vec{from, from.add(to).unitOr(to), to} {
		setVertex(&vertices[1+i], end.center.add(way.scale(end.halfWidth)), b.view.back, cell.At(end.u, float32(side)), end.color)
	}
	b.addFacing(first, first+1, first+2)
	b.addFacing(first, first+2, first+3)
	return first
}

// addFacing adds a triangle of vertices that are in the list, wound to face the camera.
func (b *Builder) addFacing(i, j, k uint32) {
	vertices := b.list.Vertices
	if !b.view.seesFront(vecOf(vertices[i].Position), vecOf(vertices[j].Position), vecOf(vertices[k].Position)) {
		j, k = k, j
	}
	b.list.Indices = append(b.list.Indices, i, j, k)
}
