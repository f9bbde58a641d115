// What every drawing shader knows of the frame. render.frameBlock has the same layout.
layout(std140) uniform Frame {
	mat4 view;
	mat4 projection;
	vec3 target;          // what the camera looks at
	float targetDistance;
	vec2 resolution;      // in pixels
	float heightAtTarget; // the metres that the view spans there
	bool orthographic;
	vec3 toLight;         // in the view's space
	float seconds;
	vec3 light;
	float edgeMargin;     // the pixels around a sprite that hold its antialiased edge
	vec3 ambient;
	float depthTolerance;     // see render.depthTolerance
	float nearPlane, farPlane;
};

// A ribbon ends at a link that is shorter than this, in pixels.
const float shortestLink = 1e-3;

vec3 unitOr(vec3 v, vec3 fallback) {
	float squared = dot(v, v);
	return squared > 1e-20 ? v * inversesqrt(squared) : fallback;
}

uint scramble(uint x) {
	x = (x ^ (x >> 16)) * 0x7feb352du;
	x = (x ^ (x >> 15)) * 0x846ca68bu;
	return x ^ (x >> 16);
}

vec3 across(vec3 v, vec3 unit) { return v - unit * dot(v, unit); }

// turned applies a unit quaternion.
vec3 turned(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

// These take a point in the view's space.
vec3 towardsEye(vec3 point) { return orthographic ? vec3(0, 0, 1) : unitOr(-point, vec3(0, 0, 1)); }
float metresPerPixel(vec3 point) {
	return 2.0 * (orthographic ? 1.0 : max(abs(point.z), 1e-9)) / (projection[1][1] * resolution.y);
}

// axisPixel is where the camera looks straight ahead. That is the picture's middle, unless a host's projection is off centre.
vec2 axisPixel() { return 0.5 * resolution * (1.0 - projection[2].xy); }

// stripCorner places vertex 0 to 3 of a triangle strip on the square from -1 to 1.
vec2 stripCorner(int vertex) {
	return vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0;
}

// boxCoverage is the share of a pixel inside a band, given its centre's offset from the band's middle.
// Both arguments are in pixels. A band thinner than a pixel grows fainter and does not flicker.
float boxCoverage(float offset, float halfWidth) {
	if (ALIASED) {
		return float(-halfWidth <= offset && offset < halfWidth);
	}
	return clamp(halfWidth + 0.5 - abs(offset), 0.0, min(2.0 * halfWidth, 1.0));
}

// premultiply also brings a colour into range, so that no sum of colours can overflow.
vec4 premultiply(vec4 color) {
	return vec4(clamp(color.rgb, 0.0, 65504.0), 1.0) * clamp(color.a, 0.0, 1.0);
}
