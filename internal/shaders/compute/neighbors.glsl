// The search for neighbours. The comment of package neighbor defines it, operation for operation.

struct Asker { vec3 position; float radiusSquared, inverseRadius; uvec2 id; bool own; };

struct Tally {
    int count, density, nearDensity;
    ivec3 offsetHigh, offsetLow, velocityHigh, velocityLow, push, nearPush;
    uint nearest; // its entry
    uvec3 rank;   // the nearest's squared distance and id
};

vec3 entryVector(uint at) { return F(uvec3(tables[at], tables[at + 1u], tables[at + 2u])); }

bool rankedBefore(uvec3 a, uvec3 b) { return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z; }

// Notes an entry if it is the nearest so far, and returns whether it is a neighbour at all.
bool rankCandidate(Asker asker, uint entry, inout Tally t, out vec3 way, out float squared) {
    precise vec3 d = entryVector(entry + ENTRY_POSITION) - asker.position;
    precise float dd = (d.x * d.x + d.y * d.y) + d.z * d.z;
    precise bool within = dd <= asker.radiusSquared;
    way = d;
    squared = dd;
    if (!within) return false;
    uvec2 id = uvec2(tables[entry + ENTRY_ID_HIGH], tables[entry + ENTRY_ID_LOW]);
    if (asker.own && id == asker.id) return false;

    // The bits of positive numbers are in their order.
    uvec3 rank = uvec3(U(max(dd, TINY)), id);
    if (rankedBefore(rank, t.rank)) {
        t.rank = rank;
        t.nearest = entry;
    }
    return true;
}

void meetCandidate(Asker asker, uint entry, uint end, inout Tally t) {
    vec3 d;
    float dd;
    if (entry >= end || !rankCandidate(asker, entry, t, d, dd)) return;
    precise vec3 u = d * asker.inverseRadius;
    precise float qq = max((dd * asker.inverseRadius) * asker.inverseRadius, TINY);
    precise float y = F(ROOT_GUESS - (U(qq) >> 1));
    y = y * (1.5 - ((0.5 * qq) * y) * y);
    precise float w = max(1.0 - qq * y, 0.0);
    precise float a = w * WEIGHT_SCALE;
    precise float b = a * w;
    precise float c = b * w;
    precise vec3 offset = u * OFFSET_SCALE, push = (u * y) * a, nearPush = (u * y) * b;
    precise vec3 velocity = bounded(entryVector(entry + ENTRY_VELOCITY), FASTEST) * VELOCITY_SCALE;
    t.count++;
    t.offsetHigh += ivec3(offset) >> 15;
    t.offsetLow += ivec3(offset) & 32767;
    t.velocityHigh += ivec3(velocity) >> 15;
    t.velocityLow += ivec3(velocity) & 32767;
    t.density += int(b);
    t.nearDensity += int(c);
    t.push -= ivec3(push);
    t.nearPush -= ivec3(nearPush);
}

// Returns the place of a key's cell, or a free one, which has no entries.
uint findCell(uint grid, uint key) {
    uint cells = tables[grid + GRID_CELLS], count = tables[grid + GRID_CELL_COUNT];
    uint i = scrambledBelow(key, count), held = tables[cells + i * CELL_WORDS + CELL_KEY];
    while (held != 0u && held != key) {
        i = i + 1u < count ? i + 1u : 0u;
        held = tables[cells + i * CELL_WORDS + CELL_KEY];
    }
    return cells + i * CELL_WORDS;
}

uvec2 entriesOf(uint cell) { return uvec2(tables[cell + CELL_START], tables[cell + CELL_END]); }

uint findNode(uint grid, uint entry) {
    return tables[grid + GRID_NODES] + (entry - tables[grid + GRID_ENTRIES]) / ENTRY_WORDS * NODE_WORDS;
}

// Returns the bits of the squared distance to the box of an entry's node. No entry below it has less.
uint gapTo(uint grid, uint entry, vec3 position) {
    if (entry == 0u) return 0xffffffffu;
    uint low = findNode(grid, entry) + NODE_LOW, high = findNode(grid, entry) + NODE_HIGH;
    precise vec3 d = clamp(position, orderedNumbers(uvec3(tables[low], tables[low + 1u], tables[low + 2u])),
        orderedNumbers(uvec3(tables[high], tables[high + 1u], tables[high + 2u]))) - position;
    precise float dd = (d.x * d.x + d.y * d.y) + d.z * d.z;
    return U(dd);
}

