// Gathers flat transparent records by their planes, as sorting.planes.gather does.

layout(location = 1) uniform vec4 right;
layout(location = 2) uniform vec4 up;
layout(location = 5) uniform uint most;

// Many records contend for one bucket, and few of them change it.
#define raise(word, value) if (word < (value)) atomicMax(word, value)

void main() {
	uint record = recordOfInvocation();
	if (record >= min(header[0], most)) {
		return;
	}
	float radius = uintBitsToFloat(wordOf(record, radiusWord));
	uint source = radius > 0.0 ? normalSourceOf(record) : 0u;
	if (source == 0u) {
		return;
	}
	vec4 plane = planeOf(record, source), normal = vec4(plane.xyz, 0);
	uint hash = hashOf(plane), slot = hash % (planeBuckets / 2u);
	if (all(lessThan(abs(plane.xyz), vec3(1)))) {
		slot += planeBuckets / 2u;
	}
	precise float reach = radius * (abs(heightOver(normal, right.xyz)) + abs(heightOver(normal, up.xyz)));
	float depth = distanceFrom(forward, record);
	vec3 position = vectorOf(record, positionWord);
	precise vec4 low = vec4(position, depth - reach), high = vec4(position, depth + reach);

	for (int i = 0; i < 4; i++) {
		raise(buckets[slot].low[i], ~risingKey(floatBitsToUint(low[i])));
		raise(buckets[slot].high[i], risingKey(floatBitsToUint(high[i])));
	}
	raise(buckets[slot].lowHash, ~hash);
	raise(buckets[slot].highHash, hash);
	if (atomicAdd(buckets[slot].count, 1u) == 1u) {
		buckets[slot].plane = plane;
		filled[atomicAdd(filledCount, 1u)] = slot;
	}
}
