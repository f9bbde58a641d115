package triangles

// station is a point of a link.
type station struct {
	center  vec
	color   color
	size, u float32
}

// handle is how a curve passes one of its ends. Its reach is in metres, and is 0 where the strand ends.
type handle struct {
	direction vec
	reach     float32
}

// link runs from one record of a strand to the next, along the curve of curve.glsl. Each array has both of its ends.
type link struct {
	records  [2]int32
	beyond   [2]int32 // the records before and after, or none
	stations [2]station
	handles  [2]handle // set only if it is smooth or has an axis
	pieces   int
}

// linkFrom takes a record of the piece's layer that is joined to another.
func (n *network) linkFrom(p *piece, first int32) link {
	next := n.joints[first].next[0]
	l := link{
		records: [2]int32{first, next}, beyond: [2]int32{n.joints[first].before[0], n.joints[next].next[0]},
		pieces: p.material.Strand.Pieces(),
	}
	for end, index := range l.records {
		r := &n.records[index]
		l.stations[end] = station{vecOf(r.Position), p.colorOf(r), r.Size, r.Shape[0]}
	}
	l.stations[1].u = p.material.Strand.NextU(l.stations[0].u, l.stations[1].u)
	if l.pieces > 1 || p.material.HasAxis() {
		n.findHandles(&l)
	}
	return l
}

func (n *network) findHandles(l *link) {
	chord := l.chord()
	for end, beyond := range l.beyond {
		var other vec
		if beyond != none {
			other = vecOf(n.records[beyond].Position).sub(l.stations[end].center).scale(float32(2*end - 1))
		}
		l.handles[end] = handleBetween(chord, other)
	}
	// A free end mirrors the other, which makes an arc.
	along := chord.unitOr(vec{1, 0, 0})
	for end, other := range [2]handle{l.handles[1], l.handles[0]} {
		if l.handles[end].reach > 0 {
			continue
		}
		l.handles[end] = handle{along.scale(2 * along.dot(other.direction)).sub(other.direction), other.reach}
		if other.reach == 0 {
			l.handles[end].reach = chord.length()
		}
	}
}

func handleBetween(own, other vec) handle {
	ownLength, otherLength, along := own.length(), other.length(), own.unitOr(vec{1, 0, 0})
	if otherLength == 0 {
		return handle{along, 0}
	}
	onward, shorter := other.unitOr(along), min(ownLength, otherLength)
	straight := along.dot(onward)
	gentle := saturate((straight - 0.5) / 0.35)
	reach := shorter + (ownLength-shorter)*gentle*gentle*(3-2*gentle)
	direction := along.scale(otherLength).add(onward.scale(ownLength)).unitOr(along)
	return handle{direction, max(reach*min(1+straight, 1), 1e-6*ownLength)}
}

func (h handle) slope() vec { return h.direction.scale(h.reach) }

func (l *link) chord() vec { return l.stations[1].center.sub(l.stations[0].center) }

// shareAt is how far along the link it is, after so many pieces.
func (l *link) shareAt(stop int) float32 { return float32(stop) / float32(l.pieces) }

// stationAt is the point after so many pieces.
func (l *link) stationAt(stop int) station {
	if stop == 0 || stop == l.pieces {
		return l.stations[stop/l.pieces]
	}
	from, to, chord, share := &l.stations[0], &l.stations[1], l.chord(), l.shareAt(stop)
	bulge := l.handles[0].slope().sub(chord).scale(1 - share).sub(l.handles[1].slope().sub(chord).scale(share))
	return station{
		center: from.center.add(chord.add(bulge.scale(1 - share)).scale(share)), color: from.color.mix(to.color, share),
		size: from.size + (to.size-from.size)*share, u: from.u + (to.u-from.u)*share,
	}
}

func (l *link) tangentAt(stop int) vec {
	if stop == 0 || stop == l.pieces {
		return l.handles[stop/l.pieces].direction
	}
	share := l.shareAt(stop)
	rest := 1 - share
	ends := l.handles[0].slope().scale(rest * (1 - 3*share)).add(l.handles[1].slope().scale(share * (1 - 3*rest)))
	return l.chord().scale(6 * share * rest).add(ends).unitOr(l.handles[0].direction)
}

// placeAt is the centre of stationAt, or of the point one piece past either end. It reports whether the strand has one there.
func (n *network) placeAt(p *piece, l *link, stop int) (place vec, found bool) {
	if stop >= 0 && stop <= l.pieces {
		return l.stationAt(stop).center, true
	}
	beyond, first, within := l.beyond[0], l.beyond[0], l.pieces-1
	if stop > 0 {
		beyond, first, within = l.beyond[1], l.records[1], 1
	}
	switch {
	case beyond == none:
		return vec{}, false
	case l.pieces == 1:
		return vecOf(n.records[beyond].Position), true
	}
	other := n.linkFrom(p, first)
	return other.stationAt(within).center, true
}
