// The corners of a ribbon whose width lies along an axis. Each piece is a quad between two rungs, with room round it
// for an antialiased edge. bladeHere, in ribbon.glsl, cuts the band from it.

// axisOf is look.Record.Axis.
vec3 axisOf(Record r) {
	int word = int(r.aspect);
	vec2 square = vec2(ivec2(word >> 12, word & 4095) - 2048) / 2047.0;
	float z = 1.0 - abs(square.x) - abs(square.y);
	return normalize(vec3(z < 0.0 ? (1.0 - abs(square.yx)) * (step(0.0, square) * 2.0 - 1.0) : square, z));
}

// Rung is a line across the band, in the view's space.
struct Rung {
	Record record;
	vec3 middle, toEdge; // that where v is 0
	vec3 tangent, normal;
	float filled; // the share of toEdge that the band covers, as no rung is shorter than a pixel
};

Rung rungAt(Curve c, float share) {
	Record r = partWay(c, share);
	vec3 first = axisOf(c.first), second = axisOf(c.second);
	vec3 axis = mat3(view) * unitOr(share >= 1.0 ? second : mix(first, second, share), first);
	vec3 tangent = mat3(view) * tangentOn(c, share), middle = inView(r.position), toEdge = axis * min(0.5 * r.size, 1e9);
	vec3 normal = unitOr(cross(tangent, axis), towardsEye(middle));
	if (DEFORMS != 0) {
		vec3 edges[2];
		for (int v = 0; v < 2; v++) {
			edges[v] = displaced(r.layer, middle + float(1 - 2 * v) * toEdge, normal, vec2(uOf(r), v), vec2(share, 0));
		}
		middle = 0.5 * (edges[0] + edges[1]);
		toEdge = 0.5 * (edges[0] - edges[1]);
	}
	float halfWidth = length(toEdge), drawn = max(halfWidth, 0.5 * metresPerPixel(middle));
	return Rung(r, middle, unitOr(toEdge, axis) * drawn, tangent, normal, halfWidth / drawn);
}

// roomAlong is how far to go in a direction, to get clear of an edge that runs in another.
float roomAlong(vec3 direction, vec3 edge, vec3 point) {
	vec3 toEye = towardsEye(point);
	float seen = abs(dot(cross(direction, unitOr(across(edge, toEye), edge)), toEye));
	return 1.5 * edgeMargin * metresPerPixel(point) / max(seen, 0.1);
}

Corner bladeCorner(Record r, int piece, int corner) {
	int next = joined(r, 1);
	if (next < 0) {
		return noCorner(r);
	}
	Record second = endOfLink(r, next);
	Curve c = curveOf(r, second, joined(r, -1), joined(second, 1));
	joinTo(next, c.second);
	int pieces = linkPieces(r.layer);
	// The two pieces after the link's own are its round caps.
	bool cap = piece >= pieces, capsEnd = piece > pieces;
	// A blade may turn where it stands, so a link of no length can have an area.
	bool still = second.position == r.position && second.aspect == r.aspect, starts = c.before < 0, ends = c.after < 0;
	if (still || (cap && !(capsEnd ? ends : starts))) {
		return noCorner(r);
	}
	vec2 range = cap ? vec2(capsEnd) : vec2(piece, piece + 1) / float(pieces);
	range.y = piece == pieces - 1 ? 1.0 : range.y;
	Rung from = rungAt(c, range.x), to = rungAt(c, range.y);
	vec2 open = setting(r.layer, FLAT_CAPS) * vec2(starts && piece == 0, ends && piece == pieces - 1);
	vec3 onward = to.middle - from.middle;
	if (cap) {
		onward = (capsEnd ? 1.0 : -1.0) * cross(from.toEdge, from.normal);
		to.middle += onward;
		open = vec2(0, 1);
	}
	link = vec4(from.middle, uOf(from.record));
	linkNeighbours = vec4(to.middle, uOf(to.record));
	linkValues = vec4(from.toEdge, from.filled);
	bladeEnd = vec4(to.toEdge, to.filled);
	colorChange = to.record.color - from.record.color;
	pieceValues = vec4(range, to.record.erosion - from.record.erosion, cap ? 4.0 : open.x + 2.0 * open.y);

	vec2 side = stripCorner(corner);
	Rung own = from;
	if (side.x > 0.0) {
		own = to;
	}
	vec3 axis = normalize(own.toEdge), at = own.middle + side.y * (own.toEdge + axis * roomAlong(axis, own.tangent, own.middle));
	if ((side.x > 0.0 ? open.y : open.x) > 0.0) {
		vec3 outward = side.x * unitOr(across(onward + side.y * (to.toEdge - from.toEdge), axis), vec3(0));
		at += outward * roomAlong(outward, axis, at);
	}
	// A packed axis is a little off. Coming nearer by as much keeps the band above a slope that it lies on.
	vec3 toEye = towardsEye(at);
	at += toEye * 1e-3 * length(own.toEdge) / max(abs(dot(toEye, own.normal)), 0.1);

	const float lyingWithin = 0.02; // of its width
	plane = vec4(unitOr(cross(onward, from.toEdge + to.toEdge), from.normal), lyingWithin * max(r.size, c.second.size));
	Corner v = cornerAt(at, own.record);
	v.normal = own.normal;
	v.edge.x = max(side.x, 0.0);
	v.shares.x = mix(range.x, range.y, v.edge.x);
	return v;
}
