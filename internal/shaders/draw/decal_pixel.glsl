// Finds the point of a solid that a decal's pixel shows.

const bool oneSample = ALIASED || DEPTH_SAMPLES == 1; // there is then only solidDepth
uniform SampledDepth solidSamples;
uniform vec2 samplePlaces[SAMPLES];

flat in mat3 toBox;
flat in vec3 boxMiddle;

// Other kinds have these from their vertices.
vec3 place, normal;
vec2 surfaceUV;

// At a solid's outline the next pixel is far away, and a derivative too large. This factor mends it, to the right and up.
vec2 trueShareOfStep = vec2(1);

struct Landing {
	vec3 right, up; // to the next pixels on the solid
	vec4 steps;     // the same in the UV
	float coverage, fade;
};

float sampleDepth(ivec2 pixel, int which) {
	pixel = clamp(pixel, ivec2(0), ivec2(resolution) - 1);
	return oneSample ? texelFetch(solidDepth, pixel, 0).x : texelFetch(solidSamples, pixel, which).x;
}

// offsetOf is where a sample's depth was taken, from the pixel's middle. A shader that writes depth gives all the middle's.
vec2 offsetOf(int which) { return oneSample || !CLIP_CONTROL ? vec2(0) : samplePlaces[which] - 0.5; }

vec3 pointAt(vec2 pixel, float depth) {
	float z = max(zOf(depth), -1e9);
	return vec3((pixel - axisPixel()) * metresPerPixel(vec3(0, 0, z)), z);
}

// stepOnSolid is the way to the next pixel on the same face. Depth is linear over a face, so it looks to the side that is straighter.
vec3 stepOnSolid(int which, float depth, ivec2 way) {
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	float least = 1e30, slope = 0.0;
	for (int side = -1; side <= 1; side += 2) {
		ivec2 next = pixel + side * way;
		float near = sampleDepth(next, which), bend = abs(2.0 * near - sampleDepth(next + side * way, which) - depth);
		float rise = near - depth, doubt = bend + 0.25 * abs(rise);
		if (near != emptyDepth() && doubt < least && next == clamp(next, ivec2(0), ivec2(resolution) - 1)) {
			least = doubt;
			// What is too thin to have a slope is taken to face the camera.
			slope = bend < 0.9 * abs(rise) ? float(side) * rise : 0.0;
		}
	}
	vec2 at = gl_FragCoord.xy + offsetOf(which);
	// Stepping to the nearer side cannot pass the horizon.
	float towardsNearer = slope * nearerSign() < 0.0 ? -1.0 : 1.0;
	return towardsNearer * (pointAt(at + towardsNearer * vec2(way), depth + towardsNearer * slope) - pointAt(at, depth));
}

// land sets the place, the normal and the UV. It comes before any discard.
Landing land() {
	const int count = oneSample ? 1 : SAMPLES;
	int mask = 0, inside = 0, chosen = 0;
	float depth = sampleDepth(ivec2(gl_FragCoord.xy), 0);
	for (int i = 0; i < count; i++) {
		float own = sampleDepth(ivec2(gl_FragCoord.xy), i);
		vec3 inBox = toBox * (pointAt(gl_FragCoord.xy + offsetOf(i), own) - boxMiddle);
		if (own != emptyDepth() && all(lessThanEqual(abs(inBox), vec3(1)))) {
			mask |= 1 << i;
			inside++;
			chosen = i;
			depth = own;
		}
	}
	// A material takes derivatives, for which the pixels beside the decal have to go on.
	if (inside == 0 && SHADES == 0 && !DIAGNOSTIC) {
		discard;
	}
	vec3 right = stepOnSolid(chosen, depth, ivec2(1, 0)), up = stepOnSolid(chosen, depth, ivec2(0, 1));
	vec2 offset = offsetOf(chosen);
	place = pointAt(gl_FragCoord.xy + offset, depth) - offset.x * right - offset.y * up;
	normal = unitOr(cross(unitOr(1e6 * right, vec3(1, 0, 0)), unitOr(1e6 * up, vec3(0, 1, 0))), vec3(0, 0, 1));

	vec3 inBox = toBox * (place - boxMiddle);
	surfaceUV = clamp(0.5 * inBox.xz + 0.5, 0.0, 0.99999);
	Landing landing = Landing(right, up, 0.5 * vec4((toBox * right).xz, (toBox * up).xz), float(inside) / float(count), 1.0);
	if (SHADES != 0) {
		vec2 measured = max(vec2(length(dFdx(surfaceUV)), length(dFdy(surfaceUV))), 1e-12);
		trueShareOfStep = min(vec2(length(landing.steps.xy), length(landing.steps.zw)) / measured, 1.0);
	}
	vec3 axis = unitOr(1e9 * (vec3(0, 1, 0) * toBox), vec3(0, 1, 0));
	landing.fade = smoothstep(0.05, 0.35, dot(normal, axis)) * (1.0 - smoothstep(0.9, 1.0, abs(inBox.y)));
#if defined(GL_ARB_sample_shading) && MASKS_SAMPLES
	gl_SampleMask[0] = DIAGNOSTIC || FILTERS || ALIASED ? -1 : mask;
	landing.coverage = FILTERS ? landing.coverage : float(inside > 0);
#endif
	return landing;
}
