// Moves a type's living particles to the first slots of smaller banks. Mode 0 lists their slots, and mode 1 copies one column.

layout(local_size_x = GROUP_SIZE) in;

layout(std430, binding = LIVING_BINDING) buffer Living {
    uint count;
    uint slots[];
};

// How many slots to go through, and where the column starts in the old bank and in the new one.
layout(location = 1) uniform uvec3 column;

void main() {
    uint i = invocation();
    if (i >= column.x) return;
    if (mode != 0u) {
        outputs[column.z + i] = queue[column.y + slots[i]];
    } else if (queue[column.y + i] != VACANT) {
        slots[atomicAdd(count, 1u)] = i;
    }
}
