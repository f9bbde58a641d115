// The control buffer. Its fields are described in sim/gpu/control.go, which also names their places.

layout(std430, binding = CONTROL_BINDING) buffer Control { uint control[]; };
layout(std430, binding = QUEUE_BINDING) buffer Queue { uint queue[]; };
layout(std430, binding = OUTPUT_BINDING) buffer Output { uint outputs[]; };

layout(location = 0) uniform uint mode;

// A type or a source is known by the place of its record.
#define FIELD(record, field) control[(record) + (field)]

// A request is its first birth's number, its count, and the words that it carries.
const uint REQUEST_FIRST = 0u, REQUEST_COUNT = 1u, REQUEST_CARRIED = 2u;

// A request writes its number for each of its first births, and then for every so many.
const uint OWNER_SPACING = 64u;

uint invocation() {
    return (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * GROUP_SIZE + gl_LocalInvocationID.x;
}

void warn(uint at) {
    if (control[at] == 0u) control[at] = 1u;
}

// The free slots that this wave's births have left.
uint unclaimed(uint type) {
    return FIELD(type, TYPE_FREE) - min(FIELD(type, TYPE_FREE), FIELD(type, TYPE_CLAIMED));
}

// Once an invocation passes a driver's limit on turns of loops, the driver silently ends its later loops too.
void checkLoops() {
    uint turns = 0u;
    while (turns < control[HEADER_TRIAL_TURNS]) turns++;
    if (turns != control[HEADER_TRIAL_TURNS]) warn(HEADER_CUT_SHORT);
}
