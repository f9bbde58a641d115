// Finds woven particles by id. An entry is one more than a slot, or 0 for none.

uint entryOf(uint low, uint high) {
    uint x = low + high * 0x9e3779b9u;
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return (x ^ (x >> 16)) % (2u * capacity);
}

void enter(uint slot) {
    uint at = entryOf(IDS_LOW(slot), IDS_HIGH(slot));
    while (atomicCompSwap(outputs[at], 0u, slot + 1u) != 0u) at = (at + 1u) % (2u * capacity);
}

uint partner(uint slot, int stride) {
    uint low = IDS_LOW(slot) + uint(stride);
    uint high = IDS_HIGH(slot) + uint(low < IDS_LOW(slot)) - uint(stride < 0);
    uint at = entryOf(low, high), entry = stride == 0 ? 0u : outputs[at];
    while (entry != 0u && (IDS_LOW(entry - 1u) != low || IDS_HIGH(entry - 1u) != high)) {
        at = (at + 1u) % (2u * capacity);
        entry = outputs[at];
    }
    return entry;
}
