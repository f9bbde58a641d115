// The key that records are sorted by.

// batchOf is render.batchOf.
uint batchOf(uint record) {
	uint style = wordOf(record, styleWord);
	if (style >> 16 == 0u) {
		return 0u;
	}
	precise float thickness = uintBitsToFloat(wordOf(record, sizeWord)) * materialOf(style, thicknessWord);
	precise float least = thinnest.x + distanceFrom(forward, record) * thinnest.y;
	uint ruled = uint(materialOf(style, batchWord));
	return thickness > 0.0 && thickness < least ? 0u : ruled != 0u ? ruled : style >> 16;
}

// depthKey is render.depthKey.
uint depthKey(uint record) {
	precise float depth = distanceFrom(forward, record) - uintBitsToFloat(wordOf(record, biasWord));
	if (batchOf(record) == 0u) {
		return ~risingKey(floatBitsToUint(planeCount > 0u ? sortingDepth(record, depth) : depth));
	}
	return materialOf(wordOf(record, styleWord), flatWord) != 0.0 ? 0u : risingKey(floatBitsToUint(depth));
}

// The keys are worked out once, while the records are read in order, and are kept in a column for each word.
// Sorting reads them in a scattered order, and a column spans a twentieth of the memory that the records do.
layout(std430, binding = 5) restrict buffer Keys { uint keys[]; };

// The words of a key, the least significant first. The last has no column: it is the high half of the first one's.
const uint layerKey = 0u, batchKey = keyWords - 1u, keyColumns = keyWords - 1u;

uint[keyColumns] columnsOf(uint record) {
	uint layer = wordOf(record, styleWord) & 0xFFFFu;
	return uint[](layer | batchOf(record) << 16, wordOf(record, idWord), wordOf(record, idWord + 1u),
		~risingKey(wordOf(record, ageWord)), depthKey(record));
}

// keyOf gives one word of the key of a record that culling has kept.
uint keyOf(uint record, uint word) {
	uint kept = keys[word % keyColumns * control.columnLength + record];
	return word == layerKey ? kept & 0xFFFFu : word == batchKey ? kept >> 16 : kept;
}