// Looks for a nearer entry in the trees of some of the 27 cells, which have a bit each.
void searchCrowds(Asker asker, uint grid, uvec3 corner, uint crowded, inout Tally t) {
    if (any(greaterThanEqual(U(asker.position) & 0x7fffffffu, uvec3(0x7f800000u)))) return;
    uint waiting[3u * SPOT_BITS + 2u], count = 0u;
    while (count != 0u || crowded != 0u) {
        uint entry;
        if (count != 0u) {
            entry = waiting[--count];
        } else {
            uint i = uint(findLSB(crowded)), cell = findCell(grid, keyOf(corner + uvec3(i % 3u, i / 3u % 3u, i / 9u)));
            entry = tables[findNode(grid, tables[cell + CELL_START]) + CROWD_ROOT];
            crowded &= crowded - 1u;
        }
        uint reach = min(t.rank.x, U(asker.radiusSquared));
        if (gapTo(grid, entry, asker.position) > reach) continue;
        uint node = findNode(grid, entry), second = tables[node + NODE_OFFERED + 1u];
        vec3 d;
        float dd;
        rankCandidate(asker, tables[node + NODE_OFFERED], t, d, dd);
        if (second != 0u) rankCandidate(asker, second, t, d, dd);
        uvec2 halves = uvec2(tables[node + NODE_HALVES], tables[node + NODE_HALVES + 1u]);
        uvec2 gaps = uvec2(gapTo(grid, halves.x, asker.position), gapTo(grid, halves.y, asker.position));
        if (gaps.x < gaps.y) { // the nearer goes on top
            halves = halves.yx;
            gaps = gaps.yx;
        }
        if (gaps.x <= reach) waiting[count++] = halves.x;
        if (gaps.y <= reach) waiting[count++] = halves.y;
    }
}

vec3 wideSum(ivec3 high, ivec3 low, float scale) {
    precise vec3 sum = (vec3(high) * 32768.0 + vec3(low)) * (1.0 / scale);
    return sum;
}

uint joinedHalves(float low, float high) { return uint(low) | uint(high) << 16; }

// A table that is no grid's header belongs to a program that runs outside a step, and finds nothing.
void neighbors(uint grid, uint size, float args[NEIGHBOR_ARGS], out float results[NEIGHBOR_RESULTS]) {
    Asker asker = Asker(vec3(args[0], args[1], args[2]), args[3], args[4],
        uvec2(joinedHalves(args[7], args[8]), joinedHalves(args[5], args[6])), args[9] == 1.0);
    const ivec3 none = ivec3(0);
    Tally t = Tally(0, 0, 0, none, none, none, none, none, none, 0u, uvec3(0xffffffffu));
    uvec3 corner = cellOf(asker.position, F(tables[grid + GRID_SCALE])) - 1u;
    uint crowded = 0u;
    for (uint i = size == GRID_WORDS ? 0u : 27u; i < 27u; i++) {
        uint cell = findCell(grid, keyOf(corner + uvec3(i % 3u, i / 3u % 3u, i / 9u)));
        uvec2 entries = entriesOf(cell);
        if (tables[cell + CELL_POPULATION] > CROWD) crowded |= 1u << i;
        // Four in a turn, since software OpenGL allows a shader only 65,535 turns in all.
        for (uint entry = entries.x; entry < entries.y; entry += 4u * ENTRY_WORDS) {
            meetCandidate(asker, entry, entries.y, t);
            meetCandidate(asker, entry + ENTRY_WORDS, entries.y, t);
            meetCandidate(asker, entry + 2u * ENTRY_WORDS, entries.y, t);
            meetCandidate(asker, entry + 3u * ENTRY_WORDS, entries.y, t);
        }
    }
    if (crowded != 0u && tables[grid + GRID_NODES] != 0u) {
        searchCrowds(asker, grid, corner, crowded, t);
        if (t.count == 0 && t.nearest != 0u) meetCandidate(asker, t.nearest, t.nearest + ENTRY_WORDS, t);
    }
    vec3 offset = wideSum(t.offsetHigh, t.offsetLow, OFFSET_SCALE);
    vec3 velocity = wideSum(t.velocityHigh, t.velocityLow, VELOCITY_SCALE);
    vec3 place = vec3(0.0), pace = vec3(0.0);
    if (t.count != 0) {
        place = entryVector(t.nearest + ENTRY_POSITION);
        pace = entryVector(t.nearest + ENTRY_VELOCITY);
    }
    const float unit = 1.0 / WEIGHT_SCALE;
    precise vec2 density = vec2(t.density, t.nearDensity) * unit;
    precise vec3 push = vec3(t.push) * unit, nearPush = vec3(t.nearPush) * unit;
    results = float[](float(t.count), offset.x, offset.y, offset.z, velocity.x, velocity.y, velocity.z,
        place.x, place.y, place.z, pace.x, pace.y, pace.z, density.x, density.y,
        push.x, push.y, push.z, nearPush.x, nearPush.y, nearPush.z);
}
