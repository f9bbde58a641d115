// A model's corner. render.models lays out the vertices, as look.Vertex.

uniform samplerBuffer vertices;

Corner meshCorner(Record r, int triangle, int corner) {
	vec3 scale = settings(r.layer, SCALE_X);
	bool mirrored = scale.x * scale.y * scale.z < 0.0;
	int at = 5 * (int(setting(r.layer, FIRST_TRIANGLE)) * 3 + triangle * 3 + (mirrored ? 2 - corner : corner));
	vec4 place = texelFetch(vertices, at), normal = texelFetch(vertices, at + 1), q = uintBitsToFloat(r.shape);
	vec2 own = vec2(place.w, normal.w);
	shaped(r.layer, place.xyz, normal.xyz, own);
	if (BLENDED && (DEFORMS == 0 || setting(r.layer, THICKNESS) > 0.0)) {
		vec3 sides = settings(r.layer, SIDES), growth = growthOf(sides, setting(r.layer, THICKNESS), r);
		if (growth != vec3(1)) {
			place.xyz += (place.xyz - settings(r.layer, MIDDLE)) * (growth - 1.0);
			r.color *= shareOfGrown(sides, growth, turned(vec4(-q.xyz, q.w), towardsEye(inView(r.position)) * mat3(view)));
		}
	}

	Corner v = cornerAt(inView(r.position + turned(q, (place.xyz - settings(r.layer, CENTER_X)) * scale * r.size)), r);
	v.normal = mat3(view) * turned(q, unitOr(normal.xyz * scale.yzx * scale.zxy, normal.xyz) * (mirrored ? -1.0 : 1.0));
	v.uv = own;
	paint = texelFetch(vertices, at + 2);
	v.place = displaced(r.layer, v.place, unitOr(v.normal, vec3(0, 0, 1)), v.uv, vec2(0));
	v.closed = setting(r.layer, CLOSED) != 0.0;

	vec4 images = texelFetch(vertices, at + 3); // a look.imageCode for the colour and for the glow, and the glow's UV
	ivec2 slots = ivec2(images.xy) >> 6, samplers = ivec2(images.xy) & 63;
	glowUV = images.zw;
	glow = texelFetch(vertices, at + 4);
	if (setting(r.layer, OWN_TEXTURES) != 0.0) {
		v.texture = slots.x;
		finish = ivec4(samplers, sheetOf(r.layer, slots.y).xy);
	} else {
		glow.rgb *= float(slots.y == 0); // its texture has gone with the model's others
		finish.xz = ivec2(samplers.x & 32, -1); // an unlit part stays so
	}
	return v;
}
