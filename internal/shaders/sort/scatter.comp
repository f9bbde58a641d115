// Copies entries in the order of one digit, keeping the order of those that share it.
// A tile is sorted in shared memory first, so that neighbours in the output are written together.

layout(std430, binding = 4) restrict writeonly buffer Scattered { uvec2 scattered[]; };

layout(location = 0) uniform uint shift;

const uint maskWords = lanes / 32u;
const uint sumWidth = 16u;

// 26 KiB in all.
shared uvec2 tile[tileLength];
shared uint holders[maskWords * lanes]; // for each digit, a bit for each lane that holds it in this row
shared uint byDigit[lanes];
shared uint addends[lanes];
shared uint subtotals[lanes / sumWidth];

// sumBefore adds up the values of the lanes before this one.
uint sumBefore(uint value) {
	addends[lane] = value;
	synchronize();
	uint sum = 0u;
	for (uint i = lane - lane % sumWidth; i < lane; i++) {
		sum += addends[i];
	}
	if (lane % sumWidth == sumWidth - 1u) {
		subtotals[lane / sumWidth] = sum + value;
	}
	synchronize();
	for (uint i = 0u; i < lane / sumWidth; i++) {
		sum += subtotals[i];
	}
	return sum;
}

uint holdersBefore(uint digit) {
	uint own = lane / 32u;
	uint count = uint(bitCount(holders[own * lanes + digit] & ((1u << (lane % 32u)) - 1u)));
	for (uint word = 0u; word < own; word++) {
		count += uint(bitCount(holders[word * lanes + digit]));
	}
	return count;
}

// takeHolders counts the lanes that hold the digit which this lane looks after, and forgets them.
uint takeHolders() {
	uint count = 0u;
	for (uint word = 0u; word < maskWords; word++) {
		count += uint(bitCount(holders[word * lanes + lane]));
		holders[word * lanes + lane] = 0u;
	}
	return count;
}

// sortTile fills the tile from the entries, and returns where this lane's digit starts in it and how often it occurs.
uvec2 sortTile(uint start, uint count) {
	uvec2 held[tileRows];
	uint ranks[tileRows];
	for (uint row = 0u; row < tileRows; row++) {
		held[row] = entries[start + min(row * lanes + lane, count - 1u)];
	}

	uint occurrences = 0u;
	for (uint row = 0u; row < tileRows; row++) {
		uint digit = digitOf(held[row].x, shift);
		byDigit[lane] = occurrences;
		if (row * lanes + lane < count) {
			atomicOr(holders[lane / 32u * lanes + digit], 1u << (lane % 32u));
		}
		synchronize();
		ranks[row] = byDigit[digit] + holdersBefore(digit);
		synchronize();
		occurrences += takeHolders();
		synchronize();
	}

	uint first = sumBefore(occurrences);
	byDigit[lane] = first;
	synchronize();
	for (uint row = 0u; row < tileRows; row++) {
		if (row * lanes + lane < count) {
			tile[byDigit[digitOf(held[row].x, shift)] + ranks[row]] = held[row];
		}
	}
	synchronize();
	return uvec2(first, occurrences);
}

void main() {
	for (uint word = 0u; word < maskWords; word++) {
		holders[word * lanes + lane] = 0u;
	}
	uint next = sumBefore(totals[lane]) + tallies[gl_WorkGroupID.x * lanes + lane];

	uint end = spanEnd();
	for (uint start = spanStart(); start < end; start += tileLength) {
		uint count = min(end - start, tileLength);
		uvec2 run = sortTile(start, count);
		byDigit[lane] = next - run.x;
		next += run.y;
		synchronize();
		for (uint i = lane; i < count; i += lanes) {
			uvec2 entry = tile[i];
			scattered[byDigit[digitOf(entry.x, shift)] + i] = entry;
		}
		synchronize();
	}
}
