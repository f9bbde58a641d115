// Lists the records that can be seen, in any order, writes their keys, and notes which words of those differ.

layout(location = 1) uniform vec4 right;
layout(location = 2) uniform vec4 up;
layout(location = 3) uniform vec4 range; // the near and far depths, the squared distance allowed, and the slant
layout(location = 4) uniform vec4 extent; // half the view's size at depth d is xy + d * zw
layout(location = 5) uniform uint most;

shared uint kept, firstSlot, varyingWords;

// inView is sorting.Frustum.Sees. A record with a radius has no number that is not finite.
bool inView(uint record) {
	precise float radius = uintBitsToFloat(wordOf(record, radiusWord));
	precise vec3 at = vec3(distanceFrom(right, record), distanceFrom(up, record), distanceFrom(forward, record));
	precise vec2 nearest = abs(at.xy) - radius * range.w, edge = extent.xy + at.z * extent.zw;
	precise vec3 depths = vec3(at.z + radius, at.z - radius, at.x * at.x + at.y * at.y + at.z * at.z);
	return radius > 0.0 && depths.x >= range.x && all(lessThanEqual(depths.yz, range.yz)) && all(lessThanEqual(nearest, edge));
}

// writeKey returns a bit for each word that is unlike the first record's.
uint writeKey(uint record) {
	uint own[keyColumns] = columnsOf(record), first[keyColumns] = columnsOf(0u);
	uint unlike = own[0] ^ first[0];
	uint words = uint((unlike & 0xFFFFu) != 0u) << layerKey | uint(unlike >> 16 != 0u) << batchKey;
	keys[record] = own[0];
	for (uint word = 1u; word < keyColumns; word++) {
		keys[word * most + record] = own[word];
		words |= uint(own[word] != first[word]) << word;
	}
	return words;
}

void main() {
	if (lane == 0u) {
		kept = 0u;
		varyingWords = 0u;
	}
	synchronize();

	uint record = recordOfInvocation();
	bool keep = record < min(header[0], most) && inView(record);
	uint slot = 0u;
	if (keep) {
		slot = atomicAdd(kept, 1u);
		atomicOr(varyingWords, writeKey(record));
	}
	synchronize();

	// One invocation speaks for the group, since all groups contend for these two words.
	if (lane == 0u && kept > 0u) {
		firstSlot = atomicAdd(control.visible, kept);
		atomicOr(control.varyingWords, varyingWords);
	}
	synchronize();

	if (keep) {
		entries[firstSlot + slot] = uvec2(0u, record);
	}
}
