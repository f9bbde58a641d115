// Makes one particle and puts it in a dead slot. With mode set it only notes the key by which the
// birth competes for a place under a limit.

layout(local_size_x = GROUP_SIZE) in;

uint recordOf(uint number) { return FIELD(SOURCE, SOURCE_RECORDS) + number * FIELD(SOURCE, SOURCE_STRIDE); }

uint findRequest(uint birth) {
    uint requests = FIELD(SOURCE, SOURCE_WAVE_REQUESTS);
    if (FED_BY_CPU) {
        uint low = 0u;
        for (uint high = requests; high - low > 1u;) {
            uint middle = (low + high) / 2u;
            if (queue[recordOf(middle) + REQUEST_FIRST] <= birth) low = middle; else high = middle;
        }
        return recordOf(low);
    }
    // An owner left over from an earlier wave is either right by chance, or seen to be wrong.
    uint owners = FIELD(SOURCE, SOURCE_OWNERS);
    uint record = recordOf(min(queue[owners + birth], requests - 1u));
    if (birth - queue[record + REQUEST_FIRST] < queue[record + REQUEST_COUNT]) return record;
    return recordOf(queue[owners + birth / OWNER_SPACING * OWNER_SPACING]);
}

bool admitted(uvec3 key) {
    for (uint i = 0u; i < 3u; i++) {
        uint last = FIELD(TYPE, TYPE_LAST + i);
        if (key[i] != last) return key[i] < last;
    }
    return true;
}

void main() {
    capacity = FIELD(TYPE, TYPE_CAPACITY);
    uint birth = invocation();
    if (birth >= FIELD(SOURCE, SOURCE_WAVE_BIRTHS)) return;
    uint record = findRequest(birth);
    INDEX = birth - queue[record + REQUEST_FIRST];
    create(record + REQUEST_CARRIED);
    if (DEAD != 0u) return;

    // No phase is negative, so without the sign of -0 their bits are in order.
    uvec3 key = uvec3(PHASE & 0x7fffffffu, ID_HIGH, ID_LOW);
    if (mode != 0u) {
        uint at = 3u * atomicAdd(FIELD(TYPE, TYPE_KEYS), 1u);
        for (uint i = 0u; i < 3u; i++) outputs[at + i] = key[i];
        return;
    }
    if (!admitted(key)) return;

    uint claim = atomicAdd(FIELD(TYPE, TYPE_CLAIMED), 1u), spare = FIELD(TYPE, TYPE_FREE);
    uint slot = claim < spare ? FREE_LIST(spare - 1u - claim) : FIELD(TYPE, TYPE_USED) + claim - spare;
    NEWBORN_LIST(claim) = slot;
    PHASE = min(PHASE, VACANT - 1u);
    store(slot);
}
