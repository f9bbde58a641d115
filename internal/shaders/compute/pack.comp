// Evaluates a look for each live particle, and packs the records behind the counter that starts the buffer.

layout(local_size_x = GROUP_SIZE) in;

shared uint groupCount, groupStart;

void main() {
    capacity = FIELD(TYPE, TYPE_CAPACITY);
    uint slot = invocation();
    bool alive = slot < FIELD(TYPE, TYPE_USED) && PHASES(slot) != VACANT;
    // A group counts itself first, which spares the one global counter.
    if (gl_LocalInvocationID.x == 0u) groupCount = 0u;
    memoryBarrierShared();
    barrier();
    uint place = alive ? atomicAdd(groupCount, SPAN) : 0u;
    memoryBarrierShared();
    barrier();
    if (gl_LocalInvocationID.x == 0u) groupStart = atomicAdd(outputs[0], groupCount);
    memoryBarrierShared();
    barrier();
    if (alive) {
        load(slot);
        pack(groupStart + place);
    }
}
