// Runs one pass of sim/weave for each woven particle. Its rows are in outputs, and the first two are
// a table from ids to slots.

layout(local_size_x = GROUP_SIZE) in;

void main() {
    capacity = FIELD(TYPE, TYPE_CAPACITY);
    uint slot = invocation();
    if (slot >= FIELD(TYPE, TYPE_USED) || PHASES(slot) == VACANT || (SPRINGS(slot) & 1u) == 0u) return;
    run(slot);
    checkLoops();
}
