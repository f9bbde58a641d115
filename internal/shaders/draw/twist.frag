// A pixel is a slot of the table of links. Pass 0 measures each tube's ring from the one before it.
// Each run of pass 1 then sums so many terms along the strand, and so reaches that many times as far back.

#include "records.glsl"
#include "links.glsl"
#include "joins.glsl"
#include "rings.glsl"

uniform int terms;

out vec2 twist;

// tangentAt agrees with knotAt.
vec3 tangentAt(Record r) {
	int before = joined(r, -1), after = joined(r, 1);
	vec3 arriving = before < 0 ? vec3(0) : unitOr(r.position - positionAt(before), vec3(0));
	vec3 leaving = after < 0 ? vec3(0) : unitOr(positionAt(after) - r.position, vec3(0));
	return unitOr(arriving + leaving, unitOr(leaving, vec3(1, 0, 0)));
}

// frameOf unpacks the tangent and the roll that a tube's record has in place of an aspect. nodes.worldFrame packs them.
vec4 frameOf(Record r) {
	int word = floatBitsToInt(r.aspect) - (1 << 29);
	vec2 square = (vec2(word >> 19, (word >> 8) & 2047) - 1024.0) / 1023.0;
	float z = 1.0 - abs(square.x) - abs(square.y);
	vec3 tangent = vec3(z < 0.0 ? (1.0 - abs(square.yx)) * (step(0.0, square) * 2.0 - 1.0) : square, z);
	return vec4(normalize(tangent), float(word & 255) * (6.28318531 / 256.0));
}

vec2 measured(int slot) {
	int index = recordInSlot(slot);
	if (index < 0) {
		return vec2(0, -1);
	}
	Record r = recordAt(index);
	if (int(setting(r.layer, KIND)) != TUBE) {
		return vec2(0, -1);
	}
	int before = joined(r, -1);
	if (before < 0) {
		vec4 frame = frameOf(r);
		return vec2(r.aspect > 0.0 ? frame.w + twistBetween(frame.xyz, tangentAt(r)) : 0.0, -1);
	}
	Record earlier = recordAt(before);
	return vec2(twistBetween(tangentAt(earlier), tangentAt(r)), slotOf(earlier.id, earlier.layer));
}

void main() {
	int slot = int(gl_FragCoord.y) * textureSize(twists, 0).x + int(gl_FragCoord.x);
	if (PASS == 0) {
		twist = measured(slot);
		return;
	}
	twist = twistAt(slot);
	for (int i = 1; i < terms && twist.y >= 0.0; i++) {
		vec2 earlier = twistAt(int(twist.y));
		twist = vec2(mod(twist.x + earlier.x, 6.28318531), earlier.y);
	}
}
