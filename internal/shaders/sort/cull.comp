// Lists the records that can be seen, in any order, and notes which words of their keys differ.

layout(location = 0) uniform vec4 forward;
layout(location = 1) uniform vec4 right;
layout(location = 2) uniform vec4 up;
layout(location = 3) uniform vec2 depthRange;
layout(location = 4) uniform vec4 extent; // half the view's size at depth d is xy + d * zw
layout(location = 5) uniform uint most;

shared uint kept, firstSlot, varyingWords;

// drawable tests bits, because GLSL promises nothing of a comparison with NaN.
bool drawable(uint record) {
	const uint exponent = 0x7F800000u;
	bool finite = true;
	for (uint word = 0u; word <= rollWord; word++) {
		finite = finite && (wordOf(record, word) & exponent) != exponent;
	}
	return finite && int(wordOf(record, sizeWord)) > 0 && int(wordOf(record, alphaWord)) > 0;
}

// inView is render.frustum.sees.
bool inView(uint record) {
	float depth = distanceFrom(forward, record);
	precise float radius = uintBitsToFloat(wordOf(record, sizeWord)) * 0.70710678;
	precise vec2 nearest = abs(vec2(distanceFrom(right, record), distanceFrom(up, record))) - radius;
	precise vec2 edge = extent.xy + depth * extent.zw;
	return depth >= depthRange.x && depth <= depthRange.y && all(lessThanEqual(nearest, edge));
}

uint wordsUnlikeTheFirst(uint record) {
	uint words = 0u;
	for (uint word = 0u; word < keyWords; word++) {
		words |= uint(keyOf(record, word, forward) != keyOf(0u, word, forward)) << word;
	}
	return words;
}

void main() {
	if (lane == 0u) {
		kept = 0u;
		varyingWords = 0u;
	}
	synchronize();

	uint record = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * lanes + lane;
	bool keep = record < min(header[0], most) && drawable(record) && inView(record);
	uint slot = 0u;
	if (keep) {
		slot = atomicAdd(kept, 1u);
		atomicOr(varyingWords, wordsUnlikeTheFirst(record));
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
