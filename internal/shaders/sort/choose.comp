// Keeps the fullest planes, as sorting.planes.choose does.

layout(location = 1) uniform vec4 eye;

shared uint chosen;

float floatOf(uint key) { return uintBitsToFloat(key >> 31 == 1u ? key ^ 0x80000000u : ~key); }

bool isMixed(uint slot) { return ~buckets[slot].lowHash != buckets[slot].highHash; }

// rankOf counts the planes that come before a bucket's, up to mostPlanes.
uint rankOf(uint slot) {
	uint rank = 0u, count = buckets[slot].count, hash = buckets[slot].highHash;
	for (uint i = 0u; i < filledCount && rank < mostPlanes; i++) {
		uint other = filled[i];
		bool before = buckets[other].count > count || (buckets[other].count == count && buckets[other].highHash > hash);
		rank += uint(before && !isMixed(other));
	}
	return rank;
}

SharedPlane sharedPlaneOf(uint slot) {
	vec4 low, high, plane = buckets[slot].plane;
	for (int i = 0; i < 4; i++) {
		low[i] = floatOf(~buckets[slot].low[i]);
		high[i] = floatOf(buckets[slot].high[i]);
	}
	precise float side = heightOver(vec4(plane.xyz, plane.w * eye.w), eye.xyz);
	precise vec3 middle = (low.xyz + high.xyz) * 0.5;
	return SharedPlane(side < 0.0 ? -plane : plane, middle, low.w, high.w, high.w, buckets[slot].highHash);
}

void main() {
	if (lane == 0u) {
		chosen = 0u;
	}
	synchronize();
	for (uint i = lane; i < filledCount; i += lanes) {
		uint rank = isMixed(filled[i]) ? mostPlanes : rankOf(filled[i]);
		if (rank < mostPlanes) {
			planes[rank] = sharedPlaneOf(filled[i]);
			atomicAdd(chosen, 1u);
		}
	}
	memoryBarrierBuffer();
	synchronize();
	if (lane != 0u) {
		return;
	}
	planeCount = chosen;
	for (uint pass = 0u; pass < chosen; pass++) {
		for (uint i = 0u; i < chosen; i++) {
			planes[i].depth = behindPlanes(planes[i].middle, planes[i].far, 0.0, i);
		}
	}
}
