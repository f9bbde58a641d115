// Copies the records in their sorted order, since a vertex shader need not be able to read storage.
// An invocation takes a word at a time, so that neighbours touch neighbouring memory.

layout(std430, binding = 5) restrict writeonly buffer Sorted { uint sorted[]; };

void main() {
	uint end = spanEnd() * stride;
	for (uint i = spanStart() * stride + lane; i < end; i += lanes) {
		sorted[i] = wordOf(entries[i / stride].y, i % stride);
	}
}
