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

// keyOf gives one word of a record's key, the least significant first.
uint keyOf(uint record, uint word) {
	switch (word) {
	case 0u:
		return wordOf(record, styleWord) & 0xFFFFu;
	case 1u:
	case 2u:
		return wordOf(record, idWord + word - 1u);
	case 3u:
		return ~risingKey(wordOf(record, ageWord));
	case 4u:
		return depthKey(record);
	}
	return batchOf(record);
}
