// The field is the sum of (1 - d²/R²)³ over the balls, and the surface is where that reaches `level`.
// It is sampled along each pixel's ray, in two short windows: behind the first ball that the ray comes near,
// and before the first that it is sure to hit. A second search goes on from the first window's end.
// docs/rendering.md has the passes.

uniform float reach; // R over a lone ball's radius
uniform bool again;  // this is the second search

const float nothing = 1e30;
const int windowSamples = 8;

float level() {
	float q = 1.0 - 1.0 / (reach * reach);
	return q * q * q;
}

struct Ray { vec3 from, along; };

Ray pixelRay() {
	vec2 sideways = (2.0 * gl_FragCoord.xy / resolution - 1.0 + projection[2].xy) / vec2(projection[0][0], projection[1][1]);
	if (orthographic) {
		return Ray(vec3(sideways, 0), vec3(0, 0, -1));
	}
	return Ray(vec3(0), normalize(vec3(sideways, -1)));
}

// An anchor is a distance along the ray, with its ball's R in the last bits, so that blending finds the nearest.
float anchor(float t, float radius) {
	t = max(t, radius);
	return uintBitsToFloat((floatBitsToUint(t) & ~255u) | uint(clamp(round(16.0 * log2(t / radius)), 0.0, 255.0)));
}

float radiusOf(float packedAnchor) { return packedAnchor * exp2(-float(floatBitsToUint(packedAnchor) & 255u) / 16.0); }

// windows gives each window's start and the step between its samples. The anchors are where the ray first
// meets a ball's reach, its shell and its core, and negated, where it last meets a shell.
vec4 windows(vec4 anchors) {
	bool shell = anchors.y < nothing;
	float first = shell ? anchors.y : anchors.x, a = radiusOf(first), start = first - (shell ? 0.35 * a : 0.0);
	if (anchors.z < nothing) {
		float b = radiusOf(anchors.z);
		return vec4(start, 0.2 * a, anchors.z - 0.95 * b, 0.15 * b);
	}
	float last = anchors.w < nothing ? -anchors.w : first, b = radiusOf(last);
	return vec4(start, 0.2 * a, max(last - 0.7 * b, start + 1.2 * a), 0.2 * b);
}
