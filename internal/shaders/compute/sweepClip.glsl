// The sweep of an animated mesh. It needs sweep.glsl, and follows sweep.Clip operation for operation.

struct Moment { uint before, after; float share; };
struct Moving { vec3 corners[3], moves[3]; };
struct Posed { Triangle t; vec3 first, second; float perArea; };

vec3 scaled(vec3 a, float s) {
    precise vec3 product = a * s;
    return product;
}

vec3 minus(vec3 a, vec3 b) {
    precise vec3 difference = a - b;
    return difference;
}

vec3 cross3(vec3 a, vec3 b) {
    precise vec3 across = a.yzx * b.zxy - a.zxy * b.yzx;
    return across;
}

float length3(vec3 a) { return root(dot3(a, a)); }

Moment momentOf(uint table, float share) {
    uint last = tables[table] - 1u, size = tables[table + 1u];
    precise float place = saturated(share) * float(last);
    uint number = min(uint(place), last - 1u), before = table + tables[table + 2u] + number * size;
    precise float between = place - float(number);
    return Moment(before, before + size, between);
}

vec3 pointIn(Moment m, uint at) {
    vec3 before = tableVector(m.before + at);
    return addScaled(before, minus(tableVector(m.after + at), before), m.share);
}

Posed posedAt(Moving t, float share) {
    Posed p;
    for (int i = 0; i < 3; i++) p.t.corners[i] = addScaled(t.corners[i], t.moves[i], share);
    p.first = minus(p.t.corners[1], p.t.corners[0]);
    p.second = minus(p.t.corners[2], p.t.corners[0]);
    vec3 across = cross3(p.first, p.second);
    precise float size = length3(across), least = SLIVER * length3(p.first) * length3(p.second);
    p.perArea = size > least ? quotient(1.0, size) : 0.0;
    p.t.face = scaled(across, p.perArea);
    return p;
}

void turning(Moving t, Posed p, float share, out vec3 linear, out vec3 square) {
    vec3 first = scaled(minus(t.moves[1], t.moves[0]), share), second = scaled(minus(t.moves[2], t.moves[0]), share);
    precise vec3 sum = cross3(p.first, second) + cross3(first, p.second);
    linear = scaled(sum, p.perArea);
    square = scaled(cross3(first, second), p.perArea);
}

float staysAbove(Descent d, float level) { return dipsBelow(d, level) ? reaches(d, level) : 2.0; }

Descent overPlane(Moving t, Path w, Posed p, Contact hit, float least) {
    vec3 face = p.t.face, moved = movedBy(w, hit.when), linear, square;
    precise float left = 1.0 - hit.when, squared = left * left, side = dot3(hit.normal, face) < 0.0 ? -1.0 : 1.0;
    turning(t, p, left, linear, square);
    precise vec3 offset = w.from - p.t.corners[0] + moved, bend = w.bend * squared;
    vec3 velocity = minus(addScaled(minus(w.move, moved), t.moves[0], -left), bend);
    precise float level = max(w.radius + least, 0.0);
    precise float slope = side * (dot3(face, velocity) + dot3(linear, offset)) - level * dot3(face, linear);
    precise float doubt = abs(dot3(linear, bend) + dot3(square, velocity)) + abs(dot3(square, bend)) +
        level * (0.5 * dot3(linear, linear) + length3(square));
    precise float curve = side * (dot3(face, bend) + dot3(linear, velocity) + dot3(square, offset)) - doubt;
    precise float gap = side * dot3(face, offset) - w.radius, move = slope + curve;
    return Descent(gap, move, curve);
}

bool meetMoving(Moving t, Path w, float before, out Contact hit, out float side) {
    hit = Contact(0.0, 0.0, 0.0, 0.0, vec3(0.0));
    side = 0.0;
    float level = 0.0;
    for (int advance = 0; advance < MOST_ADVANCES; advance++) {
        hit.when = hit.order;
        Posed p = posedAt(t, hit.when);
        if (p.perArea == 0.0) return false;
        vec3 moved = movedBy(w, hit.when);
        vec4 found = nearest(w, p.t, moved);
        hit.gap = found.w;
        hit.normal = found.xyz;
        side = dot3(hit.normal, p.t.face);
        if (advance == 0) level = min(TOO_CLOSE * w.skin, hit.gap);
        precise float left = 1.0 - hit.when, squared = left * left;
        vec3 rest = minus(w.move, moved), bend = scaled(w.bend, squared);
        float safe = 2.0;
        for (int i = 0; i < 3; i++) {
            precise vec3 offset = w.from - p.t.corners[i] + moved;
            precise float gap = dot3(hit.normal, offset) - w.radius;
            Descent d = Descent(max(gap, hit.gap), dot3(hit.normal, addScaled(rest, t.moves[i], -left)), dot3(hit.normal, bend));
            safe = min(safe, staysAbove(d, level));
        }
        if (safe == 2.0) return false;
        Descent over = overPlane(t, w, p, hit, level);
        if (over.gap >= level) safe = max(safe, staysAbove(over, level));
        precise float order = hit.order + left * safe, near = level + CONVERGED * w.skin;
        hit.order = order;
        if (safe == 2.0 || !(order < before)) return false;
        if (hit.gap <= near) break;
    }
    if ((w.behind < -w.skin && side < SQUARELY) || (w.behind > w.skin && side > -SQUARELY)) return false;
    if (hit.gap < TOUCHING * w.skin) hit.touches = 1.0;
    return true;
}

