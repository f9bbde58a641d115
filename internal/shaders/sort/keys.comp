// Gives each entry the next word of its key. Carrying one word at a time keeps the passes light.

layout(location = 0) uniform uint word;

void main() {
	uint end = spanEnd();
	for (uint i = spanStart() + lane; i < end; i += lanes) {
		entries[i].x = keyOf(entries[i].y, word);
	}
}
