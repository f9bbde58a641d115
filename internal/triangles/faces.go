package triangles

import "mote/internal/look"

// cellOf gives a record's place along an axis of its grid, and the grid's count there.
func cellOf(r *look.Record, axis int) (cell, count int) {
	return int(shapeWord(r, axis) & 0xffff), int(shapeWord(r, axis) >> 16)
}

// joinGrid connects a record to the next along each axis, unless the spring between them has torn.
func (n *network) joinGrid(index int32) {
	r, stride := &n.records[index], 1
	for axis := range 3 {
		cell, count := cellOf(r, axis)
		if cell < count-1 && shapeWord(r, 3)>>axis&1 == 0 {
			n.connect(index, n.neighbour(r, uint64(stride)), axis)
		}
		stride *= count
	}
}

// faceAcross gives the corners of the face that starts at a record, if it is whole and on the grid's outside.
func (n *network) faceAcross(index int32, axis int) (four [4]int32, drawn bool) {
	first, second := (axis+1)%3, (axis+2)%3
	four = [4]int32{index, n.joints[index].next[first], n.joints[index].next[second], none}
	if cell, count := cellOf(&n.records[index], axis); cell > 0 && cell < count-1 || four[1] == none || four[2] == none {
		return four, false
	}
	four[3] = n.joints[four[1]].next[second]
	return four, four[3] != none && n.joints[four[2]].next[first] != none
}

// reachOfFaces is the radius about a record that holds its faces, or 0 if it has none.
func (n *network) reachOfFaces(index int32) (reach float32) {
	for axis := range 3 {
		if four, drawn := n.faceAcross(index, axis); drawn {
			for _, other := range four[1:] {
				reach = max(reach, distance(&n.records[index], &n.records[other]))
			}
		}
	}
	return reach * max(n.records[index].Aspect, 1)
}

var quad = []triangle{{0, 1, 2}, {2, 1, 3}}

// faces draws those that start at a record, one across each axis, as faces.glsl does.
func (b *Builder) faces(p *piece) {
	for axis := range 3 {
		four, drawn := b.network.faceAcross(p.index, axis)
		if !drawn {
			continue
		}
		// The faces at the start of an axis look the other way, so that all of a block's look outwards.
		cell, count := cellOf(p.Record, axis)
		outwards := float32(1)
		if count > 1 && cell == 0 {
			outwards, four[1], four[2] = -1, four[2], four[1]
		}
		corners := b.newCorners(4)
		for i, index := range four {
			r := &b.records[index]
			normal := b.network.slopeAt(index, (axis+1)%3, vec{1, 0, 0}).cross(b.network.slopeAt(index, (axis+2)%3, vec{0, 1, 0}))
			corners[i] = corner{place: vecOf(r.Position), normal: normal.scale(outwards).unitOr(b.view.back), color: p.colorOf(r)}
			corners[i].u, corners[i].v = gridUV(r, axis)
		}
		scaleFace(corners, p.Aspect)
		// The inside of a solid block shows through its tears, unless it would be drawn over the outside.
		start := b.list.end()
		b.addShell(p, quad, count > 1 && !p.solid)
		if p.picture != nil {
			b.finishSurface(p, start, four[:])
		}
	}
}

// scaleFace scales four corners about their middle.
func scaleFace(corners []corner, by float32) {
	if by == 1 {
		return
	}
	middle := corners[0].place.add(corners[1].place).add(corners[2].place).add(corners[3].place).scale(0.25)
	for i := range 4 {
		corners[i].place = middle.add(corners[i].place.sub(middle).scale(by))
	}
}

// slopeAt is the surface's direction along an axis of the grid, from the neighbours on either side.
func (n *network) slopeAt(index int32, axis int, fallback vec) vec {
	placeOf := func(other int32) vec {
		if other == none {
			other = index
		}
		return vecOf(n.records[other].Position)
	}
	return placeOf(n.joints[index].next[axis]).sub(placeOf(n.joints[index].before[axis])).unitOr(fallback)
}

func gridUV(r *look.Record, across int) (u, v float32) {
	share := func(axis int) float32 {
		cell, count := cellOf(r, axis)
		return saturate(float32(cell) / float32(max(count-1, 1)))
	}
	switch across {
	case 0:
		return 1 - share(2), 1 - share(1)
	case 1:
		return share(0), share(2)
	}
	return share(0), 1 - share(1)
}
