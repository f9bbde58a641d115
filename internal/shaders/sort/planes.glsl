// The planes that several transparent records share. sorting/planes.go says what each part is for.

struct SharedPlane {
	vec4 plane;
	vec3 middle;
	float near, far, depth;
	uint hash;
};

// All but the count and the plane are raised from 0 by atomicMax, so a lower bound is kept with its bits inverted.
struct PlaneBucket {
	vec4 plane;
	uint low[4], high[4];
	uint count, lowHash, highHash;
};

// render.planesBytes is its size.
layout(std430, binding = 7) restrict buffer Planes {
	uint planeCount, filledCount;
	SharedPlane planes[mostPlanes];
	uint filled[planeBuckets];
	PlaneBucket buckets[planeBuckets];
};

uint normalSourceOf(uint record) {
	uint style = wordOf(record, styleWord);
	return style >> 16 == 0u ? uint(materialOf(style, normalWord)) : 0u;
}

vec4 planeOf(uint record, uint source) {
	vec4 q = vec4(vectorOf(record, shapeWord), uintBitsToFloat(wordOf(record, shapeWord + 3u)));
	precise vec3 normal = q.xyz;
	if (source != normalInShape) {
		vec3 t = source == 1u ? q.xyz : source == 2u ? q.yzx : q.zxy;
		normal = vec3(1.0 - 2.0 * (t.y * t.y + t.z * t.z), 2.0 * (t.x * t.y + t.z * q.w), 2.0 * (t.x * t.z - t.y * q.w));
		normal = source == 1u ? normal : source == 2u ? normal.zxy : normal.yzx;
	}
	const vec4 steps = vec4(vec3(normalSteps), offsetSteps);
	precise vec4 plane = roundEven(vec4(normal, -distanceFrom(vec4(normal, 0), record)) * steps) * (1.0 / steps);
	return (plane.x != 0.0 ? plane.x : plane.y != 0.0 ? plane.y : plane.z) < 0.0 ? -plane : plane;
}

uint hashOf(vec4 plane) {
	uint hash = 0u;
	for (int i = 0; i < 4; i++) {
		uint bits = floatBitsToUint(plane[i]);
		hash = scramble(hash + (bits << 1 == 0u ? 0u : bits) + 1u);
	}
	return hash;
}

float behindPlanes(vec3 point, float depth, float bias, uint except) {
	precise float moved = depth;
	for (uint i = 0u; i < planeCount; i++) {
		precise float height = heightOver(planes[i].plane, point) + bias;
		if (i != except && depth > planes[i].near && height < -planeThickness) {
			moved = max(moved, planes[i].depth + (depth - planes[i].near) * squeeze);
		}
	}
	return moved;
}

// sortingDepth takes a depth less the record's bias.
float sortingDepth(uint record, float depth) {
	float bias = uintBitsToFloat(wordOf(record, biasWord));
	uint source = normalSourceOf(record);
	if (source != 0u) {
		uint hash = hashOf(planeOf(record, source));
		for (uint i = 0u; i < planeCount; i++) {
			if (planes[i].hash == hash) {
				return planes[i].depth - bias;
			}
		}
	}
	return behindPlanes(vectorOf(record, positionWord), depth, bias, mostPlanes);
}