void finishMoving(Moving t, Path w, inout Contact hit, float side, inout vec3 velocity, inout vec3 acceleration) {
    Posed p = posedAt(t, hit.when);
    vec3 face = p.t.face, moved = movedBy(w, hit.when);
    precise vec3 offset = w.from - p.t.corners[0] + moved;
    precise float apart = hit.gap + w.radius;
    vec3 touched = addScaled(offset, hit.normal, -apart);
    precise float u = dot3(face, cross3(touched, p.second)) * p.perArea, v = dot3(face, cross3(p.first, touched)) * p.perArea;
    velocity = addScaled(t.moves[0], minus(t.moves[1], t.moves[0]), saturated(u));
    velocity = addScaled(velocity, minus(t.moves[2], t.moves[0]), saturated(v));
    if (abs(side) > SQUARELY) {
        vec3 linear, square;
        turning(t, p, 1.0, linear, square);
        precise float lateness = 2.0 * hit.when - 1.0;
        vec3 sliding = addScaled(minus(w.move, velocity), w.bend, lateness);
        precise float rise = -2.0 * dot3(linear, addScaled(sliding, face, -dot3(sliding, face)));
        acceleration = scaled(face, rise);
    }
    if (hit.touches == 0.0) return;
    precise float gap = hit.gap - dot3(hit.normal, addScaled(moved, velocity, -hit.when));
    Descent d = Descent(gap, dot3(hit.normal, minus(w.move, velocity)), dot3(hit.normal, w.bend));
    float when = min(reaches(d, gap < TOUCHING * w.skin ? gap : w.skin), hit.when);
    p = posedAt(t, when);
    float there = nearest(w, p.t, movedBy(w, when)).w;
    if (p.perArea != 0.0 && there < BESIDE * w.skin) {
        hit.when = when;
        hit.gap = there;
    }
}

bool overlap(vec3 least, vec3 most, vec3 low, vec3 high) { return all(lessThanEqual(least, high)) && all(lessThanEqual(low, most)); }

void sweepClip(uint table, uint size, float args[16], out float results[13]) {
    precise float ball = args[9] + args[10], span = args[15] - args[14];
    Path w = Path(vec3(args[0], args[1], args[2]), vec3(args[3], args[4], args[5]), vec3(args[6], args[7], args[8]),
        args[9], args[10], args[11], max(ball, abs(args[11])));
    Moment from = momentOf(table, args[12]), to = momentOf(table, args[13]);
    precise vec3 reach = w.reach + 0.25 * abs(w.bend);
    precise vec3 low = w.from - reach + min(w.move, 0.0), high = w.from + reach + max(w.move, 0.0);
    Contact best = Contact(2.0, 0.0, 0.0, 2.0, vec3(0.0));
    Moving met;
    float metSide = 0.0;
    for (uint at = table + 3u; at < table + tables[table + 2u];) {
        uint place = tables[at + 2u];
        vec3 least = min(pointIn(from, place), pointIn(to, place)), most = max(pointIn(from, place + 3u), pointIn(to, place + 3u));
        if (!overlap(least, most, low, high) || !crosses(w, least, most, reach, best.order)) {
            at = table + tables[at];
            continue;
        }
        uint end = at + 3u + 3u * tables[at + 1u];
        for (at += 3u; at < end; at += 3u) {
            Moving t;
            least = vec3(F(0x7f7fffffu));
            most = -least;
            for (uint i = 0u; i < 3u; i++) {
                vec3 first = pointIn(from, tables[at + i]), last = pointIn(to, tables[at + i]);
                least = min(least, min(first, last));
                most = max(most, max(first, last));
                t.corners[i] = addScaled(first, minus(last, first), args[14]);
                t.moves[i] = scaled(minus(last, first), span);
            }
            Contact hit;
            float side;
            if (overlap(least, most, low, high) && meetMoving(t, w, best.order, hit, side)) {
                best = hit;
                met = t;
                metSide = side;
            }
        }
    }
    vec3 velocity = vec3(0.0), acceleration = vec3(0.0);
    if (best.order != 2.0) finishMoving(met, w, best, metSide, velocity, acceleration);
    results = float[](best.when, best.normal.x, best.normal.y, best.normal.z, best.gap, best.touches, metSide,
        velocity.x, velocity.y, velocity.z, acceleration.x, acceleration.y, acceleration.z);
}
