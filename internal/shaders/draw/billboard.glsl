// A billboard's corner.

// margined is the factor that widens half a side by the room which its antialiased edge needs.
float margined(vec3 halfSide, vec3 toEye, float pixel) {
	float seen = max(length(across(halfSide, toEye)), 0.05 * length(halfSide));
	return 1.0 + edgeMargin * pixel / max(seen, 1e-6 * pixel);
}

Corner billboardCorner(Record r, int corner) {
	vec4 shape = uintBitsToFloat(r.shape);
	vec3 center = inView(r.position), toEye = towardsEye(center), vector = mat3(view) * shape.xyz;
	vec3 right = vec3(1, 0, 0), up = vec3(0, 1, 0);
	vec2 halfSize = min(0.5 * r.size * vec2(1.0, r.aspect), 1e9); // its square must not overflow
	if (DIAGNOSTIC && int(setting(r.layer, KIND)) == METABALL) {
		// Its size is a radius, and it costs all the pixels within its reach.
		halfSize *= WIREFRAME ? 2.0 : 2.0 * setting(r.layer, REACH);
	}
	vec3 lengthwise = vec3(0); // the part of a streak's half length that is along the line of sight
	int facing = TURNED ? int(setting(r.layer, FACING)) : TO_CAMERA;
	if (facing == ALONG_VELOCITY) {
		lengthwise = 0.5 * dot(vector, toEye) * toEye;
		vector = across(vector, toEye);
		halfSize.y += 0.5 * length(vector);
		up = unitOr(vector, unitOr(across(up, toEye), up));
		right = cross(up, toEye);
	} else if (facing == ABOUT_AXIS) {
		up = vector;
		right = unitOr(cross(up, toEye), right);
	} else if (facing == FLAT) {
		// Upright where it can be; on the ground its top is towards -Z.
		vec3 top = unitOr(across(vec3(0, 1, 0), shape.xyz), vec3(0, 0, -sign(shape.y)));
		up = mat3(view) * top;
		right = cross(up, vector);
		const float lyingWithin = 0.02; // of its size
		plane = vec4(vector, lyingWithin * r.size);
	}

	float c = cos(6.28318531 * shape.w), s = sin(6.28318531 * shape.w);
	vec3 x = (c * right + s * up) * halfSize.x, y = (c * up - s * right) * halfSize.y;
	if (facing == ALONG_VELOCITY) {
		// The picture turns, and the stretch stays along the velocity.
		vec3 halfWidth = right * halfSize.x, halfLength = up * halfSize.y + lengthwise;
		x = c * halfWidth + s * halfLength;
		y = c * halfLength - s * halfWidth;
	}
	center -= 2.0 * (x * setting(r.layer, PIVOT_X) + y * setting(r.layer, PIVOT_Y));

	vec2 side = stripCorner(corner);
	if (CULLS && dot(cross(x, y), towardsEye(center)) < 0.0) {
		side = side.yx; // the same two triangles, wound the other way
	}
	vec3 at = center + side.x * x + side.y * y;
	float pixel = metresPerPixel(center);
	vec3 sight = facing == TO_CAMERA ? vec3(0, 0, 1) : toEye;
	if (facing == ALONG_VELOCITY) {
		// Each end of a streak has a distance of its own, and is widened across the line of sight alone.
		pixel = metresPerPixel(at);
		sight = towardsEye(at);
		x = across(x, sight);
		y = across(y, sight);
	}
	vec2 local = side * vec2(margined(x, sight, pixel), margined(y, sight, pixel));
	Corner v = cornerAt(at + (local.x - side.x) * x + (local.y - side.y) * y, r);
	v.uv = vec2(0.5, -0.5) * local + 0.5;
	v.place = displaced(r.layer, v.place, unitOr(cross(x, y), toEye), vec2(0.5, -0.5) * side + 0.5, vec2(0));
	v.edge = vec3(local, 1.0);
	// A cloud is shaded in its own frame, so the light goes in place of a normal.
	v.normal = toLight * mat3(unitOr(x, right), unitOr(y, up), toEye);
	return v;
}
