// Finds the last key that a type's limit admits, a byte at a time, as one group. mode is the type.

#define THREADS 1024u
layout(local_size_x = 1024) in;

shared uint histogram[256];
shared uvec3 prefix;
shared uint wanted; // among the keys that start with the prefix; 0 once the search is over

void tally(uint i, uint count, uvec3 mask, uint part, uint shift) {
    if (i >= count) return;
    uvec3 key = uvec3(outputs[3u * i], outputs[3u * i + 1u], outputs[3u * i + 2u]);
    if ((key & mask) == prefix) atomicAdd(histogram[(key[part] >> shift) & 255u], 1u);
}

void synchronise() {
    memoryBarrierShared();
    barrier();
}

void main() {
    uint thread = gl_LocalInvocationID.x, count = FIELD(mode, TYPE_KEYS);
    if (count <= FIELD(mode, TYPE_ADMITTED)) return;
    if (thread == 0u) {
        prefix = uvec3(0u);
        wanted = FIELD(mode, TYPE_ADMITTED);
    }
    uvec3 mask = uvec3(0u);
    for (uint digit = 0u; digit < 12u; digit++) {
        if (thread < 256u) histogram[thread] = 0u;
        synchronise();
        if (wanted == 0u) break;
        uint part = digit / 4u, shift = 24u - 8u * (digit % 4u);
        // Four at a time, because software drivers cut long loops short.
        for (uint i = thread; i < count; i += 4u * THREADS) {
            tally(i, count, mask, part, shift);
            tally(i + THREADS, count, mask, part, shift);
            tally(i + 2u * THREADS, count, mask, part, shift);
            tally(i + 3u * THREADS, count, mask, part, shift);
        }
        mask[part] |= 255u << shift;
        synchronise();
        if (thread == 0u) {
            uint bucket = 0u, left = wanted;
            for (; histogram[bucket] < left; bucket++) left -= histogram[bucket];
            prefix[part] |= bucket << shift;
            wanted = histogram[bucket] == left ? 0u : left;
        }
        synchronise();
    }
    checkLoops();
    if (thread < 3u) FIELD(mode, TYPE_LAST + thread) = prefix[thread] | ~mask[thread];
}
