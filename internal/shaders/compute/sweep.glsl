// The mesh sweep. It follows package sweep operation for operation, and the reasons are given there.

struct Path { vec3 from, move, bend; float radius, skin, behind, reach; };
struct Contact { float when, gap, touches, order; vec3 normal; };
struct Triangle { vec3 corners[3], face; };
struct Descent { float gap, move, bend; };

const uint SKIP_WORD = 6u, COUNT_WORD = 7u, NODE_WORDS = 8u, TRIANGLE_WORDS = 12u;

vec3 tableVector(uint at) { return F(uvec3(tables[at], tables[at + 1u], tables[at + 2u])); }

Triangle triangleAt(uint at) {
    return Triangle(vec3[](tableVector(at), tableVector(at + 3u), tableVector(at + 6u)), tableVector(at + 9u));
}

float dot3(vec3 a, vec3 b) {
    precise float sum = a.x * b.x + a.y * b.y + a.z * b.z;
    return sum;
}

vec3 addScaled(vec3 a, vec3 b, float s) {
    precise vec3 sum = a + b * s;
    return sum;
}

float saturated(float x) { return x > 0.0 ? min(x, 1.0) : 0.0; }

vec3 movedBy(Path w, float s) {
    precise float curve = s * s - s;
    precise vec3 straight = w.move * s;
    return addScaled(straight, w.bend, curve);
}

bool dipsBelow(Descent d, float level) {
    precise float slope = d.move - d.bend, finalSlope = d.move + d.bend, allowed = level - d.gap;
    precise float lowest = slope < 0.0 && finalSlope > 0.0 ? quotient(slope * slope, -4.0 * d.bend) : d.move;
    return lowest < 0.0 && lowest < allowed;
}

float reaches(Descent d, float level) {
    precise float slope = d.move - d.bend, drop = max(d.gap - level, 0.0);
    precise float square = max(slope * slope - 4.0 * d.bend * drop, 0.0);
    precise float r = root(square);
    precise vec2 ratio = slope < 0.0 ? vec2(2.0 * drop, r - slope) : vec2(slope + r, -2.0 * d.bend);
    return saturated(quotient(ratio.x, ratio.y));
}

// Returns the way out, and the gap in w.
vec4 nearest(Path w, Triangle t, vec3 moved) {
    vec3 face = t.face, away = vec3(0.0);
    precise vec3 fromFirst = w.from - t.corners[0] + moved;
    float height = dot3(face, fromFirst), closest = F(0x7f7fffffu);
    for (int i = 0; i < 3; i++) {
        vec3 corner = t.corners[i];
        precise vec3 edge = t.corners[(i + 1) % 3] - corner, offset = w.from - corner + moved;
        precise vec3 across = edge.yzx * offset.zxy - edge.zxy * offset.yzx;
        if (dot3(across, face) >= 0.0) continue;
        offset = addScaled(offset, edge, -saturated(quotient(dot3(offset, edge), dot3(edge, edge))));
        float squared = dot3(offset, offset);
        if (squared < closest) {
            closest = squared;
            away = offset;
        }
    }
    vec3 sideways = addScaled(away, face, -dot3(away, face));
    float past = root(dot3(sideways, sideways));
    precise vec4 found = height < w.behind ? vec4(-face, -height - w.radius) : vec4(face, height - w.radius);
    if (past > OVER_FACE * w.skin || past > max(abs(height), -w.behind)) {
        float apart = root(closest);
        found = vec4(away * quotient(1.0, apart), apart - w.radius);
    }
    return found;
}

