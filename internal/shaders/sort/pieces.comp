// Gives each entry the number of blended pieces up to and including its own. The first pass sums each span.

layout(location = 0) uniform bool summing;

shared uint sums[lanes];

uint piecesOf(uint i, uint end) {
	if (i >= end) {
		return 0u;
	}
	uint record = entries[i].y;
	return keyOf(record, batchKey) == 0u ? uint(materialOf(keyOf(record, layerKey), pieceCountWord)) : 0u;
}

// sumThrough adds up the values of this lane and those before it, and leaves the total in the last sum.
uint sumThrough(uint value) {
	synchronize();
	sums[lane] = value;
	for (uint gap = 1u; gap < lanes; gap *= 2u) {
		synchronize();
		value += lane >= gap ? sums[lane - gap] : 0u;
		synchronize();
		sums[lane] = value;
	}
	synchronize();
	return value;
}

void main() {
	uint end = spanEnd(), sum = 0u;
	if (summing) {
		for (uint i = spanStart() + lane; i < end; i += lanes) {
			sum += piecesOf(i, end);
		}
	} else {
		for (uint span = lane; span < gl_WorkGroupID.x; span += lanes) {
			sum += tallies[span];
		}
	}
	sumThrough(sum);
	uint before = sums[lanes - 1u];
	if (summing) {
		tallies[gl_WorkGroupID.x] = before;
		return;
	}
	for (uint row = spanStart(); row < end; row += lanes) {
		uint through = before + sumThrough(piecesOf(row + lane, end));
		if (row + lane < end) {
			entries[row + lane].x = through;
		}
		before += sums[lanes - 1u];
	}
}
