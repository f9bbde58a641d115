// What every sorting shader knows. devicesort.Sorter binds the buffers.

// An entry is the word of the key that is being sorted by, in x, and a record's index, in y.
layout(std430, binding = 0) restrict buffer Entries { uvec2 entries[]; };

layout(std430, binding = 1) restrict readonly buffer Records {
	uint header[headerWords];
	uint records[];
};

struct Dispatch { uint x, y, z; };

// devicesort.sortControl has the same layout.
layout(std430, binding = 2) restrict buffer Control {
	uint visible;
	Dispatch allSpans;
	Dispatch spanGroups[keyWords]; // empty for a word that all records share
	Dispatch scanGroups[keyWords];
	uint varyingWords; // a bit for each word of the key
	uint spanLength;
	uint columnLength; // of the keys
} control;

// For each span and digit, a count, which the scan turns into that of the spans before it.
layout(std430, binding = 3) restrict buffer Tallies {
	uint totals[lanes];
	uint tallies[];
};

// A group sorts its span a tile at a time, in shared memory.
const uint tileRows = 8u;
const uint tileLength = tileRows * lanes;

// The scan gives each group this many digits.
const uint scanDigits = 8u;

layout(std430, binding = 6) restrict readonly buffer Materials { float materials[]; };

// These are of sorting.Frustum.
layout(location = 8) uniform vec4 forward;
layout(location = 9) uniform vec2 thinnest;

// The words of a look.Record.
const uint positionWord = 0u, sizeWord = 3u, radiusWord = 8u, biasWord = 9u, ageWord = 10u;
const uint shapeWord = 12u, idWord = 16u, styleWord = 18u;

#define lane gl_LocalInvocationIndex
#define synchronize() memoryBarrierShared(); barrier()

uint divideUp(uint dividend, uint divisor) { return (dividend + divisor - 1u) / divisor; }

uint spanStart() { return gl_WorkGroupID.x * control.spanLength; }
uint spanEnd() { return min(spanStart() + control.spanLength, control.visible); }

uint digitOf(uint key, uint shift) { return (key >> shift) & ((1u << digitBits) - 1u); }

uint wordOf(uint record, uint word) { return records[record * stride + word]; }

float materialOf(uint style, uint word) { return materials[(style & 0xFFFFu) * materialWords + word]; }

uint recordOfInvocation() { return (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * lanes + lane; }

vec3 vectorOf(uint record, uint word) {
	return uintBitsToFloat(uvec3(wordOf(record, word), wordOf(record, word + 1u), wordOf(record, word + 2u)));
}

// heightOver rounds as render.distanceFrom does, so that both sorts see the same ties.
float heightOver(vec4 plane, vec3 p) {
	precise float sum = ((plane.x * p.x + plane.y * p.y) + plane.z * p.z) + plane.w;
	return sum;
}

float distanceFrom(vec4 plane, uint record) { return heightOver(plane, vectorOf(record, positionWord)); }

uint risingKey(uint floatBits) { return floatBits ^ (uint(int(floatBits) >> 31) | 0x80000000u); }

uint scramble(uint x) {
	x = (x ^ (x >> 16)) * 0x7feb352du;
	x = (x ^ (x >> 15)) * 0x846ca68bu;
	return x ^ (x >> 16);
}
