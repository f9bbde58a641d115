// The search for what cloth is about to touch. It needs neighbors.glsl, and sim/neighbor/touch.go defines it.

uvec3 clothCell(uint member, uvec3 counts) {
    return uvec3(member % counts.x, member / counts.x % counts.y, member / counts.x / counts.y);
}

// Ids have their high word first.
uvec2 idLess(uvec2 a, uvec2 b) { return a - b - uvec2(a.y < b.y, 0u); }

void touching(uint grid, uint size, float args[TOUCH_ARGS], out float results[6u * TOUCHES]) {
    vec3 position = vec3(args[0], args[1], args[2]), velocity = bounded(vec3(args[11], args[12], args[13]), FASTEST);
    uint member = uint(args[15]);
    uvec3 counts = max(uvec3(args[16], args[17], args[18]), 1u), own = clothCell(member, counts);
    uvec2 firstID = idLess(uvec2(joinedHalves(args[7], args[8]), joinedHalves(args[5], args[6])), uvec2(0u, member));
    uvec4 best[TOUCHES]; // a rank, an id and an entry
    for (uint j = 0u; j < TOUCHES; j++) best[j] = uvec4(uvec3(0xffffffffu), 0u);
    uvec3 corner = cellOf(position, F(tables[grid + GRID_SCALE])) - 1u;
    for (uint i = size == GRID_WORDS ? 0u : 27u; i < 27u; i++) {
        uvec2 entries = entriesOf(findCell(grid, keyOf(corner + uvec3(i % 3u, i / 3u % 3u, i / 9u))));
        for (uint entry = entries.x; entry < entries.y; entry += ENTRY_WORDS) {
            precise vec3 d = entryVector(entry + ENTRY_POSITION) - position;
            precise float dd = (d.x * d.x + d.y * d.y) + d.z * d.z;
            precise bool within = dd <= args[3];
            if (!within) continue;
            uvec2 id = uvec2(tables[entry + ENTRY_ID_HIGH], tables[entry + ENTRY_ID_LOW]), place = idLess(id, firstID);
            bool sameGrid = place.x == 0u && place.y < counts.x * counts.y * counts.z;
            if (sameGrid && all(lessThanEqual(clothCell(place.y, counts) - own + 1u, uvec3(2u)))) continue;
            precise vec3 e = d + (bounded(entryVector(entry + ENTRY_VELOCITY), FASTEST) - velocity) * args[14];
            precise float ee = (e.x * e.x + e.y * e.y) + e.z * e.z;
            uvec4 next = uvec4(U(max(min(dd, ee), TINY)), id, entry);
            for (uint j = 0u; j < TOUCHES; j++) {
                uvec4 held = best[j];
                bool earlier = rankedBefore(next.xyz, held.xyz);
                best[j] = earlier ? next : held;
                next = earlier ? held : next;
            }
        }
    }
    for (uint j = 0u; j < TOUCHES; j++) {
        precise vec3 d = vec3(0.0), pace = vec3(0.0);
        if (best[j].w != 0u) {
            d = entryVector(best[j].w + ENTRY_POSITION) - position;
            pace = bounded(entryVector(best[j].w + ENTRY_VELOCITY), FASTEST);
        }
        for (uint axis = 0u; axis < 3u; axis++) {
            results[6u * j + axis] = d[axis];
            results[6u * j + 3u + axis] = pace[axis];
        }
    }
}
