// From premultiplied linear light to sRGB with straight alpha. The background goes in last, so that neither
// exposure nor tone mapping changes it, and a transparent picture laid over it gives the same result.

uniform sampler2D scene, warp, glow, backplate;
uniform sampler2D tints; // the product of all that multiplies, if filtered is set
uniform vec4 background;   // premultiplied
uniform vec2 backplateSpan; // the share of its width and height that is shown; 0 if there is none
uniform vec2 gains;        // the exposure and the bloom
uniform int toneMap;
uniform bool warped, filtered, checkered, overdraw;
uniform bool linear, unclamped; // for an export, which stops short of sRGB, or of tone mapping too

out vec4 result;

vec3 encodeSRGB(vec3 linear) {
	return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, greaterThan(linear, vec3(0.0031308)));
}

vec3 toneMapped(vec3 color) {
	if (toneMap == FILMIC) {
		// Some of each channel spills into the others, which takes the brightest colours to white.
		color = mix(color, vec3(dot(color, vec3(0.3, 0.5, 0.2))), 0.025);
		return color * (color + 0.12) / (color * (color + 0.62) + 0.14);
	}
	if (toneMap == SHOULDER) {
		const float knee = 0.7;
		return mix(color, 1.0 - (1.0 - knee) * exp(min(knee - color, 0.0) / (1.0 - knee)), greaterThan(color, vec3(knee)));
	}
	return color;
}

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

// over lays the scene on the background. What multiplies or subtracts darkens that too, or is shown as a shadow if there is none.
vec4 over(vec4 sum, vec3 taken, vec2 at) {
	vec4 below = behind(at);
	if (filtered) {
		vec3 tint = textureLod(tints, at / resolution, 0.0).rgb;
		below = vec4(below.rgb * tint, 1.0 - (1.0 - below.a) * min(dot(tint, vec3(1.0 / 3.0)), 1.0));
	}
	below *= 1.0 - sum.a;
	return sum + vec4(max(below.rgb - taken, 0.0), below.a);
}

void main() {
	vec2 at = gl_FragCoord.xy;
	vec4 sum = texelFetch(scene, ivec2(at), 0);
	if (overdraw) {
		result = vec4(heat(sum.r), 1.0);
		return;
	}
	if (warped) {
		// Light is taken only from where there is haze too, or a solid in front would smear into it.
		vec2 shift = texelFetch(warp, ivec2(at), 0).xy;
		vec2 farthest = clamp(at + shift + 0.499 * sign(shift), vec2(0), resolution - 1.0);
		at += texelFetch(warp, ivec2(farthest), 0).xy == vec2(0) ? vec2(0) : shift;
		sum = textureLod(scene, at / resolution, 0.0);
	}
	sum.rgb = min(sum.rgb * gains.x, 1e9);
	if (gains.y > 0.0) {
		sum.rgb += gains.y * textureLod(glow, at / resolution, 0.0).rgb;
	}
	vec3 taken = max(-sum.rgb, 0.0);
	if (unclamped) {
		sum = vec4(max(sum.rgb, 0.0), clamp(sum.a, 0.0, 1.0));
		result = over(sum, taken, at);
		return;
	}
	sum = clamp(vec4(toneMapped(max(sum.rgb, 0.0)), sum.a), 0.0, 1.0);
	sum = min(over(sum, taken, at), 1.0);
	if (linear) {
		result = sum;
		return;
	}
	// Added light covers nothing, so it is given the least alpha that can carry it.
	float alpha = max(max(sum.a, sum.r), max(sum.g, sum.b));
	result = alpha > 0.0 ? vec4(encodeSRGB(sum.rgb / alpha), alpha) : vec4(0);
}
