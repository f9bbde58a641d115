// The opcodes for which GLSL's own operators leave an edge case open.

#define F uintBitsToFloat
#define U floatBitsToUint

layout(std430, binding = TABLES_BINDING) readonly buffer Tables { uint tables[]; };

uint gather(uint table, uint size, uint index) { return tables[table + min(index, size - 1u)]; }

bool isFinite(uint bits) { return (bits & 0x7f800000u) != 0x7f800000u; }

// GPUs divide to within 2.5 units in the last place. One Newton step on the exact remainder gives the
// CPU's result, so that the two do not drift apart over many bounces.
// It is done on the significands, as a huge divisor's inverse and a tiny remainder would be taken for 0.
float quotient(float a, float b) {
    if (!FUSED_FMA) return a / b;
    uvec2 bits = uvec2(U(a), U(b)), exponents = bits >> 23 & 0xffu;
    bvec2 normal = lessThan(exponents - 1u, uvec2(254u));
    vec2 special = mix(F(bits & 0x80000000u), F(bits), equal(exponents, uvec2(255u)));
    precise vec2 pair = mix(special, F(bits & 0x807fffffu | 0x3f800000u), normal);
    precise float rough = pair.x / pair.y;
    if (!all(normal)) return rough;
    precise float exact = fma(fma(-pair.y, rough, pair.x), 1.0 / pair.y, rough);
    uint shift = exponents.x - exponents.y, negative = U(exact) & 0x80000000u;
    int exponent = int((U(exact) >> 23 & 0xffu) + shift);
    return F(exponent <= 0 ? negative : exponent >= 255 ? negative | 0x7f800000u : U(exact) + (shift << 23));
}

// A root is rounded correctly when the number lies between its products with its two neighbours.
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
