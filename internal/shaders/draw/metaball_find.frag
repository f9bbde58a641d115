// Finds where each pixel's ray meets the surface, in x. In y goes how far it is known to be clear, negated,
// so that the least is the best of both searches.

#include "metaball.glsl"

uniform sampler2D anchors, hits, samples[4];

out vec4 result;

// crossing is the first place at which the samples reach the level, or -1. Their cube roots lie on a
// parabola for a lone ball, so fitting one finds its surface exactly.
float crossing(vec4 near, vec4 far) {
	near = pow(max(near, 1e-9), vec4(1.0 / 3.0));
	far = pow(max(far, 1e-9), vec4(1.0 / 3.0));
	float q[windowSamples] = float[](near.x, near.y, near.z, near.w, far.x, far.y, far.z, far.w);
	float wanted = 1.0 - 1.0 / (reach * reach);
	if (q[0] >= wanted) {
		return 0.0;
	}
	for (int i = 1; i < windowSamples - 1; i++) {
		float slope = 0.5 * (q[i + 1] - q[i - 1]), bend = 0.5 * (q[i + 1] + q[i - 1]) - q[i], shortfall = wanted - q[i];
		float square = slope * slope + 4.0 * bend * shortfall;
		bool peaksHere = bend < 0.0 && abs(slope) <= -bend && square >= 0.0;
		if (shortfall <= 0.0 || peaksHere || (i == windowSamples - 2 && q[i + 1] >= wanted)) {
			return float(i) + clamp(2.0 * shortfall / max(slope + sqrt(max(square, 0.0)), 1e-6), -1.0, 1.0);
		}
	}
	return -1.0;
}

void main() {
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	vec4 found = texelFetch(anchors, pixel, 0);
	vec4 known = again ? texelFetch(hits, pixel, 0) : vec4(nothing);
	result = known;
	if (found.x >= nothing) {
		return;
	}
	vec4 w = windows(found);
	float first = crossing(texelFetch(samples[0], pixel, 0), texelFetch(samples[1], pixel, 0));
	if (first >= 0.0) {
		result.xy = vec2(w.x + first * w.y, -nothing);
	} else {
		float second = crossing(texelFetch(samples[2], pixel, 0), texelFetch(samples[3], pixel, 0));
		result.x = second >= 0.0 ? w.z + second * w.w : found.z;
		result.y = -(w.x + float(windowSamples - 2) * w.y);
	}
	result = min(result, known);
}
