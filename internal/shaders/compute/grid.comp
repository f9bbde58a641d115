// Files a type's particles in a grid, in three passes. mode is the place of the grid's header and the pass.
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

// The first of a cell's particles to come here takes room for them all.
void reserve(uint grid, uint cell) {
    if (outputs[cell + CELL_START] != 0u || atomicCompSwap(outputs[cell + CELL_START], 0u, 1u) != 0u) return;
    uint entries = outputs[grid + GRID_ENTRIES];
    uint start = entries + atomicAdd(outputs[entries - 1u], outputs[cell + CELL_POPULATION]) * ENTRY_WORDS;
    atomicExchange(outputs[cell + CELL_START], start);
    outputs[cell + CELL_END] = start;
}

void main() {
    capacity = FIELD(TYPE, TYPE_CAPACITY);
    uint slot = invocation(), grid = mode / FILING_PASSES, pass = mode % FILING_PASSES;
    if (slot >= FIELD(TYPE, TYPE_USED) || PHASES(slot) == VACANT) return;
    uint cell = claimCell(grid, keyOf(cellOf(F(POSITIONS(slot)), F(outputs[grid + GRID_SCALE]))));
    if (pass == 0u) {
        atomicAdd(outputs[cell + CELL_POPULATION], 1u);
    } else if (pass == 1u) {
        reserve(grid, cell);
    } else if (scrambledBelow(IDS_LOW(slot) ^ IDS_HIGH(slot) * 0x9e3779b9u, outputs[cell + CELL_POPULATION]) < CROWD) {
        uint entry = atomicAdd(outputs[cell + CELL_END], ENTRY_WORDS);
        uvec3 position = POSITIONS(slot), velocity = VELOCITIES(slot);
        for (uint i = 0u; i < 3u; i++) {
            outputs[entry + ENTRY_POSITION + i] = position[i];
            outputs[entry + ENTRY_VELOCITY + i] = velocity[i];
        }
        outputs[entry + ENTRY_ID_LOW] = IDS_LOW(slot);
        outputs[entry + ENTRY_ID_HIGH] = IDS_HIGH(slot);
    }
}
