// Files a type's particles in a grid, in up to four passes. mode is the place of the grid's header and the pass.
// outputs is the buffer that the searches read as tables.

layout(local_size_x = GROUP_SIZE) in;

// Returns the place of a key's cell, and takes a free one if it has none.
uint claimCell(uint grid, uint key) {
    uint cells = outputs[grid + GRID_CELLS], count = outputs[grid + GRID_CELL_COUNT];
    for (uint i = scrambledBelow(key, count);; i = i + 1u < count ? i + 1u : 0u) {
        uint cell = cells + i * CELL_WORDS, held = outputs[cell + CELL_KEY];
        if (held == 0u) held = atomicCompSwap(outputs[cell + CELL_KEY], 0u, key);
        if (held == 0u || held == key) return cell;
    }
}

bool hasTree(uint grid, uint cell) { return outputs[grid + GRID_NODES] != 0u && outputs[cell + CELL_POPULATION] > CROWD; }

uint nodeOf(uint grid, uint entry) {
    return outputs[grid + GRID_NODES] + (entry - outputs[grid + GRID_ENTRIES]) / ENTRY_WORDS * NODE_WORDS;
}

// The first of a cell's particles to come here takes room for them all.
void reserve(uint grid, uint cell) {
    if (outputs[cell + CELL_START] != 0u || atomicCompSwap(outputs[cell + CELL_START], 0u, 1u) != 0u) return;
    uint entries = outputs[grid + GRID_ENTRIES];
    uint start = entries + atomicAdd(outputs[entries - 1u], outputs[cell + CELL_POPULATION]) * ENTRY_WORDS;
    atomicExchange(outputs[cell + CELL_START], start);
    outputs[cell + CELL_END] = start;
    if (hasTree(grid, cell)) {
        outputs[nodeOf(grid, start) + CROWD_ROOT] = 0u;
        outputs[nodeOf(grid, start) + CROWD_LEFT_OUT] = 0u;
    }
}

// The sample fills a cell's room from the front. If the cell has a tree, the others fill it from the back.
void copyParticle(uint grid, uint cell, uint slot) {
    uint entry, start = outputs[cell + CELL_START], population = outputs[cell + CELL_POPULATION];
    if (scrambledBelow(IDS_LOW(slot) ^ IDS_HIGH(slot) * 0x9e3779b9u, population) < CROWD) {
        entry = atomicAdd(outputs[cell + CELL_END], ENTRY_WORDS);
    } else if (hasTree(grid, cell)) {
        entry = start + (population - 1u - atomicAdd(outputs[nodeOf(grid, start) + CROWD_LEFT_OUT], 1u)) * ENTRY_WORDS;
    } else {
        return;
    }
    uvec3 position = POSITIONS(slot), velocity = VELOCITIES(slot);
    for (uint i = 0u; i < 3u; i++) {
        outputs[entry + ENTRY_POSITION + i] = position[i];
        outputs[entry + ENTRY_VELOCITY + i] = velocity[i];
    }
    outputs[entry + ENTRY_ID_LOW] = IDS_LOW(slot);
    outputs[entry + ENTRY_ID_HIGH] = IDS_HIGH(slot);
    if (!hasTree(grid, cell)) return;
    uint node = nodeOf(grid, entry);
    uvec3 corner = orderedWords(F(position));
    for (uint i = 0u; i < 3u; i++) {
        outputs[node + NODE_LOW + i] = corner[i];
        outputs[node + NODE_HIGH + i] = corner[i];
    }
    outputs[node + NODE_HALVES] = 0u;
    outputs[node + NODE_HALVES + 1u] = 0u;
    outputs[node + NODE_OFFERED] = entry;
    outputs[node + NODE_OFFERED + 1u] = 0u;
}

vec3 positionOf(uint entry) {
    uint at = entry + ENTRY_POSITION;
    return F(uvec3(outputs[at], outputs[at + 1u], outputs[at + 2u]));
}

uvec3 spotOf(vec3 position, float cellsPerMetre) {
    precise vec3 cells = position * cellsPerMetre;
    cells = bounded(cells, FURTHEST_CELL);
    precise vec3 spots = (cells - floor(cells)) * float(1u << SPOT_BITS);
    return min(uvec3(spots), (1u << SPOT_BITS) - 1u);
}

bool hasLesserID(uint a, uint b) {
    uint word = outputs[a + ENTRY_ID_HIGH] != outputs[b + ENTRY_ID_HIGH] ? ENTRY_ID_HIGH : ENTRY_ID_LOW;
    return outputs[a + word] < outputs[b + word];
}

// Leaves the entry with the lesser id in a word, and returns the other, or 0 if the word was free.
uint contest(uint word, uint entry) {
    uint held = outputs[word];
    while (held == 0u || hasLesserID(entry, held)) {
        uint found = atomicCompSwap(outputs[word], held, entry);
        if (found == held) return held;
        held = found;
    }
    return entry;
}

// Reading first spares most of the atomic operations.
void widen(uint word, uint corner) {
    if (corner < outputs[word + NODE_LOW]) atomicMin(outputs[word + NODE_LOW], corner);
    if (corner > outputs[word + NODE_HIGH]) atomicMax(outputs[word + NODE_HIGH], corner);
}

// Follows the bits of an entry's spot down its cell's tree, to a free link or to the node that has that spot.
void joinTree(uint grid, uint entry) {
    vec3 position = positionOf(entry);
    float scale = F(outputs[grid + GRID_SCALE]);
    uint cell = claimCell(grid, keyOf(cellOf(position, scale)));
    if (!hasTree(grid, cell) || any(greaterThanEqual(U(position) & 0x7fffffffu, uvec3(0x7f800000u)))) return;
    uvec3 spot = spotOf(position, scale), corner = orderedWords(position);
    uint link = nodeOf(grid, outputs[cell + CELL_START]) + CROWD_ROOT, node;
    for (uint depth = 0u;; depth++) {
        uint held = outputs[link];
        if (held == 0u) held = atomicCompSwap(outputs[link], 0u, entry);
        if (held == 0u) return;
        node = nodeOf(grid, held);
        widen(node, corner.x);
        widen(node + 1u, corner.y);
        widen(node + 2u, corner.z);
        if (depth == 3u * SPOT_BITS || spotOf(positionOf(held), scale) == spot) break;
        link = node + NODE_HALVES + (spot[depth % 3u] >> (SPOT_BITS - 1u - depth / 3u) & 1u);
    }
    contest(node + NODE_OFFERED + 1u, contest(node + NODE_OFFERED, entry));
}

void main() {
    capacity = FIELD(TYPE, TYPE_CAPACITY);
    uint slot = invocation(), grid = mode / FILING_PASSES, pass = mode % FILING_PASSES;
    if (pass == 3u) { // it goes over the entries, which are no more than the slots
        uint entries = outputs[grid + GRID_ENTRIES];
        if (slot < outputs[entries - 1u]) joinTree(grid, entries + slot * ENTRY_WORDS);
        return;
    }
    if (slot >= FIELD(TYPE, TYPE_USED) || PHASES(slot) == VACANT) return;
    uint cell = claimCell(grid, keyOf(cellOf(F(POSITIONS(slot)), F(outputs[grid + GRID_SCALE]))));
    if (pass == 0u) {
        atomicAdd(outputs[cell + CELL_POPULATION], 1u);
    } else if (pass == 1u) {
        reserve(grid, cell);
    } else {
        copyParticle(grid, cell, slot);
    }
}
