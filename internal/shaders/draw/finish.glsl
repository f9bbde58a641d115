// What is done to the sum of light on its way to a picture: haze, exposure, bloom, the tone map and the background.

uniform sampler2D scene, warp, glow;
uniform sampler2D tints; // the product of all that multiplies, if filtered is set
uniform vec2 gains;      // the exposure and the bloom
uniform int toneMap;
uniform bool warped, filtered;
uniform bool unclamped; // it stops short of tone mapping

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

// shiftedByHaze is where a pixel takes its light from.
vec2 shiftedByHaze(vec2 at) {
	if (!warped) {
		return at;
	}
	// Light is taken only from where there is haze too, or a solid in front would smear into it.
	vec2 shift = texelFetch(warp, ivec2(at), 0).xy;
	vec2 farthest = clamp(at + shift + 0.499 * sign(shift), vec2(0), resolution - 1.0);
	return texelFetch(warp, ivec2(farthest), 0).xy == vec2(0) ? at : at + shift;
}

// finishedLight takes a place that may be between pixels. It also gives what is subtracted from the background there.
vec4 finishedLight(vec2 at, bool between, out vec3 taken) {
	vec4 sum = between ? textureLod(scene, at / resolution, 0.0) : texelFetch(scene, ivec2(at), 0);
	sum.rgb = min(sum.rgb * gains.x, 1e9);
	if (gains.y > 0.0) {
		sum.rgb += gains.y * textureLod(glow, at / resolution, 0.0).rgb;
	}
	taken = max(-sum.rgb, 0.0);
	sum = vec4(max(sum.rgb, 0.0), clamp(sum.a, 0.0, 1.0));
	return unclamped ? sum : clamp(vec4(toneMapped(sum.rgb), sum.a), 0.0, 1.0);
}

// over lays the scene on the background. What multiplies or subtracts darkens that too, or is shown as a shadow if there is none.
vec4 over(vec4 sum, vec3 taken, vec4 below, vec2 at) {
	if (filtered) {
		vec3 tint = textureLod(tints, at / resolution, 0.0).rgb;
		below = vec4(below.rgb * tint, 1.0 - (1.0 - below.a) * min(dot(tint, vec3(1.0 / 3.0)), 1.0));
	}
	below *= 1.0 - sum.a;
	return sum + vec4(max(below.rgb - taken, 0.0), below.a);
}
