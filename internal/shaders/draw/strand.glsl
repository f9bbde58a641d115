// The corners of ribbons and tubes. A record draws the link from itself to the next of its strand.

#include "joins.glsl"
#include "rings.glsl"
#include "curve.glsl"

// Knot is one end of a link. Both links that meet there work out the same one, so they leave no crack.
struct Knot {
	Record record;
	vec3 tangent;
	float widening; // at a bend, which keeps the width even
	bool last;      // nothing is joined beyond it
	int beyond;
};

Knot knotAt(Record r, vec3 along, int way) {
	int beyond = joined(r, way);
	vec3 other = beyond < 0 ? along : unitOr(float(way) * (positionAt(beyond) - r.position), along);
	vec3 tangent = unitOr(along + other, along);
	return Knot(r, tangent, 1.0 / max(dot(tangent, along), 0.6), beyond < 0 || positionAt(beyond) == r.position, beyond);
}

vec2 inPixels(vec3 point) { return axisPixel() + point.xy / metresPerPixel(point); }

// seenShare is how far from one point towards another it is to the first place in front of the camera.
float seenShare(vec3 from, vec3 to) {
	float limit = -2e-3 * targetDistance;
	return orthographic || from.z <= limit ? 0.0 : to.z >= limit ? 1.0 : (limit - from.z) / (to.z - from.z);
}

// ribbonPoint is where a particle of a ribbon is drawn. An offset moves the middle of the band.
vec3 ribbonPoint(Record r, float share) {
	vec3 point = inView(r.position);
	return displaced(r.layer, point, towardsEye(point), vec2(uintBitsToFloat(r.shape.x), 0.5), vec2(share, 0));
}

// pastJoint is the pixel of the particle beyond a joint, or the joint's own if the strand ends there.
vec2 pastJoint(int beyond, vec3 joint) {
	vec3 point = beyond < 0 ? joint : inView(positionAt(beyond));
	if (WITH(DEFORMS != 0, beyond >= 0)) {
		Record other = recordAt(beyond);
		ivec4 own = between;
		between = ivec4((other.shape.w & tipFlag) != 0u ? own.y : beyond);
		point = ribbonPoint(other, 0.0);
		between = own;
	}
	return inPixels(mix(point, joint, seenShare(point, joint)));
}

// joinTo has a material blend between the two ends of a link. A trail's tip carries no words, so it takes the other end's.
void joinTo(int next, Record second) { between.yw = (second.shape.w & tipFlag) != 0u ? between.xx : ivec2(next); }

#include "blade.glsl"

// pastPiece is pastJoint for a piece of a smooth link. The share is that of the next point, which may be on another link.
vec2 pastPiece(Curve c, int next, int way, float share, vec3 joint) {
	ivec4 own = between;
	if (share < 0.0 || share > 1.0) {
		int beyond = way < 0 ? c.before : c.after;
		if (beyond < 0) {
			return inPixels(joint);
		}
		int further = joined(recordAt(beyond), way);
		ivec4 chain = way < 0 ? ivec4(further, beyond, own.x, next) : ivec4(own.x, next, beyond, further);
		Record first = recordAt(chain.y);
		c = curveOf(first, endOfLink(first, chain.z), chain.x, chain.w);
		if (c.first.position == c.second.position) {
			return inPixels(joint);
		}
		between = ivec4(chain.y);
		joinTo(chain.z, c.second);
		share -= float(way);
	}
	vec3 point = ribbonPoint(partWay(c, share), share);
	between = own;
	return inPixels(mix(point, joint, seenShare(point, joint)));
}

