// Enters the records that join others in a table by layer and id, as sorting.LinkTable does.

layout(std430, binding = 4) restrict buffer Links { uint links[]; };

layout(location = 0) uniform uint mask;
layout(location = 1) uniform uint most;

void main() {
	uint record = recordOfInvocation();
	if (record >= min(header[0], most) || int(wordOf(record, radiusWord)) <= 0) {
		return;
	}
	uint style = wordOf(record, styleWord);
	if (materialOf(style, linkedWord) != 0.0) {
		uint slot = scramble(wordOf(record, idWord) + scramble(wordOf(record, idWord + 1u) + (style & 0xFFFFu)));
		while (atomicCompSwap(links[slot & mask], 0u, record + 1u) != 0u) {
			slot++;
		}
	}
}
