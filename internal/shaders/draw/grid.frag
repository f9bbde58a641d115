// The ground at y = 0: a line every metre, stronger ones every 10 and 100, and the X and Z axes.

#include "depth.glsl"

in vec3 origin;
in vec3 ray;

out vec4 result;

// A middle grey shows on dark and light backgrounds alike.
const vec3 lineColor = vec3(0.26, 0.29, 0.35);
const vec3 xColor = vec3(0.60, 0.07, 0.08);
const vec3 zColor = vec3(0.07, 0.20, 0.70);

// lines is the coverage of a grid. Lines fade as they crowd, before they can make moiré.
float lines(vec2 point, vec2 metresPerPixel, float spacing) {
	vec2 pixelsPerCell = spacing / metresPerPixel;
	vec2 offset = (fract(point / spacing + 0.5) - 0.5) * pixelsPerCell;
	vec2 coverage = vec2(boxCoverage(offset.x, 0.5), boxCoverage(offset.y, 0.5));
	coverage *= smoothstep(2.0, 16.0, pixelsPerCell) * smoothstep(1.0, 6.0, min(pixelsPerCell.x, pixelsPerCell.y));
	return max(coverage.x, coverage.y);
}

vec4 over(vec4 under, vec3 color, float alpha) {
	return mix(under, vec4(color, 1.0), alpha);
}

void main() {
	bool level = abs(ray.y) < 1e-5;
	float reach = level ? -1.0 : -origin.y / ray.y;
	vec2 point = origin.xz + reach * ray.xz;

	// Derivatives are undefined after a branch, so they come first.
	vec2 dx = dFdx(point), dy = dFdy(point);
	vec2 metresPerPixel = max(sqrt(dx * dx + dy * dy), 1e-9);
	float heightInPixels = origin.y / max(fwidth(origin.y), 1e-9);

	// A little nearer, so that it shows on a floor at its own height.
	vec4 ground = view * vec4(origin + max(reach, 0.0) * 0.998 * ray, 1.0);
	gl_FragDepth = level ? 1.0 - emptyDepth() : clamp(depthOf(ground.z), 0.0, 1.0);

	if (orthographic && level) {
		// Seen exactly from the side, the ground is a line.
		result = over(vec4(0), lineColor, 0.4 * boxCoverage(heightInPixels, 0.5));
		return;
	}
	float radius = 1.6 * max(heightAtTarget, orthographic ? 0.0 : targetDistance) + abs(target.y) + 2.0;
	float away = length(point - target.xz) / radius;
	if (!(away < 2.5) || (reach <= 0.0 && !orthographic)) {
		discard;
	}

	float grey = max(0.16 * lines(point, metresPerPixel, 1.0), 0.26 * lines(point, metresPerPixel, 10.0));
	grey = max(grey, 0.34 * lines(point, metresPerPixel, 100.0));
	vec2 toAxes = point / metresPerPixel;
	result = over(vec4(0), lineColor, grey);
	result = over(result, xColor, 0.5 * boxCoverage(toAxes.y, 0.65));
	result = over(result, zColor, 0.5 * boxCoverage(toAxes.x, 0.65));
	result *= exp(-1.5 * away * away);
}
