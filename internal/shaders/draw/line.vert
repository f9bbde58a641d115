// A guide line as a thin quad, since core OpenGL promises neither wide nor smooth lines.

#include "depth.glsl"

layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 color;

out float offset; // in pixels from the middle
out float depth;
flat out float halfWidth;
flat out vec4 tint;

// The near plane, and the four sides with a margin for the line's width.
const vec4 planes[5] = vec4[](
	vec4(0, 0, 1, 1), vec4(1, 0, 0, 1.1), vec4(-1, 0, 0, 1.1), vec4(0, 1, 0, 1.1), vec4(0, -1, 0, 1.1));

// clip cuts the line to the view, because an end behind the camera has no place on the screen.
bool clip(inout vec4 a, inout vec4 b) {
	for (int i = 0; i < planes.length(); i++) {
		float insideA = dot(planes[i], a), insideB = dot(planes[i], b);
		if (insideA < 0.0 && insideB < 0.0) {
			return false;
		}
		if (insideA < 0.0) {
			a = mix(b, a, insideB / (insideB - insideA));
		} else if (insideB < 0.0) {
			b = mix(a, b, insideA / (insideA - insideB));
		}
	}
	return a.w > 0.0 && b.w > 0.0;
}

void main() {
	vec2 corner = stripCorner(gl_VertexID);
	halfWidth = 0.65;
	offset = corner.y * (halfWidth + 0.5);
	depth = 0.0;
	tint = premultiply(color);
	gl_Position = vec4(0, 0, 0, 1); // a quad of no area, unless the line is seen

	vec4 a = projection * (view * vec4(from, 1.0)), b = projection * (view * vec4(to, 1.0));
	if (!clip(a, b)) {
		return;
	}
	vec2 start = a.xy / a.w, end = b.xy / b.w;
	vec2 along = (end - start) * resolution;
	if (length(along) > 1e-3) {
		vec2 side = normalize(vec2(-along.y, along.x));
		gl_Position.xy = (corner.x < 0.0 ? start : end) + 2.0 * offset * side / resolution;
		// A little nearer, so that a guide on a surface is seen.
		const float tolerances = 64.0;
		vec4 own = corner.x < 0.0 ? a : b;
		depth = biasedDepth(orthographic ? zOf(0.5 + 0.5 * own.z) : -own.w, tolerances);
	}
}