bool meet(Path w, uint triangle, float before, out Contact hit) {
    hit = Contact(0.0, 0.0, 0.0, 0.0, vec3(0.0));
    vec3 face = tableVector(triangle + 9u);
    precise vec3 fromFirst = w.from - tableVector(triangle);
    precise float height = dot3(face, fromFirst);
    precise float end = height + dot3(face, w.move), reach = w.reach + 0.25 * abs(dot3(face, w.bend));
    if ((height > reach && end > reach) || (height < -reach && end < -reach)) return false;
    float level = 0.0;
    for (int advance = 0; advance < MOST_ADVANCES; advance++) {
        hit.when = hit.order;
        vec3 moved = movedBy(w, hit.when);
        vec4 found = nearest(w, triangleAt(triangle), moved);
        hit.gap = found.w;
        hit.normal = found.xyz;
        if (advance == 0) level = min(TOO_CLOSE * w.skin, hit.gap);
        precise vec3 rest = w.move - moved;
        precise float left = 1.0 - hit.when;
        precise float bend = dot3(hit.normal, w.bend) * left * left;
        Descent d = Descent(hit.gap, dot3(hit.normal, rest), bend);
        if (!dipsBelow(d, level)) return false;
        precise float order = hit.order + left * reaches(d, level), near = level + CONVERGED * w.skin;
        hit.order = order;
        if (order >= before) return false;
        if (hit.gap <= near) break;
    }
    float cosine = dot3(hit.normal, face);
    if ((w.behind < -w.skin && cosine < SQUARELY) || (w.behind > w.skin && cosine > -SQUARELY)) return false;
    if (hit.gap < TOUCHING * w.skin) hit.touches = 1.0;
    return true;
}

void backOff(Path w, inout Contact hit, uint triangle) {
    precise float gap = hit.gap - dot3(hit.normal, movedBy(w, hit.when));
    Descent d = Descent(gap, dot3(hit.normal, w.move), dot3(hit.normal, w.bend));
    float when = min(reaches(d, gap < TOUCHING * w.skin ? gap : w.skin), hit.when);
    float there = nearest(w, triangleAt(triangle), movedBy(w, when)).w;
    if (there < BESIDE * w.skin) {
        hit.when = when;
        hit.gap = there;
    }
}

bool crosses(Path w, vec3 low, vec3 high, vec3 reach, float before) {
    precise vec3 toLow = low - reach - w.from, toHigh = high + reach - w.from;
    float enter = 0.0, leave = before;
    for (int i = 0; i < 3; i++) {
        if (w.move[i] == 0.0) continue;
        float near = quotient(toLow[i], w.move[i]), far = quotient(toHigh[i], w.move[i]);
        enter = max(enter, min(near, far));
        leave = min(leave, max(near, far));
    }
    return enter <= leave;
}

void sweep(uint table, uint size, float args[12], out float results[7]) {
    precise float ball = args[9] + args[10];
    Path w = Path(vec3(args[0], args[1], args[2]), vec3(args[3], args[4], args[5]), vec3(args[6], args[7], args[8]),
        args[9], args[10], args[11], max(ball, abs(args[11])));
    precise vec3 reach = w.reach + 0.25 * abs(w.bend);
    precise vec3 low = w.from - reach + min(w.move, 0.0), high = w.from + reach + max(w.move, 0.0);
    Contact best = Contact(2.0, 0.0, 0.0, 2.0, vec3(0.0));
    uint met = 0u;
    for (uint at = table; at < table + size;) {
        vec3 nodeLow = tableVector(at), nodeHigh = tableVector(at + 3u);
        if (!all(lessThanEqual(nodeLow, high)) || !all(greaterThanEqual(nodeHigh, low)) || !crosses(w, nodeLow, nodeHigh, reach, best.order)) {
            at = table + tables[at + SKIP_WORD];
            continue;
        }
        uint end = at + NODE_WORDS + tables[at + COUNT_WORD] * TRIANGLE_WORDS;
        for (at += NODE_WORDS; at < end; at += TRIANGLE_WORDS) {
            Contact hit;
            if (meet(w, at, best.order, hit)) {
                best = hit;
                met = at;
            }
        }
    }
    if (best.touches != 0.0) backOff(w, best, met);
    float side = met != 0u ? dot3(best.normal, tableVector(met + 9u)) : 0.0;
    results = float[](best.when, best.normal.x, best.normal.y, best.normal.z, best.gap, best.touches, side);
}
