// Finds a particle's neighbours by their ids, in the table of render.linkTable.

uniform usamplerBuffer links;
uniform uint linkMask;

uint scramble(uint x) {
	x = (x ^ (x >> 16)) * 0x7feb352du;
	x = (x ^ (x >> 15)) * 0x846ca68bu;
	return x ^ (x >> 16);
}

// neighbour is the layer's record whose id is so much higher, or -1.
int neighbour(Record r, int ahead) {
	uint low = r.id.x + uint(ahead);
	uvec2 id = uvec2(low, r.id.y + uint(low < r.id.x) - uint(ahead < 0));
	for (uint slot = scramble(id.x + scramble(id.y + uint(r.layer))); ; slot++) {
		int index = int(texelFetch(links, int(slot & linkMask)).x) - 1;
		if (index < 0) {
			return -1;
		}
		uvec4 identity = texelFetch(records, 5 + 5 * index);
		if (identity.xy == id && int(identity.z & 0xFFFFu) == r.layer) {
			return index;
		}
	}
	return -1;
}
