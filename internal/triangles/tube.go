package triangles

import (
	"math"
	"slices"

	"mote/internal/look"
)

const (
	tubeSides = look.TubeSides
	// ringCorners has the first twice, as the texture's v is both 0 and 1 there.
	ringCorners = tubeSides + 1
)

// ring is how a tube passes through a record: along the tangent, with its first corner towards the spoke.
type ring struct{ tangent, spoke vec }

var (
	tubeSines, tubeCosines = func() (sines, cosines [ringCorners]float32) {
		for i := range sines {
			sines[i], cosines[i] = sincos(float32(i%tubeSides) / tubeSides)
		}
		return sines, cosines
	}()
	tubeWall, tubeCaps = func() (wall []triangle, caps [2][]triangle) {
		for i := range int32(tubeSides) {
			wall = append(wall, triangle{i, i + 1, i + ringCorners}, triangle{i + ringCorners, i + 1, i + 1 + ringCorners})
		}
		for i := range int32(tubeSides - 2) {
			caps[0], caps[1] = append(caps[0], triangle{0, i + 2, i + 1}), append(caps[1], triangle{0, i + 1, i + 2})
		}
		return wall, caps
	}()
)

// turnRings follows twist.frag: each ring is the one before it, carried on by the least turn.
func (n *network) turnRings() {
	for _, i := range n.linked {
		if n.materialOf(&n.records[i]).Kind != look.Tube {
			continue
		}
		n.rings = slices.Grow(n.rings[:0], len(n.records))[:len(n.records)]
		if n.joints[i].before[0] != none {
			continue
		}
		carried := firstRing(&n.records[i], n.tangentAt(i))
		n.rings[i] = carried
		// Going only where the way back agrees, a walk cannot enter a loop.
		for at := i; n.joints[at].next[0] != none && n.joints[n.joints[at].next[0]].before[0] == at; {
			at = n.joints[at].next[0]
			carried = carried.carriedTo(n.tangentAt(at))
			n.rings[at] = carried
		}
	}
}

func (n *network) tangentAt(index int32) vec {
	towards := func(other int32) vec {
		if other == none {
			return vec{}
		}
		return vecOf(n.records[other].Position).sub(vecOf(n.records[index].Position)).unitOr(vec{})
	}
	leaving := towards(n.joints[index].next[0])
	return leaving.sub(towards(n.joints[index].before[0])).unitOr(leaving.unitOr(vec{1, 0, 0}))
}

// firstRing starts from the frame that is packed in a record's aspect, if it has one.
func firstRing(r *look.Record, tangent vec) ring {
	if !(r.Aspect > 0) {
		return levelRing(tangent)
	}
	word := int32(math.Float32bits(r.Aspect)) - 1<<29
	x, y := float32(word>>19-1024)/1023, float32(word>>8&2047-1024)/1023
	z := 1 - abs(x) - abs(y)
	if z < 0 {
		x, y = float32(math.Copysign(float64(1-abs(y)), float64(x))), float32(math.Copysign(float64(1-abs(x)), float64(y)))
	}
	frame := levelRing(vec{x, y, z}.unitOr(tangent))
	sin, cos := sincos(float32(word&255) / 256)
	frame.spoke = frame.spoke.scale(cos).add(frame.tangent.cross(frame.spoke).scale(sin))
	return frame.carriedTo(tangent)
}

// levelRing is ringAt of rings.glsl.
func levelRing(tangent vec) ring {
	steep := tangent.y * tangent.y
	return ring{tangent, tangent.cross(vec{2.4 * steep, 1, steep}).unitOr(vec{1 / 2.6, 0, -2.4 / 2.6})}
}

func (r ring) carriedTo(tangent vec) ring {
	between := r.tangent.add(tangent)
	spoke := r.spoke.sub(between.scale(2 * r.spoke.dot(between) / max(between.dot(between), 1e-12)))
	return ring{tangent, spoke.across(tangent).unitOr(r.spoke)}
}

// tube draws the link from a record to the next, as strand.glsl does.
func (b *Builder) tube(p *piece) {
	l := b.network.linkFrom(p, p.index)
	first, last := &l.stations[0], &l.stations[1]
	growth := min(b.enlargement(p, first.size, first.center), b.enlargement(p, last.size, last.center))
	var ends [2][ringCorners]corner
	for stop := range l.pieces + 1 {
		s, end := l.stationAt(stop), min(stop, 1)
		ring, narrowing := b.network.ringAt(&l, stop)
		radius, c, across := 0.5*s.size*growth/narrowing, s.color.scale(1/growth), ring.tangent.cross(ring.spoke)
		if stop > 1 {
			ends[0] = ends[1]
		}
		for i := range ends[end] {
			outward, to := ring.spoke.scale(tubeCosines[i]).add(across.scale(tubeSines[i])), &ends[end][i]
			to.place, to.normal, to.color = s.center.add(outward.scale(radius)), outward, c
			to.u, to.v = s.u, float32(i)/tubeSides
		}
		if beyond := l.beyond[end]; stop%l.pieces == 0 && (beyond == none || vecOf(b.records[beyond].Position) == s.center) {
			b.tubeCap(p, &ends[end], end, ring.tangent.scale(float32(2*end-1)), b.stretches(p, s.u, s.u)[0].u[0])
		}
		if stop > 0 {
			b.tubeWall(p, &ends)
		}
	}
}

// ringAt is the ring after so many pieces of a link. A tube is wider at a sharp bend, which would narrow it.
func (n *network) ringAt(l *link, stop int) (r ring, narrowing float32) {
	if l.pieces == 1 {
		r = n.rings[l.records[stop]]
		return r, sqrt(max(r.tangent.dot(l.chord().unitOr(vec{1, 0, 0})), 0.6))
	}
	tangent := l.tangentAt(stop)
	from, to := n.rings[l.records[0]].carriedTo(tangent), n.rings[l.records[1]].carriedTo(tangent)
	return ring{tangent, from.spoke.mix(to.spoke, l.shareAt(stop)).unitOr(from.spoke)}, 1
}

func (b *Builder) tubeWall(p *piece, ends *[2][ringCorners]corner) {
	for _, s := range b.stretches(p, ends[0][0].u, ends[1][0].u) {
		corners := b.newCorners(2 * ringCorners)
		for end, share := range s.share {
			row := corners[end*ringCorners:][:ringCorners]
			copy(row, ends[int(share+0.5)][:])
			for i := range row {
				row[i].u = s.u[end]
				if from, to := &ends[0][i], &ends[1][i]; share > 0 && share < 1 {
					row[i].place, row[i].color = from.place.mix(to.place, share), from.color.mix(to.color, share)
					row[i].normal = from.normal.mix(to.normal, share).unitOr(from.normal)
				}
			}
		}
		b.addShell(p, tubeWall, true)
	}
}

func (b *Builder) tubeCap(p *piece, rim *[ringCorners]corner, end int, normal vec, u float32) {
	corners := b.newCorners(tubeSides)
	copy(corners, rim[:])
	for i := range corners {
		corners[i].normal, corners[i].u = normal, u
	}
	b.addShell(p, tubeCaps[end], true)
}
