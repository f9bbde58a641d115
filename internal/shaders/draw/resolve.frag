// From premultiplied linear light to sRGB with straight alpha.

uniform sampler2D light;

out vec4 result;

vec3 encodeSRGB(vec3 linear) {
	return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, greaterThan(linear, vec3(0.0031308)));
}

void main() {
	vec4 sum = clamp(texelFetch(light, ivec2(gl_FragCoord.xy), 0), 0.0, 1.0);
	// Added light covers nothing, so it is given the least alpha that can carry it.
	float alpha = max(max(sum.a, sum.r), max(sum.g, sum.b));
	result = alpha > 0.0 ? vec4(encodeSRGB(sum.rgb / alpha), alpha) : vec4(0);
}
