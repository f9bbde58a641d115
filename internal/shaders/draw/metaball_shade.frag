// Lights the surface, and writes its depth.

#include "metaball.glsl"
#include "records.glsl"
#include "light.glsl"
#include "depth.glsl"

uniform sampler2D hits, samples[4];
uniform vec2 shading; // lighting and gloss
uniform bool outline; // it draws the pixels that are partly covered, and not the others
uniform bool translucent; // it draws those that can be seen through, outline and all

out vec4 result;

bool missed(ivec2 pixel) { return texelFetch(hits, clamp(pixel, ivec2(0), ivec2(resolution) - 1), 0).x >= nothing; }

void main() {
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	vec4 field = texelFetch(samples[0], pixel, 0);
	if (missed(pixel) || field.w <= 0.0) {
		discard;
	}
	Ray ray = pixelRay();
	vec4 color = texelFetch(samples[1], pixel, 0) / field.w;
	if (translucent != (color.a <= SOLID_ALPHA)) {
		discard;
	}
	vec3 n = unitOr(field.xyz * 1e3, -ray.along);
	float pixels = field.w / (max(length(field.xyz), 1e-9) * (reach * reach - 1.0)); // the radius of curvature
	float tilt = -dot(n, ray.along);

	// The bright rim is kept at least a pixel wide, or it would sparkle.
	n = normalize(n - ray.along * max(min(sqrt(2.0 / pixels), 0.5) - tilt, 0.0));
	vec3 point = ray.from + ray.along * texelFetch(hits, pixel, 0).x;
	result = vec4(shadedAt(point, color, n, -ray.along, shading.x, shading.y), min(color.a, 1.0));

	// At the outline, the surface's tilt and curvature tell how far into the pixel it reaches.
	float covered = 1.0;
	if (missed(pixel + ivec2(1, 0)) || missed(pixel - ivec2(1, 0)) ||
		missed(pixel + ivec2(0, 1)) || missed(pixel - ivec2(0, 1))) {
		covered = clamp(pixels * (1.0 - sqrt(max(1.0 - tilt * tilt, 0.0))), 0.0, 1.0);
	}
	covered = ALIASED ? 1.0 : covered;
	if (!translucent && outline != (covered < 0.85)) {
		discard;
	}
	result *= covered;
	gl_FragDepth = clamp(depthOf(point.z), 0.0, 1.0);
}
