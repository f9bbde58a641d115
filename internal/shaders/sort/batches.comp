// Completes each batch's indirect draw with its place in the order and its number of instances.

layout(std430, binding = 5) restrict buffer Commands { uvec4 commands[]; };

layout(location = 0) uniform uint batches;
layout(location = 1) uniform bool inPieces;

uint startOf(uint batch) {
	uint low = 0u;
	for (uint high = control.visible; low < high;) {
		uint middle = (low + high) / 2u;
		if (wordOf(entries[middle].y, styleWord) >> 16 < batch) {
			low = middle + 1u;
		} else {
			high = middle;
		}
	}
	return low;
}

void main() {
	uint batch = gl_GlobalInvocationID.x;
	if (batch < batches) {
		uint start = startOf(batch), count = startOf(batch + 1u) - start;
		commands[batch].y = batch == 0u && inPieces && count > 0u ? entries[count - 1u].x : count;
		commands[batch].w = start;
	}
}
