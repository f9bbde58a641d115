// Counts the digits in each span.

layout(location = 0) uniform uint shift;

shared uint counts[lanes];

void main() {
	counts[lane] = 0u;
	synchronize();
	uint end = spanEnd();
	for (uint i = spanStart() + lane; i < end; i += lanes) {
		atomicAdd(counts[digitOf(entries[i].x, shift)], 1u);
	}
	synchronize();
	tallies[gl_WorkGroupID.x * lanes + lane] = counts[lane];
}
