// How a particle fades before what is solid.

uniform sampler2D solidDepth;

float solidZ(ivec2 pixel) { return zOf(texelFetch(solidDepth, clamp(pixel, ivec2(0), ivec2(resolution) - 1), 0).x); }

vec3 solidAt(ivec2 pixel) {
	float z = max(solidZ(pixel), -1e15);
	return vec3((vec2(pixel) + 0.5 - axisPixel()) * metresPerPixel(vec3(0, 0, z)), z);
}

// tiltTowards is the sine of the solid's slope from a plane, towards the next pixel.
float tiltTowards(ivec2 pixel, vec3 here, vec3 planeNormal, float tolerance) {
	vec3 way = solidAt(pixel) - here;
	return max(abs(dot(way, planeNormal)) - tolerance, 0.0) / max(length(way), 1e-20);
}

// lying is 1 where the solid is level with a plane through the point, and within reach of it.
float lying(vec3 point, vec3 planeNormal, float reach) {
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	vec3 solid = solidAt(pixel);
	float tolerance = toleranceAt(point.z) * abs(dot(planeNormal, towardsEye(point)));
	reach += metresPerPixel(point) + 4.0 * tolerance;
	float close = 1.0 - smoothstep(reach, 2.0 * reach, abs(dot(solid - point, planeNormal)));
	if (close == 0.0) {
		return 0.0;
	}
	// One of two opposite neighbours may be beyond the solid's outline.
	float tilt = 0.0;
	for (int axis = 0; axis < 2; axis++) {
		ivec2 next = ivec2(axis, 1 - axis);
		float ahead = tiltTowards(pixel + next, solid, planeNormal, tolerance);
		tilt = max(tilt, min(ahead, tiltTowards(pixel - next, solid, planeNormal, tolerance)));
	}
	return close * (1.0 - smoothstep(0.05, 0.2, tilt));
}

// shareBeforeSolid is how much of a point is seen. A flat billboard gives its plane's normal and a reach: it makes no
// hard line with a surface that it lies on, and so does not fade there.
float shareBeforeSolid(vec3 point, float softness, vec4 plane) {
	float gap = point.z - solidZ(ivec2(gl_FragCoord.xy));
	float share = softness > 0.0 ? smoothstep(0.0, softness, gap) : step(-toleranceAt(point.z), gap);
	return WITH(TURNED, plane.w > 0.0 && share < 1.0) ? max(share, lying(point, plane.xyz, plane.w)) : share;
}
