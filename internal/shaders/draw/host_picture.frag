// Lays the finished light over a host's picture, as resolve.frag lays it over a background.

#include "finish.glsl"
#include "host.glsl"

uniform bool alone;            // there is no picture to lay it over
uniform bool decodes, encodes; // the host's picture is read as sRGB, and written so

out vec4 result;

vec4 hostLight(ivec2 pixel) {
	vec4 color = hostTexel(pixel);
	vec3 curve = pow((max(color.rgb, 0.0) + 0.055) / 1.055, vec3(2.4));
	return decodes ? vec4(mix(color.rgb / 12.92, curve, greaterThan(color.rgb, vec3(0.04045))), color.a) : color;
}

// lightBetween filters by itself, since the picture must be decoded first.
vec4 lightBetween(vec2 at) {
	ivec2 low = ivec2(floor(at - 0.5));
	vec2 share = fract(at - 0.5);
	return mix(mix(hostLight(low), hostLight(low + ivec2(1, 0)), share.x),
		mix(hostLight(low + ivec2(0, 1)), hostLight(low + 1), share.x), share.y);
}

void main() {
	vec2 start = ownPixel(gl_FragCoord.xy), at = shiftedByHaze(start);
	vec3 taken;
	vec4 sum = finishedLight(at, warped || abs(toOwn.x) != 1.0, taken);
	vec4 below = alone ? vec4(0) : at == start ? hostLight(ivec2(gl_FragCoord.xy)) : lightBetween(hostPixel(at));
	result = over(sum, taken, below, at);
	// What is left alone keeps its samples.
	if (!alone && at == start && result == below) {
		discard;
	}
	// With nothing to subtract from, that shows as a shadow.
	result.a = 1.0 - (1.0 - result.a) * (1.0 - min(dot(taken, vec3(1.0 / 3.0)), 1.0));
	if (encodes) {
		// Whoever blends this further does so in sRGB. With this alpha, that comes out right over both black and white.
		vec3 overBlack = encodeSRGB(result.rgb), kept = encodeSRGB(result.rgb + max(1.0 - result.a, 0.0)) - overBlack;
		result = vec4(overBlack, 1.0 - max(kept.r, max(kept.g, kept.b)));
		// A canvas may not have more light than alpha.
		result.a = alone ? result.a : max(result.a, min(max(result.r, max(result.g, result.b)), 1.0));
	}
}
