// How far a corner moves across the picture; see look.Content.Motion.

uniform int toTarget; // from a record to the one that says where it goes

// moveBetween takes two points in the view's space.
vec2 moveBetween(vec3 from, vec3 to) {
	vec4 start = projection * vec4(from, 1), end = projection * vec4(to, 1);
	// The bound keeps one stray particle from coarsening all the others.
	return min(start.w, end.w) > 0.0 ? clamp((end.xy / end.w - start.xy / start.w) * vec2(0.5, -0.5), -2.0, 2.0) : vec2(0);
}

vec2 moveOfParticle(int index) {
	Record target = recordAt(index + toTarget);
	return target.color.r * moveBetween(inView(positionAt(index)), inView(target.position));
}

// billboardPoint is where a billboard has a point of its own. Its corners do not say, since they have a margin of fixed pixels.
vec3 billboardPoint(Record r, int corner, vec2 point) {
	Corner own = billboardCorner(r, corner), beside = billboardCorner(r, corner ^ 1), above = billboardCorner(r, corner ^ 2);
	vec2 beyond = (point - own.edge.xy) / (vec2(beside.edge.x, above.edge.y) - own.edge.xy);
	return own.place + beyond.x * (beside.place - own.place) + beyond.y * (above.place - own.place);
}

// moveOf makes the corner of a billboard or a model again for its target. All else moves as its particles do.
vec2 moveOf(Corner v, Record r, int kind, int piece, int corner) {
	ivec4 own = between;
	bool model = MESHES && kind == MESH && !isSpeck(r);
	if (!model && !(BILLBOARDS && kind == BILLBOARD)) {
		return mix(mix(moveOfParticle(own.x), moveOfParticle(own.y), v.shares.x),
			mix(moveOfParticle(own.z), moveOfParticle(own.w), v.shares.x), GRIDS && kind == FACES ? v.shares.y : 0.0);
	}
	vec4 ownPlane = plane;
	Record target = recordAt(own.x + toTarget);
	between = own + toTarget;
	vec3 to = model ? meshCorner(target, piece, min(corner, 2)).place : billboardPoint(target, corner, v.edge.xy);
	between = own;
	plane = ownPlane;
	return target.color.r * moveBetween(v.place, to);
}
