// A sun, a sky and the particles' lamps. Everything is in the view's space, and colours are premultiplied.

#include "lamps.glsl"

vec3 skyAt(vec3 direction) { return ambient * (0.75 + 0.35 * dot(direction, view[1].xyz)); }

float highlightOf(vec3 towards, float facing, vec3 n, vec3 toEye, float gloss) {
	float power = exp2(3.0 + 5.0 * gloss);
	return pow(max(dot(n, unitOr(towards + toEye, n)), 1e-6), power) * (power + 8.0) / 64.0 * min(4.0 * facing, 1.0);
}

// shaded knows only the sun and the sky.
vec3 shaded(vec4 color, vec3 n, vec3 toEye, float lighting, float gloss) {
	float facing = max(dot(n, toLight), 0.0);
	vec3 diffuse = color.rgb * (skyAt(n) + light * facing);
	float highlight = highlightOf(toLight, facing, n, toEye, gloss);
	float rim = pow(clamp(1.0 - dot(n, toEye), 1e-6, 1.0), 4.0);
	vec3 reflected = light * highlight + skyAt(reflect(-toEye, n)) * (0.06 + 1.5 * rim);
	return mix(color.rgb, diffuse, lighting) + reflected * gloss * color.a;
}

// shadedAt adds the lamps that reach a point.
vec3 shadedAt(vec3 point, vec4 color, vec3 n, vec3 toEye, float lighting, float gloss) {
	vec3 sum = shaded(color, n, toEye, lighting, gloss);
	if (!LAMPS) {
		return sum;
	}
	for (Lamp lamp = lampsAt(point, 0.0); nextLamp(lamp);) {
		float facing = max(dot(n, lamp.towards), 0.0);
		sum += lamp.color * (color.rgb * lighting * facing + gloss * color.a * highlightOf(lamp.towards, facing, n, toEye, gloss));
	}
	return sum;
}
