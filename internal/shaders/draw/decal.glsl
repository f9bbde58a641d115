// A decal's corner. It draws the rectangle of the screen that holds its box, and decal_pixel.glsl finds the solids there.

#if DECALS
flat out mat3 toBox; // from the view's space to where the box reaches from -1 to 1
flat out vec3 boxMiddle;
#endif

Corner decalCorner(Record r, int corner) {
	vec4 q = uintBitsToFloat(r.shape);
	mat3 axes = mat3(view) * mat3(turned(q, vec3(1, 0, 0)), turned(q, vec3(0, 1, 0)), turned(q, vec3(0, 0, 1)));
	vec3 middle = displaced(r.layer, inView(r.position), axes[1], vec2(0.5), vec2(0));
	vec3 halfSides = clamp(0.5 * r.size * vec3(1, r.aspect, 1), 1e-9, 1e9);
#if DECALS
	toBox = transpose(mat3(axes[0] / halfSides.x, axes[1] / halfSides.y, axes[2] / halfSides.z));
	boxMiddle = middle;
#endif
	vec2 side = stripCorner(corner);
	if (WIREFRAME) {
		return cornerAt(middle + axes * (vec3(side.x, 0, -side.y) * halfSides), r);
	}

	vec2 low = vec2(1e30), high = vec2(-1e30); // in pixels from axisPixel
	for (int i = 0; i < 8; i++) {
		vec3 at = middle + axes * ((vec3(i & 1, (i >> 1) & 1, i >> 2) * 2.0 - 1.0) * halfSides);
		// A box that reaches behind the camera can be anywhere in the picture.
		bool behind = !orthographic && at.z > -nearPlane;
		low = min(low, behind ? -axisPixel() : at.xy / metresPerPixel(at));
		high = max(high, behind ? resolution - axisPixel() : at.xy / metresPerPixel(at));
	}
	vec2 pixel = clamp(mix(low, high, greaterThan(side, vec2(0))) + side, -axisPixel(), resolution - axisPixel());
	float z = orthographic ? -mix(nearPlane, farPlane, 1e-4) : -2.0 * nearPlane;
	return cornerAt(vec3(pixel * metresPerPixel(vec3(0, 0, z)), z), r);
}
