// Queues births, and returns where the carried words go. If there is no room it returns 0, and the next
// admission sees from the counters how much is needed.
uint request(uint source, uint count) {
    count = min(count, FIELD(source, SOURCE_REQUEST_CAP));
    uint number = atomicAdd(FIELD(source, SOURCE_REQUESTS), 1u);
    uint first = atomicAdd(FIELD(source, SOURCE_BIRTHS), count), end = first + count;
    if (end > MOST_COUNTED) FIELD(source, SOURCE_EXCESS) = 1u;
    if (number >= FIELD(source, SOURCE_REQUEST_ROOM) || end > FIELD(source, SOURCE_BIRTH_ROOM) || end < first) return 0u;

    uint record = FIELD(source, SOURCE_RECORDS) + number * FIELD(source, SOURCE_STRIDE);
    queue[record + REQUEST_FIRST] = first;
    queue[record + REQUEST_COUNT] = count;
    uint owners = FIELD(source, SOURCE_OWNERS);
    for (uint birth = first; birth < end;) {
        queue[owners + birth] = number;
        birth = birth - first < OWNER_SPACING ? birth + 1u : (birth / OWNER_SPACING + 1u) * OWNER_SPACING;
    }
    return record + REQUEST_CARRIED;
}
