// One light and a sky. Everything is in the view's space, and colours are premultiplied.

vec3 skyAt(vec3 direction) { return ambient * (0.75 + 0.35 * dot(direction, view[1].xyz)); }

vec3 shaded(vec4 color, vec3 n, vec3 toEye, float lighting, float gloss) {
	float facing = max(dot(n, toLight), 0.0), power = exp2(3.0 + 5.0 * gloss);
	vec3 diffuse = color.rgb * (skyAt(n) + light * facing);
	float highlight = pow(max(dot(n, unitOr(toLight + toEye, n)), 1e-6), power) * (power + 8.0) / 64.0 * min(4.0 * facing, 1.0);
	float rim = pow(clamp(1.0 - dot(n, toEye), 1e-6, 1.0), 4.0);
	vec3 reflected = light * highlight + skyAt(reflect(-toEye, n)) * (0.06 + 1.5 * rim);
	return mix(color.rgb, diffuse, lighting) + reflected * gloss * color.a;
}
