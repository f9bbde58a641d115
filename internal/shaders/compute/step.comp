// Takes one particle to the step's end, as sim/events.go does. mode is set for the newborn.

layout(local_size_x = GROUP_SIZE) in;

void settle() {
    for (int turn = 0; turn <= MAX_ROUNDS; turn++) {
        if (turn >= MAX_EVENTS) {
            wait();
        } else if (turn == 0 || REPLAN != 0u) {
            integrate();
        }
        uint earliest = turn < MAX_ROUNDS ? filterEvents(turn < MAX_EVENTS) : NEVER;
        REACH = lesser(greater(earliest, 0u), U(1.0));
        watch();
        advance();
        if (F(earliest) > 1.0) break;
        REPLAN = 0u;
        executeEvents(F(earliest));
        if (DEAD != 0u) break;
    }
    modify();
}

void main() {
    capacity = FIELD(TYPE, TYPE_CAPACITY);
    uint slot = invocation();
    if (slot >= FIELD(TYPE, mode != 0u ? TYPE_CLAIMED : TYPE_USED)) return;
    if (mode != 0u) slot = NEWBORN_LIST(slot);
    if (PHASES(slot) == VACANT) return;

    load(slot);
    START = mode != 0u ? PHASE : 0u;
    settle();
    checkLoops();
    if (DEAD == 0u && !(isFinite(X) && isFinite(Y) && isFinite(Z))) {
        warn(LOST_WARNING);
        DEAD = 1u;
    }
    if (DEAD == 0u) {
        store(slot);
    } else {
        PHASES(slot) = VACANT;
        FREE_LIST(unclaimed(TYPE) + atomicAdd(FIELD(TYPE, TYPE_DIED), 1u)) = slot;
    }
}
