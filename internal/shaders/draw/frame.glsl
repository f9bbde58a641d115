// What every drawing shader knows of the frame. render.frameBlock has the same layout.
layout(std140) uniform Frame {
	mat4 view;
	mat4 projection;
	vec3 target;          // what the camera looks at
	float targetDistance;
	vec2 resolution;      // in pixels
	float heightAtTarget; // the metres that the view spans there
	bool orthographic;
};

// stripCorner places vertex 0 to 3 of a triangle strip on the square from -1 to 1.
vec2 stripCorner(int vertex) {
	return vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0;
}

// boxCoverage is the share of a pixel inside a band, given its centre's offset from the band's middle.
// Both arguments are in pixels. A band thinner than a pixel grows fainter and does not flicker.
float boxCoverage(float offset, float halfWidth) {
	return clamp(halfWidth + 0.5 - abs(offset), 0.0, min(2.0 * halfWidth, 1.0));
}

// premultiply also brings a colour into range, so that no sum of colours can overflow.
vec4 premultiply(vec4 color) {
	return vec4(clamp(color.rgb, 0.0, 65504.0), 1.0) * clamp(color.a, 0.0, 1.0);
}
