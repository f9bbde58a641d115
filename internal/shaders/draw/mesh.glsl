// A model's corner. render.models lays out the vertices, as look.Vertex.

uniform FloatTable vertices;

vec3 posedNormal(float code) { return vec3(ivec3(code) >> ivec3(0, 8, 16) & 255) - 127.0; }

// pose blends a corner from the two of its model's look.Poses that are nearest to a share of the clip.
void pose(int start, int corner, float share, inout vec3 point, inout vec3 normal) {
	ivec3 head = ivec3(texelOf(vertices, start).xyz); // see render.headTexels
	float place = clamp(share, 0.0, 1.0) * float(head.x - 1);
	int number = min(int(place), head.x - 2);
	int at = start + head.z + number * head.y + int(texelOf(vertices, start + 1 + corner / 4)[corner % 4]);
	vec4 before = texelOf(vertices, at), after = texelOf(vertices, at + head.y);
	point = mix(before.xyz, after.xyz, place - float(number));
	normal = unitOr(mix(posedNormal(before.w), posedNormal(after.w), place - float(number)), normal);
}

Corner meshCorner(Record r, int triangle, int corner) {
	vec3 scale = settings(r.layer, SCALE_X);
	bool mirrored = scale.x * scale.y * scale.z < 0.0;
	int index = triangle * 3 + (mirrored ? 2 - corner : corner), at = 5 * (int(setting(r.layer, FIRST_TRIANGLE)) * 3 + index);
	vec4 place = texelOf(vertices, at), normal = texelOf(vertices, at + 1), q = uintBitsToFloat(r.shape);
	vec2 own = vec2(place.w, normal.w);
	if (WITH(POSED, setting(r.layer, POSES) > 0.0)) {
		pose(int(setting(r.layer, POSES)), index, r.aspect, place.xyz, normal.xyz);
	}
	shaped(r.layer, place.xyz, normal.xyz, own);
	if (WITH(BLENDED, DEFORMS == 0 && !POSED || setting(r.layer, THICKNESS) > 0.0)) {
		vec3 sides = settings(r.layer, SIDES), growth = growthOf(sides, setting(r.layer, THICKNESS), r);
		if (growth != vec3(1)) {
			place.xyz += (place.xyz - settings(r.layer, MIDDLE)) * (growth - 1.0);
			r.color *= shareOfGrown(sides, growth, turned(vec4(-q.xyz, q.w), towardsEye(inView(r.position)) * mat3(view)));
		}
	}

	Corner v = cornerAt(inView(r.position + turned(q, (place.xyz - settings(r.layer, CENTER_X)) * scale * r.size)), r);
	v.normal = mat3(view) * turned(q, unitOr(normal.xyz * scale.yzx * scale.zxy, normal.xyz) * (mirrored ? -1.0 : 1.0));
	v.uv = own;
	paint = texelOf(vertices, at + 2);
	v.place = displaced(r.layer, v.place, unitOr(v.normal, vec3(0, 0, 1)), v.uv, vec2(0));
	v.closed = setting(r.layer, CLOSED) != 0.0;

	vec4 images = texelOf(vertices, at + 3); // a look.imageCode for the colour and for the glow, and the glow's UV
	ivec2 slots = ivec2(images.xy) >> 6, samplers = ivec2(images.xy) & 63;
	glowUV = images.zw;
	glow = texelOf(vertices, at + 4);
	if (setting(r.layer, OWN_TEXTURES) != 0.0) {
		v.texture = slots.x;
		finish = ivec4(samplers, sheetOf(r.layer, slots.y).xy);
	} else {
		glow.rgb *= float(slots.y == 0); // its texture has gone with the model's others
		finish.xz = ivec2(samplers.x & 32, -1); // an unlit part stays so
	}
	return v;
}
