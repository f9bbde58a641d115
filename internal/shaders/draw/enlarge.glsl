// A solid that is too thin for a pixel's samples to measure is drawn thicker and fainter, so that it does not flicker.
// The sorts put such records in the blended batch.

// enlargement is the factor that brings a length at a point of the view up to the least that is drawn.
float enlargement(float metres, vec3 point) {
	float least = THINNEST_SOLID * metresPerPixel(vec3(0, 0, min(point.z, 0.0)));
	return BLENDED && !ALIASED ? clamp(least / max(metres, 1e-30), 1.0, 1e6) : 1.0;
}

// thickened does so for one end of a tube's link. Both ends grow as the thicker does, so a cone stays solid.
Record thickened(Record r, Record first, Record second) {
	float factor = min(enlargement(first.size, inView(first.position)), enlargement(second.size, inView(second.position)));
	r.size *= factor;
	r.color /= factor;
	return r;
}

// growthOf gives a factor for each side of a model's box. The thinnest side grows only as the middle one does, or a
// wide plate would turn into a slab.
vec3 growthOf(vec3 sides, float middle, Record r) {
	vec3 point = inView(r.position);
	float longest = max(sides.x, max(sides.y, sides.z));
	vec3 isLongest = vec3(greaterThan(sides, vec3(middle)));
	return isLongest * enlargement(longest * r.size, point) + (1.0 - isLongest) * enlargement(middle * r.size, point);
}

// shareOfGrown is the area that a box shows in a direction, over what it shows after its growth.
float shareOfGrown(vec3 sides, vec3 growth, vec3 direction) {
	sides /= max(max(sides.x, 1e-30), max(sides.y, sides.z));
	vec3 areas = (abs(direction) + 1e-6) * sides.yzx * sides.zxy + 1e-20;
	return dot(areas, vec3(1)) / dot(areas, growth.yzx * growth.zxy);
}
