// From premultiplied linear light to sRGB with straight alpha. The background goes in last, so that neither
// exposure nor tone mapping changes it, and a transparent picture laid over it gives the same result.

#include "finish.glsl"

uniform sampler2D backplate;
uniform vec4 background;    // premultiplied
uniform vec2 backplateSpan; // the share of its width and height that is shown; 0 if there is none
uniform bool checkered, overdraw;
uniform bool linear; // for an export, which stops short of sRGB

out vec4 result;

// heat runs through blue, green and red to white at 256 layers, each colour four times the last.
vec3 heat(float layers) {
	const vec3 ramp[6] = vec3[](vec3(0), vec3(0.1, 0.2, 0.7), vec3(0.1, 0.7, 0.4),
		vec3(0.95, 0.85, 0.1), vec3(0.9, 0.15, 0.1), vec3(1));
	float along = min(layers < 1.0 ? layers : 1.0 + 0.5 * log2(layers), 4.999);
	return mix(ramp[int(along)], ramp[int(along) + 1], fract(along));
}

vec4 behind(vec2 at) {
	vec4 color = background;
	if (checkered) {
		ivec2 square = ivec2(floor(at / 12.0));
		color = vec4(vec3(((square.x + square.y) & 1) == 0 ? 0.09 : 0.18), 1.0);
	}
	if (backplateSpan.x > 0.0) {
		vec2 span = backplateSpan * vec2(1, -1) / resolution;
		vec4 texel = textureGrad(backplate, 0.5 + (at - 0.5 * resolution) * span, vec2(span.x, 0), vec2(0, span.y));
		color = texel + color * (1.0 - texel.a);
	}
	return color;
}

void main() {
	vec2 at = gl_FragCoord.xy;
	if (overdraw) {
		result = vec4(heat(texelFetch(scene, ivec2(at), 0).r), 1.0);
		return;
	}
	at = shiftedByHaze(at);
	vec3 taken;
	vec4 sum = finishedLight(at, warped, taken);
	sum = over(sum, taken, behind(at), at);
	sum = unclamped ? sum : min(sum, 1.0);
	if (linear) {
		result = sum;
		return;
	}
	// Added light covers nothing, so it is given the least alpha that can carry it.
	float alpha = max(max(sum.a, sum.r), max(sum.g, sum.b));
	result = alpha > 0.0 ? vec4(encodeSRGB(sum.rgb / alpha), alpha) : vec4(0);
}
