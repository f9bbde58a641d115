// What the building of a grid and its searches share. sim/gpu/grids.go describes the words.

const uint GRID_SCALE = 0u, GRID_CELLS = 1u, GRID_CELL_COUNT = 2u, GRID_ENTRIES = 3u, GRID_NODES = 4u;
const uint CELL_KEY = 0u, CELL_POPULATION = 1u, CELL_START = 2u, CELL_END = 3u;
const uint ENTRY_POSITION = 0u, ENTRY_VELOCITY = 3u, ENTRY_ID_LOW = 6u, ENTRY_ID_HIGH = 7u;
const uint NODE_LOW = 0u, NODE_HIGH = 3u, NODE_HALVES = 6u, NODE_OFFERED = 8u, NODE_SPARE = 10u;

// A crowded cell keeps these in the spare words of its first two nodes.
const uint CROWD_ROOT = NODE_SPARE, CROWD_LEFT_OUT = NODE_WORDS + NODE_SPARE;

// A node's corners are stored as words that are in the order of their numbers, for atomicMin and atomicMax.
uvec3 orderedWords(vec3 v) { return U(v) ^ (uvec3(ivec3(U(v)) >> 31) | 0x80000000u); }
vec3 orderedNumbers(uvec3 words) { return F(words ^ (uvec3(ivec3(~words) >> 31) | 0x80000000u)); }

// NaN is found by its bits, since a driver may assume that there is none.
vec3 bounded(vec3 v, float most) {
    return mix(clamp(v, -most, most), vec3(0.0), greaterThan(U(v) & 0x7fffffffu, uvec3(0x7f800000u)));
}

uvec3 cellOf(vec3 position, float cellsPerMetre) {
    precise vec3 cells = position * cellsPerMetre;
    return uvec3(ivec3(floor(bounded(cells, FURTHEST_CELL))));
}

// A key is never 0, which marks a free place in the hash table.
uint keyOf(uvec3 cell) {
    cell &= (1u << CELL_BITS) - 1u;
    return (cell.x | cell.y << CELL_BITS | cell.z << 2u * CELL_BITS) + 1u;
}

// Scrambles a word, and scales it to less than a count.
uint scrambledBelow(uint h, uint count) {
    h = (h ^ h >> 16) * 0x7feb352du;
    h = (h ^ h >> 15) * 0x846ca68bu;
    uint high, low;
    umulExtended(h ^ h >> 16, count, high, low);
    return high;
}
