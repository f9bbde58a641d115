// The corners of ribbons and tubes. A record draws the link from itself to the next of its strand.

// A strand is joined across this many particles in a row that have died.
const int mostSkipped = 7;

// joined is the next record of a strand, forwards or backwards, or -1.
int joined(Record r, int way) {
	for (int ahead = 1; ahead <= mostSkipped + 1; ahead++) {
		int index = neighbour(r, way * ahead * int(r.shape.y));
		if (index >= 0) {
			Record other = recordAt(index);
			return other.shape.z == r.shape.z && distance(other.position, r.position) <= setting(r.layer, LONGEST) ? index : -1;
		}
	}
	return -1;
}

// Knot is one end of a link. Both links that meet there work out the same one, so they leave no crack.
struct Knot {
	Record record;
	vec3 tangent;
	float widening; // at a bend, which keeps the width even
	bool last;      // nothing is joined beyond it
};

Knot knotAt(Record r, vec3 along, int way) {
	int beyond = joined(r, way);
	vec3 other = beyond < 0 ? along : unitOr(float(way) * (positionAt(beyond) - r.position), along);
	vec3 tangent = unitOr(along + other, along);
	return Knot(r, tangent, 1.0 / max(dot(tangent, along), 0.6), beyond < 0);
}

Corner ribbonCorner(Record r, int corner) {
	int next = joined(r, 1);
	if (next < 0 || positionAt(next) == r.position) {
		return noCorner(r);
	}
	vec2 side = stripCorner(corner);
	Record end = r;
	if (side.x > 0.0) {
		end = recordAt(next);
	}
	vec3 along = normalize(positionAt(next) - r.position);
	int beyond = joined(end, int(side.x));
	vec3 other = beyond < 0 ? along : unitOr(side.x * (positionAt(beyond) - end.position), along);

	// The bend is taken as it is seen, or a strand that runs towards the camera would twist.
	vec3 center = inView(end.position), toEye = towardsEye(center);
	vec3 own = unitOr(cross(toEye, mat3(view) * along), vec3(0, 1, 0)), theirs = unitOr(cross(toEye, mat3(view) * other), own);
	vec3 sideways = dot(own, theirs) < -0.5 ? own : unitOr(own + theirs, own);
	float halfWidth = 0.5 * end.size, offset = side.y * (halfWidth + edgeMargin * metresPerPixel(center));

	Corner v = cornerAt(center + sideways * offset / dot(sideways, own), end);
	v.uv = vec2(uintBitsToFloat(end.shape.x), 0.0);
	v.edge = vec3(0.0, offset, halfWidth);
	return v;
}

// ringAt gives two axes across a tangent.
mat2x3 ringAt(vec3 tangent) {
	vec3 u = normalize(cross(tangent, abs(tangent.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
	return mat2x3(u, cross(tangent, u));
}

Corner tubeCorner(Record r, int piece, int corner) {
	int next = joined(r, 1);
	if (next < 0 || positionAt(next) == r.position) {
		return noCorner(r);
	}
	const int capQuads = TUBE_SIDES / 2 - 1;
	const float sideAngle = 6.28318531 / float(TUBE_SIDES);
	vec3 along = normalize(positionAt(next) - r.position);
	Knot first = knotAt(r, along, -1), second = knotAt(recordAt(next), along, 1);

	bool cap = piece >= TUBE_SIDES, atSecond = cap ? piece >= TUBE_SIDES + capQuads : corner >= 2;
	int spoke = piece + (corner & 1);
	if (cap) {
		int row = (piece - TUBE_SIDES) % capQuads + (corner >> 1);
		spoke = ((corner & 1) == 0) == atSecond ? TUBE_SIDES - 1 - row : row;
	}
	Knot end = first;
	if (atSecond) {
		end = second;
	}
	if (cap && !end.last) {
		return noCorner(r);
	}
	// The second ring is renumbered to lie beside the first.
	mat2x3 ring = ringAt(end.tangent);
	vec2 start = ringAt(first.tangent)[0] * ring;
	int shift = atSecond && dot(start, start) > 1e-6 ? int(round(atan(start.y, start.x) / sideAngle)) : 0;
	float angle = sideAngle * float((spoke + shift + TUBE_SIDES) % TUBE_SIDES);
	vec3 outward = ring * vec2(cos(angle), sin(angle));

	Corner v = cornerAt(inView(end.record.position + outward * 0.5 * end.record.size * sqrt(end.widening)), end.record);
	v.normal = mat3(view) * (cap ? (atSecond ? end.tangent : -end.tangent) : outward);
	v.uv = vec2(uintBitsToFloat(end.record.shape.x), float(spoke) / float(TUBE_SIDES));
	v.closed = true;
	return v;
}
