// The opcodes for which GLSL's own operators leave an edge case open.

#define F uintBitsToFloat
#define U floatBitsToUint

layout(std430, binding = TABLES_BINDING) readonly buffer Tables { uint tables[]; };

uint gather(uint table, uint size, uint index) { return tables[table + min(index, size - 1u)]; }

bool isFinite(uint bits) { return (bits & 0x7f800000u) != 0x7f800000u; }

// GPUs divide to within 2.5 units in the last place. One Newton step on the exact remainder gives the
// CPU's result, so that the two do not drift apart over many bounces.
float quotient(float a, float b) {
    precise float rough = a / b;
    if (!FUSED_FMA) return rough;
    precise float remainder = fma(-b, rough, a);
    precise float exact = fma(remainder, 1.0 / b, rough);
    return isFinite(U(exact)) && remainder != 0.0 ? exact : rough;
}

float root(float x) {
    precise float rough = x < 0.0 ? F(0xffc00000u) : sqrt(x);
    if (!FUSED_FMA) return rough;
    precise float remainder = fma(-rough, rough, x);
    precise float exact = fma(remainder, 0.5 / rough, rough);
    return isFinite(U(exact)) && remainder != 0.0 ? exact : rough;
}

uint lesser(uint a, uint b) {
    precise bool first = F(a) < F(b);
    return first ? a : b;
}

uint greater(uint a, uint b) {
    precise bool first = F(b) < F(a);
    return first ? a : b;
}

uint shiftedLeft(uint a, uint places) { return places < 32u ? a << (places & 31u) : 0u; }
uint shiftedRight(uint a, uint places) { return places < 32u ? a >> (places & 31u) : 0u; }

uint truncated(uint bits) { return (bits & 0x7fffffffu) < 0x4f000000u ? uint(int(F(bits))) : 0x80000000u; }