// A piece of a ribbon that faces the camera is a rectangle on the screen, from which ribbon.glsl cuts the band.
Corner ribbonCorner(Record r, int piece, int corner) {
	if (WITH(BLADES, !FACING_RIBBONS || int(setting(r.layer, FACING)) == ABOUT_AXIS)) {
		return bladeCorner(r, piece, corner);
	}
	int next = joined(r, 1);
	if (next < 0 || positionAt(next) == r.position) {
		return noCorner(r);
	}
	Record second = endOfLink(r, next);
	joinTo(next, second);
	int pieces = linkPieces(r.layer), before = joined(r, -1), after = joined(second, 1);
	vec4 stops = vec4(-1, 0, 1, 2); // the shares of the link at the piece's ends, and at the points before and after
	Curve c;
	if (CURVES) {
		vec4 count = float(piece) + stops;
		stops = mix(count / float(pieces), vec4(1), equal(count, vec4(pieces)));
		c = curveOf(r, second, before, after);
		r = partWay(c, stops.y);
		second = partWay(c, stops.z);
	}
	vec3 from = ribbonPoint(r, stops.y), to = ribbonPoint(second, stops.z);
	vec2 shares = vec2(seenShare(from, to), 1.0 - seenShare(to, from));
	if (shares.x >= shares.y) {
		return noCorner(r);
	}
	vec3 a = shares.x > 0.0 ? mix(from, to, shares.x) : from, b = shares.y < 1.0 ? mix(from, to, shares.y) : to;
	vec2 pixel = vec2(metresPerPixel(a), metresPerPixel(b));
	link = vec4(inPixels(a), inPixels(b));
	if (CURVES) {
		linkNeighbours = vec4(shares.x > 0.0 ? link.xy : pastPiece(c, next, -1, stops.x, a),
			shares.y < 1.0 ? link.zw : pastPiece(c, next, 1, stops.w, b));
	} else {
		linkNeighbours = vec4(shares.x > 0.0 || before < 0 ? link.xy : pastJoint(before, a),
			shares.y < 1.0 || after < 0 ? link.zw : pastJoint(after, b));
	}
	pieceValues.xy = mix(stops.yy, stops.zz, shares);
	linkValues = vec4(0.5 * mix(vec2(r.size), vec2(second.size), shares) / pixel,
		mix(uintBitsToFloat(r.shape.xx), uintBitsToFloat(second.shape.xx), shares));

	// It reaches past its start only to hold a round end, and past its end as far as the outside of the bend does.
	vec3 along = unitOr(vec3(link.zw - link.xy, 0), vec3(1, 0, 0));
	vec3 onwards = unitOr(vec3(linkNeighbours.zw - link.zw, 0), -along);
	vec2 side = stripCorner(corner);
	float room = max(linkValues.x, linkValues.y) + edgeMargin;
	float past = side.x < 0.0 ? float(distance(linkNeighbours.xy, link.xy) < shortestLink) :
		dot(along, onwards) > 0.0 && distance(linkNeighbours.zw, link.zw) >= shortestLink ? length(cross(along, onwards)) : 1.0;
	vec3 offset = side.x * (past * room + edgeMargin) * along + side.y * room * vec3(-along.y, along.x, 0);

	Corner v = cornerAt(side.x < 0.0 ? a + offset * pixel.x : b + offset * pixel.y, r);
	float share = side.x < 0.0 ? shares.x : shares.y;
	v.color = mix(r.color, second.color, share);
	v.erosion = mix(r.erosion, second.erosion, share);
	v.shares.x = mix(stops.y, stops.z, share);
	v.edge.z = pixel.y / pixel.x;
	return v;
}

// spokeAt points from a knot to one vertex of its ring.
vec3 spokeAt(Knot knot, Knot first, int spoke) {
	const float sideAngle = 6.28318531 / float(TUBE_SIDES);
	// Nothing is measured for a tip, as nothing is found from one.
	bool tip = (knot.record.shape.w & tipFlag) != 0u;
	float twist = twistAt(slotOf(tip ? first.record.id : knot.record.id, first.record.layer)).x +
		(tip ? twistBetween(first.tangent, knot.tangent) : 0.0);
	float angle = twist + sideAngle * float(spoke % TUBE_SIDES);
	return ringAt(knot.tangent) * vec2(cos(angle), sin(angle));
}

// carried brings a vector that is across one tangent to another, by the least turn.
vec3 carried(vec3 v, vec3 from, vec3 to) { return across(reflect(v, unitOr(from + to, from)), to); }

Corner tubeCorner(Record r, int piece, int corner) {
	int next = joined(r, 1);
	if (next < 0 || positionAt(next) == r.position) {
		return noCorner(r);
	}
	const int capQuads = TUBE_SIDES / 2 - 1;
	vec3 along = normalize(positionAt(next) - r.position);
	Knot first = knotAt(r, along, -1), second = knotAt(endOfLink(r, next), along, 1);

	// The walls of all the link's pieces come before its caps.
	int pieces = linkPieces(r.layer), wall = min(piece / TUBE_SIDES, pieces - 1);
	piece -= wall * TUBE_SIDES;
	bool cap = piece >= TUBE_SIDES, atSecond = cap ? piece >= TUBE_SIDES + capQuads : corner >= 2;
	int spoke = piece + (corner & 1);
	if (cap) {
		int row = (piece - TUBE_SIDES) % capQuads + (corner >> 1);
		spoke = ((corner & 1) == 0) == atSecond ? TUBE_SIDES - 1 - row : row;
	}
	Knot end = first;
	if (atSecond) {
		end = second;
	}
	if (cap && !end.last) {
		return noCorner(r);
	}
	float share = float(atSecond);
	vec3 outward = spokeAt(end, first, spoke);
	if (WITH(CURVES, pieces > 1)) {
		int ring = cap ? pieces * int(atSecond) : wall + int(atSecond);
		share = ring == pieces ? 1.0 : float(ring) / float(pieces);
		Curve c = curveOf(r, second.record, first.beyond, second.beyond);
		end = Knot(partWay(c, share), tangentOn(c, share), 1.0, end.last, end.beyond);
		outward = unitOr(mix(carried(spokeAt(first, first, spoke), first.tangent, end.tangent),
			carried(spokeAt(second, first, spoke), second.tangent, end.tangent), share), outward);
	}
	end.record = thickened(end.record, first.record, second.record);

	Corner v = cornerAt(inView(end.record.position + outward * 0.5 * end.record.size * sqrt(end.widening)), end.record);
	v.normal = mat3(view) * (cap ? (atSecond ? end.tangent : -end.tangent) : outward);
	v.uv = vec2(uintBitsToFloat(end.record.shape.x), float(spoke) / float(TUBE_SIDES));
	joinTo(next, second.record);
	v.shares.x = share;
	v.place = displaced(r.layer, v.place, mat3(view) * outward, v.uv, v.shares);
	v.closed = true;
	return v;
}
