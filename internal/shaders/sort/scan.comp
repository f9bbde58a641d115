// Sums each digit's counts over the spans. Several invocations share a digit, with a part of the spans each.

const uint parts = lanes / scanDigits;

shared uint partSums[lanes];

void main() {
	uint column = lane % scanDigits, part = lane / scanDigits;
	uint digit = gl_WorkGroupID.x * scanDigits + column;
	uint spans = control.allSpans.x;
	uint partLength = divideUp(spans, parts);
	uint start = part * partLength, end = min(start + partLength, spans);

	uint sum = 0u;
	for (uint span = start; span < end; span++) {
		sum += tallies[span * lanes + digit];
	}
	partSums[lane] = sum;
	synchronize();

	uint before = 0u;
	for (uint earlier = 0u; earlier < part; earlier++) {
		before += partSums[earlier * scanDigits + column];
	}
	for (uint span = start; span < end; span++) {
		uint count = tallies[span * lanes + digit];
		tallies[span * lanes + digit] = before;
		before += count;
	}
	if (part == parts - 1u) {
		totals[digit] = before;
	}
}
