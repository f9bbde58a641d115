// A model that is too small for its shape to show is drawn as a square of its area and its mean colour.
// That computes its own coverage, as a billboard does, so it does not flicker.

bool isSpeck(Record r) {
	vec3 sides = settings(r.layer, SIDES);
	float longest = max(sides.x, max(sides.y, sides.z)) * r.size;
	return BLENDED && !DIAGNOSTIC && setting(r.layer, SUMMABLE) != 0.0 && enlargement(longest, inView(r.position)) > 1.0;
}

// Seen is the sum of the triangles that face the camera, each weighted by the area that it shows at a size of 1.
struct Seen {
	float area;
	vec4 color;
	vec3 normal; // of the faces, in the model's space
};

Seen seenOf(Record r, vec3 toEye) {
	vec4 q = uintBitsToFloat(r.shape), tint = max(r.color, 0.0);
	vec3 scale = settings(r.layer, SCALE_X), sight = turned(vec4(-q.xyz, q.w), toEye * mat3(view));
	float winding = scale.x * scale.y * scale.z < 0.0 ? -1.0 : 1.0;
	bool closed = setting(r.layer, CLOSED) != 0.0;
	int first = int(setting(r.layer, FIRST_TRIANGLE)), end = first + int(setting(r.layer, PIECE_COUNT));
	Seen seen = Seen(0.0, vec4(0), vec3(0));
	for (int triangle = first; triangle < end; triangle++) {
		int a = 15 * triangle, b = a + 5, c = a + 10;
		vec3 start = texelOf(vertices, a).xyz;
		vec3 toSecond = texelOf(vertices, b).xyz - start, toThird = texelOf(vertices, c).xyz - start;
		vec3 face = 0.5 * winding * cross(toSecond * scale, toThird * scale);
		float area = dot(face, sight), side = sign(area);
		vec4 own = max(texelOf(vertices, a + 2) + texelOf(vertices, b + 2) + texelOf(vertices, c + 2), 0.0) / 3.0;
		vec4 emitted = texelOf(vertices, a + 4); // and its cutoff
		if ((closed && area < 0.0) || own.a < emitted.w) {
			continue;
		}
		own /= emitted.w > 0.0 ? own.a : 1.0;
		vec4 color = tint * own;
		if (WITH(LIT, (int(texelOf(vertices, a + 3).x) & 32) == 0)) {
			vec3 n = texelOf(vertices, a + 1).xyz + texelOf(vertices, b + 1).xyz + texelOf(vertices, c + 1).xyz;
			n = mat3(view) * turned(q, unitOr(n * scale.yzx * scale.zxy, sight)) * winding * side;
			color.rgb = shadedAt(inView(r.position), color, n, toEye, setting(r.layer, LIGHTING), setting(r.layer, GLOSS));
		}
		color.rgb += tint.rgb * own.a * emitted.rgb;
		seen.area += abs(area);
		seen.color += abs(area) * color;
		seen.normal += side * face;
	}
	return seen;
}

// speckCorner makes the first triangle cover the square, and leaves out the rest.
Corner speckCorner(Record r, int triangle, int corner) {
	if (triangle > 0) {
		return noCorner(r);
	}
	vec4 q = uintBitsToFloat(r.shape);
	vec3 offset = (settings(r.layer, MIDDLE) - settings(r.layer, CENTER_X)) * settings(r.layer, SCALE_X) * r.size;
	vec3 middle = inView(r.position + turned(q, offset)), toEye = towardsEye(middle);
	Seen seen = seenOf(r, toEye);
	float pixel = metresPerPixel(middle), halfSide = 0.5 * sqrt(seen.area / max(toEye.z, 1e-3)) * r.size / pixel;
	vec3 at = middle + vec3((2.0 * stripCorner(corner) + 1.0) * (halfSide + edgeMargin) * pixel, 0);

	// A flat model stays in its plane, where it may lie on a surface. Nearly edge-on, that would stretch it too far.
	vec3 n = mat3(view) * turned(q, seen.normal) / max(seen.area, 1e-30), sight = towardsEye(at);
	if (setting(r.layer, FLAT_MODEL) != 0.0 && length(n) < 50.0 && dot(sight, n) > 0.5) {
		at += sight * dot(middle - at, n) / dot(sight, n);
	}
	link = vec4(middle.xy / pixel + axisPixel(), halfSide, 0);
	finish.x = 32; // it is lit already
	Corner v = cornerAt(at, r);
	v.color = seen.color / max(seen.area, 1e-30);
	v.uv = vec2(0.5);
	v.drawn = halfSide > 0.0;
	return v;
}
