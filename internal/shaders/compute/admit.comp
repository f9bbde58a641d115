// Runs before each wave of births and at the step's end, as one group. It settles the counters, decides
// how many births there can be, as sim/waves.go does, and sizes the dispatches that follow.
// Once it has halted the simulation, they are all empty.

layout(local_size_x = GROUP_SIZE) in;

shared uint population;
shared uint verdict;

void dispatch(uint at, uint invocations) {
    uint groups = (invocations + GROUP_SIZE - 1u) / GROUP_SIZE;
    control[at] = min(groups, GROUPS_ACROSS);
    control[at + 1u] = (groups + GROUPS_ACROSS - 1u) / GROUPS_ACROSS;
    control[at + 2u] = 1u;
}

uint live(uint type) { return FIELD(type, TYPE_USED) - FIELD(type, TYPE_FREE); }

void settleSlots(uint type) {
    uint spare = FIELD(type, TYPE_FREE), claimed = FIELD(type, TYPE_CLAIMED);
    FIELD(type, TYPE_USED) += claimed - min(claimed, spare);
    FIELD(type, TYPE_FREE) = unclaimed(type) + FIELD(type, TYPE_DIED);
    FIELD(type, TYPE_CLAIMED) = 0u;
    FIELD(type, TYPE_DIED) = 0u;
}

// Makes a source's requests the wave's, and returns how many births they ask for.
uint collect(uint source) {
    uint requests = FIELD(source, SOURCE_REQUESTS);
    uint births = FIELD(source, SOURCE_EXCESS) != 0u ? MOST_COUNTED : FIELD(source, SOURCE_BIRTHS);
    uint feed = FIELD(source, SOURCE_FEED);
    if (feed != 0u && mode == FIRST_WAVE) {
        requests = queue[feed];
        births = queue[feed + 1u];
        FIELD(source, SOURCE_RECORDS) = queue[feed + 2u];
    }
    if (mode == CLOSING && requests != 0u) warn(FIELD(source, SOURCE_DROPPED_WARNING));
    FIELD(source, SOURCE_WAVE_REQUESTS) = requests;
    FIELD(source, SOURCE_WAVE_BIRTHS) = births;
    FIELD(source, SOURCE_REQUESTS) = 0u;
    FIELD(source, SOURCE_BIRTHS) = 0u;
    FIELD(source, SOURCE_EXCESS) = 0u;
    return births;
}

void want(uint at, uint amount, uint room) {
    control[at] = max(control[at], amount);
    if (amount > room) atomicMax(verdict, OVERFLOWED);
}

void admit(uint type) {
    settleSlots(type);
    uint asked = 0u, most = 0u;
    for (uint source = FIELD(type, TYPE_FIRST_SOURCE); source != 0u; source = FIELD(source, SOURCE_NEXT)) {
        uint births = collect(source);
        asked = min(asked + births, MOST_COUNTED);
        if (births > most) FIELD(type, TYPE_BUSIEST) = source;
        most = max(most, births);
    }
    uint limit = FIELD(type, TYPE_LIMIT);
    uint admitted = mode == CLOSING ? 0u : min(asked, limit - min(limit, live(type)));
    if (admitted == 0u) asked = 0u;
    FIELD(type, TYPE_ASKED) = asked;
    FIELD(type, TYPE_ADMITTED) = admitted;
    FIELD(type, TYPE_KEYS) = 0u;
    for (uint i = 0u; i < 3u; i++) FIELD(type, TYPE_LAST + i) = 0xffffffffu;

    uint allowed = control[HEADER_MOST_PARTICLES], total = live(type) + admitted;
    if (atomicAdd(population, total) + total > allowed || asked > MOST_ASKED) atomicMax(verdict, TOO_MANY);
    want(type + TYPE_WANTED_SLOTS, total, FIELD(type, TYPE_CAPACITY));
    if (admitted < asked) want(type + TYPE_WANTED_KEYS, asked, control[HEADER_KEY_ROOM]);
    for (uint source = FIELD(type, TYPE_FIRST_SOURCE); source != 0u && admitted != 0u; source = FIELD(source, SOURCE_NEXT)) {
        if (FIELD(source, SOURCE_FEED) != 0u) continue;
        want(source + SOURCE_WANTED_REQUESTS, FIELD(source, SOURCE_WAVE_REQUESTS), FIELD(source, SOURCE_REQUEST_ROOM));
        want(source + SOURCE_WANTED_BIRTHS, FIELD(source, SOURCE_WAVE_BIRTHS), FIELD(source, SOURCE_BIRTH_ROOM));
    }
}

void schedule(uint type, bool halted) {
    uint admitted = halted ? 0u : FIELD(type, TYPE_ADMITTED);
    dispatch(type + TYPE_SLOT_GROUPS, halted ? 0u : FIELD(type, TYPE_USED));
    dispatch(type + TYPE_NEWBORN_GROUPS, admitted);
    for (uint source = FIELD(type, TYPE_FIRST_SOURCE); source != 0u; source = FIELD(source, SOURCE_NEXT)) {
        uint births = admitted == 0u ? 0u : FIELD(source, SOURCE_WAVE_BIRTHS);
        dispatch(source + SOURCE_BIRTH_GROUPS, births);
        dispatch(source + SOURCE_RANKING_GROUPS, admitted < FIELD(type, TYPE_ASKED) ? births : 0u);
    }
}

void main() {
    uint halt = control[HEADER_HALT];
    uint first = HEADER_WORDS + gl_LocalInvocationID.x * TYPE_WORDS, end = HEADER_WORDS + control[HEADER_TYPES] * TYPE_WORDS;
    if (gl_LocalInvocationID.x == 0u) {
        population = 0u;
        verdict = halt;
    }
    memoryBarrierShared();
    barrier();
    for (uint type = first; type < end && halt == RUNNING; type += GROUP_SIZE * TYPE_WORDS) admit(type);
    memoryBarrierShared();
    barrier();
    for (uint type = first; type < end; type += GROUP_SIZE * TYPE_WORDS) schedule(type, verdict != RUNNING);
    if (gl_LocalInvocationID.x == 0u) control[HEADER_HALT] = verdict;
}
