package triangles

// rung is a line across a ribbon that has an axis.
type rung struct {
	station
	toEdge vec // that where v is 0
	normal vec
}

// blade draws a link of a ribbon whose width lies along an axis, as blade.glsl does.
func (b *Builder) blade(p *piece) {
	l := b.network.linkFrom(p, p.index)
	round := !p.material.Strand.FlatCaps
	from := b.rungAt(&l, 0)
	if round && l.beyond[0] == none {
		b.bladeCap(p, &from, -1)
	}
	for stop := 1; stop <= l.pieces; stop++ {
		to := b.rungAt(&l, stop)
		b.bladePiece(p, &from, &to)
		from = to
	}
	if round && l.beyond[1] == none {
		b.bladeCap(p, &from, 1)
	}
}

func (b *Builder) rungAt(l *link, stop int) rung {
	axisOf := func(end int) vec { return vecOf(b.records[l.records[end]].Axis()).unitOr(vec{0, 1, 0}) }
	r, axis := rung{station: l.stationAt(stop)}, axisOf(0).mix(axisOf(1), l.shareAt(stop)).unitOr(axisOf(0))
	toEye, width := b.view.towardsEye(r.center), max(r.size, b.view.metresPerPixel(r.center))
	r.toEdge, r.color, r.normal = axis.scale(width/2), r.color.scale(r.size/width), l.tangentAt(stop).cross(axis).unitOr(toEye)
	// A packed axis is a little off, and a host has no depth bias. Lifting the band keeps it above a floor that it lies on.
	lift := 1e-3 * width
	if r.normal.dot(toEye) < 0 {
		lift = -lift
	}
	r.center = r.center.add(r.normal.scale(lift))
	return r
}

// bladePiece is cut into strips, since the texture has a kink wherever a trapezoid is cut into two triangles.
func (b *Builder) bladePiece(p *piece, from, to *rung) {
	const strips = 4
	cell := p.part.cell(p.Record)
	for _, s := range b.stretches(p, from.u, to.u) {
		vertices, first := b.list.addVertices(2 * (strips + 1))
		for end, share := range s.share {
			center, toEdge, c := from.center.mix(to.center, share), from.toEdge.mix(to.toEdge, share), from.color.mix(to.color, share)
			for i := range strips + 1 {
				v := float32(i) / strips
				setVertex(&vertices[2*i+end], center.add(toEdge.scale(1-2*v)), b.view.back, cell.At(s.u[end], v), c)
			}
		}
		for i := first; i < first+2*strips; i += 2 {
			b.addFacing(i, i+2, i+1)
			b.addFacing(i+1, i+2, i+3)
		}
	}
}

// bladeCap is half a disc, in a quarter for each half of the texture. The way is 1 at the strand's end, and -1 at its start.
func (b *Builder) bladeCap(p *piece, end *rung, way float32) {
	const slices = 4 // of a quarter
	cell, u, outward := p.part.cell(p.Record), b.stretches(p, end.u, end.u)[0].u[0], end.toEdge.cross(end.normal).scale(way)
	for v, side := range [2]vec{end.toEdge, end.toEdge.scale(-1)} {
		vertices, first := b.list.addVertices(slices + 2)
		setVertex(&vertices[0], end.center, b.view.back, cell.At(u, 0.5), end.color)
		for i := range slices + 1 {
			sin, cos := sincos(float32(i) / (4 * slices))
			setVertex(&vertices[1+i], end.center.add(side.scale(cos)).add(outward.scale(sin)), b.view.back, cell.At(u, float32(v)),
				end.color)
		}
		for i := range uint32(slices) {
			b.addFacing(first, first+1+i, first+2+i)
		}
	}
}
