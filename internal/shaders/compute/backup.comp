// Copies mode words, unless the simulation has halted: the CPU may not know yet, and needs the old copy.

layout(local_size_x = GROUP_SIZE) in;

void main() {
    uint i = invocation();
    if (i < mode && control[HEADER_HALT] == RUNNING) outputs[i] = queue[i];
}
