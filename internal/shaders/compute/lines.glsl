// Solves the equations of one line of springs by Thomas's algorithm, with the same operations in the same order as
// sim/weave's lines.go. The first particle of each line walks it. There are one or three unknowns; the compiler
// drops the components that are never stored.

bool eliminate(inout uint slot, inout float inverted, inout vec3 x) {
    uint ahead = AHEAD(slot);
    if (ahead == 0u) return false;
    float coupling = F(COUPLING(ahead - 1u));
    if (coupling == 0.0) return false;
    slot = ahead - 1u;
    precise float ratio = coupling * inverted;
    precise float pivot = F(DIAGONAL(slot)) - ratio * coupling;
    precise vec3 reduced = LOAD(slot) + ratio * x;
    inverted = quotient(1.0, pivot);
    x = reduced;
    INVERSE(slot) = U(inverted);
    STORE(slot, x);
    return true;
}

bool substitute(inout uint slot, inout vec3 x) {
    float coupling = F(COUPLING(slot));
    if (coupling == 0.0) return false;
    slot = BEHIND(slot) - 1u;
    precise vec3 solved = (LOAD(slot) + coupling * x) * F(INVERSE(slot));
    x = solved;
    STORE(slot, x);
    return true;
}

// Mesa's software renderer allows a shader 65,535 turns of its loops, so a turn takes several springs.
#define FOUR_TIMES(advance) (advance && advance && advance && advance)

void solveLine(uint slot) {
    if (F(COUPLING(slot)) != 0.0) return;
    float inverted = quotient(1.0, F(DIAGONAL(slot)));
    vec3 x = LOAD(slot);
    INVERSE(slot) = U(inverted);
    while (FOUR_TIMES(eliminate(slot, inverted, x))) {}
    precise vec3 solved = x * inverted;
    STORE(slot, solved);
    while (FOUR_TIMES(substitute(slot, solved))) {}
}
