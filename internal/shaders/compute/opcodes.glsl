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

// A root is rounded rightly when the number lies between its products with its two neighbours.
// Small numbers are scaled up, as those differences would be taken for 0.
float root(float x) {
    if (!FUSED_FMA || !(x > 0.0) || !isFinite(U(x))) return x < 0.0 ? F(0xffc00000u) : sqrt(x);
    bool small = x < F(0x20000000u);
    precise float scaled = small ? x * F(0x5f800000u) : x;
    precise float rough = sqrt(scaled);
    precise float near = fma(fma(-rough, rough, scaled), 0.5 / rough, rough);
    precise float over = fma(near, F(U(near) - 1u), -scaled), under = fma(near, F(U(near) + 1u), -scaled);
    precise float exact = F(U(near) + uint(under < 0.0) - uint(over >= 0.0));
    return small ? exact * F(0x2f800000u) : exact;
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
