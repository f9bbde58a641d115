// Sizes the later dispatches for the count that survived culling.

layout(location = 0) uniform uint mostSpans;
layout(location = 1) uniform uint most;

void main() {
	if (lane != 0u) {
		return;
	}
	uint spanLength = max(divideUp(control.visible, mostSpans * tileLength), 1u) * tileLength;
	uint spans = divideUp(control.visible, spanLength);
	control.spanLength = spanLength;
	control.columnLength = most;
	control.allSpans = Dispatch(spans, 1u, 1u);
	for (uint word = 0u; word < keyWords; word++) {
		uint varies = (control.varyingWords >> word) & 1u;
		control.spanGroups[word] = Dispatch(varies * spans, 1u, 1u);
		control.scanGroups[word] = Dispatch(varies * (lanes / scanDigits), 1u, 1u);
	}
}
