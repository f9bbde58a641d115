// The curve of a smooth link. triangles/curve.go has the same one.

int linkPieces(int layer) { return CURVES ? int(setting(layer, LINK_PIECES)) : 1; }

float uOf(Record r) { return uintBitsToFloat(r.shape.x); }

// endOfLink fetches the record that another is joined to. Its u goes on from the other's, as look.Strand.NextU says.
Record endOfLink(Record r, int next) {
	Record second = recordAt(next);
	if (SHAPED_STRANDS && setting(r.layer, TILED) != 0.0) {
		const float period = float(TILE_PERIOD);
		second.shape.x = floatBitsToUint(uOf(second) - period * round((uOf(second) - uOf(r)) / period));
	}
	return second;
}

// Handle is how a curve passes one of its ends. The links that meet there have the same direction.
struct Handle {
	vec3 direction;
	float reach; // in metres; 0 where the strand ends
};

// handleBetween takes a link, and the one that it meets. The direction is nearer that of the shorter, as on a circle.
// At a sharp bend the reach is no more than the shorter, so a long link does not swing wide for a short one.
Handle handleBetween(vec3 own, vec3 other) {
	float ownLength = length(own), otherLength = length(other);
	vec3 along = unitOr(own, vec3(1, 0, 0)), onward = unitOr(other, along);
	float straight = dot(along, onward), reach = mix(min(ownLength, otherLength), ownLength, smoothstep(0.5, 0.85, straight));
	vec3 direction = unitOr(along * otherLength + onward * ownLength, along);
	return Handle(direction, otherLength > 0.0 ? max(reach * min(1.0 + straight, 1.0), 1e-6 * ownLength) : 0.0);
}

struct Curve {
	Record first, second;
	Handle leaving, arriving;
	int before, after; // the records beyond its ends, or -1
};

Curve curveOf(Record first, Record second, int before, int after) {
	vec3 chord = second.position - first.position, along = unitOr(chord, vec3(1, 0, 0));
	Handle leaving = handleBetween(chord, before < 0 ? vec3(0) : first.position - positionAt(before));
	Handle arriving = handleBetween(chord, after < 0 ? vec3(0) : positionAt(after) - second.position);
	Curve c = Curve(first, second, leaving, arriving, before, after);
	// A free end mirrors the other, which makes an arc.
	if (leaving.reach == 0.0) {
		c.leaving = Handle(-reflect(arriving.direction, along), arriving.reach == 0.0 ? length(chord) : arriving.reach);
	}
	if (arriving.reach == 0.0) {
		c.arriving = Handle(-reflect(leaving.direction, along), c.leaving.reach);
	}
	return c;
}

// partWay is a record that stands for a share of a link.
Record partWay(Curve c, float share) {
	Record r = c.first;
	float rest = 1.0 - share;
	vec3 chord = c.second.position - r.position;
	vec3 bulge = rest * (c.leaving.direction * c.leaving.reach - chord) - share * (c.arriving.direction * c.arriving.reach - chord);
	r.position = share >= 1.0 ? c.second.position : r.position + share * (chord + rest * bulge);
	r.size = share >= 1.0 ? c.second.size : mix(r.size, c.second.size, share);
	r.color = mix(r.color, c.second.color, share);
	r.erosion = mix(r.erosion, c.second.erosion, share);
	r.shape.x = floatBitsToUint(mix(uOf(r), uOf(c.second), share));
	return r;
}

vec3 tangentOn(Curve c, float share) {
	float rest = 1.0 - share;
	vec3 slope = 6.0 * share * rest * (c.second.position - c.first.position) +
		rest * (1.0 - 3.0 * share) * c.leaving.direction * c.leaving.reach +
		share * (1.0 - 3.0 * rest) * c.arriving.direction * c.arriving.reach;
	return share <= 0.0 ? c.leaving.direction : share >= 1.0 ? c.arriving.direction : unitOr(slope, c.leaving.direction);
}
