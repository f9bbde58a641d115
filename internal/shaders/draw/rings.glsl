// The rings of tubes, and how far each is turned. render.twists works that out.

// For each slot of the table of links: the angle of its record's ring, and the slot from which that is measured, or -1.
uniform sampler2D twists;

vec2 twistAt(int slot) {
	int width = textureSize(twists, 0).x;
	return texelFetch(twists, ivec2(slot % width, slot / width), 0).xy;
}

// ringAt gives two axes across a tangent. The first is level on a level tube. Any such rule spins round some
// direction, so the vertical is leant to make that an unusual one.
mat2x3 ringAt(vec3 tangent) {
	float steep = tangent.y * tangent.y;
	vec3 u = unitOr(cross(tangent, vec3(2.4 * steep, 1.0, steep)), normalize(vec3(1, 0, -2.4)));
	return mat2x3(u, cross(tangent, u));
}

// angleOf measures a vector in the ring of a tangent.
float angleOf(vec3 v, vec3 tangent) {
	vec2 inRing = v * ringAt(tangent);
	return dot(inRing, inRing) > 1e-12 ? atan(inRing.y, inRing.x) : 0.0;
}

// twistBetween is the angle, in the ring of one tangent, of the ring of another that is brought there by the least turn.
float twistBetween(vec3 from, vec3 to) {
	vec3 u = ringAt(from)[0], between = from + to;
	return angleOf(u - between * 2.0 * dot(u, between) / max(dot(between, between), 1e-12), to);
}
