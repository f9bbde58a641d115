// A model's corner. render.models lays out the vertices, as look.Vertex.

uniform samplerBuffer vertices;

vec3 turned(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

Corner meshCorner(Record r, int triangle, int corner) {
	vec3 scale = vec3(setting(r.layer, SCALE_X), setting(r.layer, SCALE_Y), setting(r.layer, SCALE_Z));
	bool mirrored = scale.x * scale.y * scale.z < 0.0;
	int at = 4 * (int(setting(r.layer, FIRST_TRIANGLE)) * 3 + triangle * 3 + (mirrored ? 2 - corner : corner));
	vec4 place = texelFetch(vertices, at), normal = texelFetch(vertices, at + 1), q = uintBitsToFloat(r.shape);

	Corner v = cornerAt(inView(r.position + turned(q, place.xyz * scale * r.size)), r);
	v.normal = mat3(view) * turned(q, unitOr(normal.xyz * scale.yzx * scale.zxy, normal.xyz) * (mirrored ? -1.0 : 1.0));
	v.uv = vec2(place.w, normal.w);
	v.color *= texelFetch(vertices, at + 2);
	v.closed = setting(r.layer, CLOSED) != 0.0;
	if (setting(r.layer, OWN_TEXTURES) != 0.0) {
		v.texture = int(texelFetch(vertices, at + 3).x);
	}
	return v;
}
