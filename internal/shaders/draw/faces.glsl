// The corners of a grid's faces. A record draws those that start at it, one across each axis.

ivec3 cellOf(Record r) { return ivec3(r.shape.xyz & 0xFFFFu); }

// torn reports that the spring from a record to the next along an axis has broken.
bool torn(int index, int axis) { return (texelOf(records, 4 + 5 * index).w >> axis & 1u) != 0u; }

// slopeAt is the surface's direction along an axis of the grid, from the neighbours on either side.
vec3 slopeAt(Record r, int axis, int count, int stride, vec3 fallback) {
	int cell = cellOf(r)[axis];
	int before = cell > 0 ? neighbour(r, -stride) : -1;
	int after = cell < count - 1 && (r.shape.w >> axis & 1u) == 0u ? neighbour(r, stride) : -1;
	before = before >= 0 && torn(before, axis) ? -1 : before;
	return unitOr((after < 0 ? r.position : positionAt(after)) - (before < 0 ? r.position : positionAt(before)), fallback);
}

Corner facesCorner(Record r, int index, int piece, int corner) {
	ivec3 cell = cellOf(r), counts = ivec3(r.shape.xyz >> 16), strides = ivec3(1, counts.x, counts.x * counts.y);
	int a = (piece + 1) % 3, b = (piece + 2) % 3;
	if (cell[a] >= counts[a] - 1 || cell[b] >= counts[b] - 1 || (cell[piece] > 0 && cell[piece] < counts[piece] - 1)) {
		return noCorner(r);
	}
	ivec4 four = ivec4(index, neighbour(r, strides[a]), neighbour(r, strides[b]), neighbour(r, strides[a] + strides[b]));
	if (any(lessThan(four, ivec4(0))) || torn(four.x, a) || torn(four.x, b) || torn(four.y, b) || torn(four.z, a)) {
		return noCorner(r);
	}
	// The faces at the start of an axis look the other way, so that all of a solid's look outwards.
	bool solid = counts[piece] > 1, reversed = solid && cell[piece] == 0;
	Record end = recordAt((reversed ? four.xzyw : four)[corner]);

	vec3 place = end.position;
	if (r.aspect != 1.0) {
		vec3 middle = 0.25 * (positionAt(four.x) + positionAt(four.y) + positionAt(four.z) + positionAt(four.w));
		place = mix(middle, place, r.aspect);
	}
	Corner v = cornerAt(inView(place), end);
	vec3 normal = cross(slopeAt(end, a, counts[a], strides[a], vec3(1, 0, 0)),
		slopeAt(end, b, counts[b], strides[b], vec3(0, 1, 0)));
	v.normal = mat3(view) * (reversed ? -normal : normal);
	vec3 share = vec3(cellOf(end)) / vec3(max(counts - 1, 1));
	v.uv = piece == 2 ? vec2(share.x, 1.0 - share.y) : piece == 1 ? share.xz : vec2(1.0 - share.z, 1.0 - share.y);
	between = reversed ? four.xzyw : four;
	v.shares = vec2(corner & 1, corner >> 1);
	v.place = displaced(r.layer, v.place, unitOr(v.normal, vec3(0, 0, 1)), v.uv, v.shares);
	v.closed = solid;
	return v;
}
