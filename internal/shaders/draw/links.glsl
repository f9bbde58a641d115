// Finds a particle's neighbours by their ids, in the table of sorting.LinkTable.

uniform WordTable links;
uniform uint linkMask;

// recordInSlot is -1 for an empty one.
int recordInSlot(int slot) { return int(texelOf(links, slot).x) - 1; }

// slotOf is the slot of a layer's record, or else an empty one.
int slotOf(uvec2 id, int layer) {
	for (uint slot = scramble(id.x + scramble(id.y + uint(layer))); ; slot++) {
		int index = recordInSlot(int(slot & linkMask));
		uvec4 identity = texelOf(records, 5 + 5 * max(index, 0));
		if (index < 0 || (identity.xy == id && int(identity.z & 0xFFFFu) == layer)) {
			return int(slot & linkMask);
		}
	}
	return 0;
}

// recordWithID is a layer's record, or -1.
int recordWithID(uvec2 id, int layer) { return recordInSlot(slotOf(id, layer)); }

// neighbour is the layer's record whose id is so much higher, or -1.
int neighbour(Record r, int ahead) {
	uint low = r.id.x + uint(ahead);
	return recordWithID(uvec2(low, r.id.y + uint(low < r.id.x) - uint(ahead < 0)), r.layer);
}
