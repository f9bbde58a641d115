// Pass 0 takes a host's depth into the renderer's, and pass 1 gives the solids' depth to the host.

#include "depth.glsl"
#include "host.glsl"

out vec4 result;

#if PASS == 0

uniform vec2 doubt; // in pixels along a solid's slope, and in nearness

// slopeAlong looks to the straighter side, since the other may be beyond the solid's outline.
float slopeAlong(ivec2 pixel, ivec2 way, float here) {
	float ahead = nearness(hostTexel(pixel + way).x) - here, behind = here - nearness(hostTexel(pixel - way).x);
	return ahead * behind > 0.0 ? sign(ahead) * min(abs(ahead), abs(behind)) : 0.0;
}

void main() {
	vec2 at = hostPixel(gl_FragCoord.xy);
	ivec2 pixel = ivec2(floor(at));
	float here = nearness(hostTexel(pixel).x);
	vec2 slope = vec2(slopeAlong(pixel, ivec2(1, 0), here), slopeAlong(pixel, ivec2(0, 1), here));
	here += dot(slope, fract(at) - 0.5); // which is nothing if the host's pixels are square
	// A solid is taken to be as far as it can be, so that what lies on it is seen.
	vec4 point = vec4(gl_FragCoord.xy, here * (1.0 - 1e-6) - doubt.x * (abs(slope.x) + abs(slope.y)) - doubt.y, 1.0);
	if (point.z <= 0.0) {
		discard;
	}
	result = vec4(0);
	gl_FragDepth = clamp(depthOf(dot(toZ, point) / dot(toW, point)), 0.0, 1.0);
}

#else

uniform sampler2D solidDepth;

// The host's own solids come back a little farther, and so fail its depth test.
void main() {
	vec4 point = vec4(ownPixel(gl_FragCoord.xy), 0.0, 1.0);
	float depth = texelFetch(solidDepth, ivec2(point.xy), 0).x, z = zOf(depth);
	if (depth == emptyDepth()) {
		discard;
	}
	result = vec4(0);
	gl_FragDepth = nearness(clamp((dot(toZ, point) - z * dot(toW, point)) / (z * toW.z - toZ.z), 0.0, 1.0));
}

#endif
