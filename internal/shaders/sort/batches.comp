// Completes each batch's indirect draw with its place in the order and its number of instances.

layout(std430, binding = 4) restrict buffer Commands { uvec4 commands[]; };

layout(location = 0) uniform uint batches;
layout(location = 1) uniform uint piecesPerInstance; // 0 if a blended record is one instance

uint startOf(uint batch) {
	uint low = 0u;
	for (uint high = control.visible; low < high;) {
		uint middle = (low + high) / 2u;
		if (keyOf(entries[middle].y, batchKey) < batch) {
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
		bool inPieces = batch == 0u && piecesPerInstance > 0u && count > 0u;
		commands[batch].y = inPieces ? divideUp(entries[count - 1u].x, piecesPerInstance) : count;
		commands[batch].w = start;
	}
}
