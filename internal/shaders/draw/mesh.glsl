// A model's corner. render.models lays out the vertices, as look.Vertex.

uniform samplerBuffer vertices;

vec3 turned(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

Corner meshCorner(Record r, int triangle, int corner) {
	vec3 scale = vec3(setting(r.layer, SCALE_X), setting(r.layer, SCALE_Y), setting(r.layer, SCALE_Z));
	bool mirrored = scale.x * scale.y * scale.z < 0.0;
	int at = 5 * (int(setting(r.layer, FIRST_TRIANGLE)) * 3 + triangle * 3 + (mirrored ? 2 - corner : corner));
	vec4 place = texelFetch(vertices, at), normal = texelFetch(vertices, at + 1), q = uintBitsToFloat(r.shape);
	vec3 center = vec3(setting(r.layer, CENTER_X), setting(r.layer, CENTER_Y), setting(r.layer, CENTER_Z));

	Corner v = cornerAt(inView(r.position + turned(q, (place.xyz - center) * scale * r.size)), r);
	v.normal = mat3(view) * turned(q, unitOr(normal.xyz * scale.yzx * scale.zxy, normal.xyz) * (mirrored ? -1.0 : 1.0));
	v.uv = vec2(place.w, normal.w);
	paint = texelFetch(vertices, at + 2);
	v.closed = setting(r.layer, CLOSED) != 0.0;

	vec4 images = texelFetch(vertices, at + 3); // a texture and its sampler, for the colour and for the glow
	glow = texelFetch(vertices, at + 4);
	if (setting(r.layer, OWN_TEXTURES) != 0.0) {
		v.texture = int(images.x);
		finish = ivec4(images.yw, sheetOf(r.layer, int(images.z)).xy);
	} else {
		glow.rgb *= float(images.z == 0.0); // its texture has gone with the model's others
		finish.z = -1;
	}
	return v;
}
