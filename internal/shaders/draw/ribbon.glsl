// A ribbon that faces the camera is all that lies within half its width of the line through its particles, as that is seen.
// Each pixel goes to the nearest link, so bends and ends are round, and neighbouring links never overlap.

// The shares of its link at which a piece starts and ends. With an axis, also the change in erosion over the piece, and
// its open ends: 1 for its start, 2 for its end, or 4 if it is a round cap.
flat in vec4 pieceValues;
flat in vec4 bladeEnd, colorChange; // see bladeHere

// What a pixel has, where the blend of its triangle's corners would show the triangle.
float shareOfLink = 0.0, addedErosion = 0.0;
vec4 addedTint = vec4(0);

// Nearest is the point of a link that is nearest to this pixel.
struct Nearest {
	float along; // below 0 or above 1 if the pixel is past an end
	float away;  // in pixels
};

Nearest nearestOn(vec2 from, vec2 to) {
	vec2 span = to - from, offset = gl_FragCoord.xy - from;
	float along = dot(offset, span) / max(dot(span, span), 1e-12);
	return Nearest(along, length(offset - span * clamp(along, 0.0, 1.0)));
}

bool firstOwns(Nearest first, Nearest second) { return second.along <= 0.0 || (first.along < 1.0 && first.away <= second.away); }

struct Band {
	vec2 uv;
	vec2 straightUV; // has no jump at an end, so it can choose the mipmap
	float coverage;
};

bool hasAxis() { return BLADES && (!FACING_RIBBONS || int(setting(layer, FACING)) == ABOUT_AXIS); }

// inside is how many pixels it is to where a value falls to 0.
float inside(float value) { return value / max(length(vec2(dFdx(value), dFdy(value))), 1e-20); }

float edgeCoverage(float pixels) { return ALIASED ? step(0.0, pixels) : clamp(pixels + 0.5, 0.0, 1.0); }

// bladeHere is for a ribbon with an axis. A rung slides from one end of the piece to the other, and this finds where it
// crosses the line of sight, so the texture has no kink however the piece is shaped. link and linkNeighbours hold each
// end's middle and u, and linkValues and bladeEnd its Rung's toEdge and filled. It takes the triangle's own share.
Band bladeHere(float roughly) {
	vec3 sight = towardsEye(place), start = across(link.xyz - place, sight), onward = across(linkNeighbours.xyz - link.xyz, sight);
	vec3 rung = across(linkValues.xyz, sight), turn = across(bladeEnd.xyz - linkValues.xyz, sight);
	float a = dot(cross(onward, turn), sight), c = dot(cross(start, rung), sight);
	float b = dot(cross(start, turn) + cross(onward, rung), sight), square = b * b - 4.0 * a * c;
	float q = -0.5 * (b + (b < 0.0 ? -1.0 : 1.0) * sqrt(max(square, 0.0)));
	vec2 roots = clamp(vec2(q == 0.0 ? 1e6 : c / q, a == 0.0 ? 1e6 : q / a), -1e6, 1e6);
	float along = abs(roots.x - roughly) <= abs(roots.y - roughly) ? roots.x : roots.y, share = clamp(along, 0.0, 1.0);

	rung += along * turn;
	float halfWidth = max(length(rung), 1e-15), filled = mix(linkValues.w, bladeEnd.w, share);
	float aside = -dot(start + along * onward, rung) / halfWidth, v = aside / halfWidth;
	int open = int(pieceValues.w);
	vec2 ends = vec2(inside(along), inside(1.0 - along));
	float coverage = max(edgeCoverage(inside(halfWidth - aside)) + edgeCoverage(inside(halfWidth + aside)) - 1.0, 0.0);
	float rim = length(vec2(v, along)), disc = edgeCoverage(inside(1.0 - rim));
	// Where pieces meet, the triangles decide. They only reach further than a pixel where the band folds over.
	coverage *= (open & 1) != 0 ? edgeCoverage(ends.x) : step(-1.0, ends.x);
	coverage *= (open & 2) != 0 ? edgeCoverage(ends.y) : step(-1.0, ends.y);

	shareOfLink = mix(pieceValues.x, pieceValues.y, share);
	addedTint = colorChange * (share - roughly);
	addedErosion = pieceValues.z * (share - roughly);
	vec2 straight = vec2(mix(link.w, linkNeighbours.w, along), 0.5 - 0.5 * clamp(v, -1e3, 1e3));
	vec2 at = vec2(mix(link.w, linkNeighbours.w, share), open == 4 ? 0.5 - (v < 0.0 ? -0.5 : 0.5) * rim : straight.y);
	return Band(vec2(at.x, clamp(at.y, 0.0, 0.99999)), straight, square < 0.0 ? 0.0 : (open == 4 ? disc : coverage) * filled);
}

// bandHere takes the depth of the link's end over that of its start.
Band bandHere(float deepening) {
	if (WITH(BLADES, hasAxis())) {
		return bladeHere(edge.x);
	}
	Nearest own = nearestOn(link.xy, link.zw);
	bool theirs = (distance(linkNeighbours.xy, link.xy) >= shortestLink &&
		firstOwns(nearestOn(linkNeighbours.xy, link.xy), own)) ||
		(distance(linkNeighbours.zw, link.zw) >= shortestLink && !firstOwns(own, nearestOn(link.zw, linkNeighbours.zw)));

	float along = clamp(own.along, 0.0, 1.0), halfWidth = mix(linkValues.x, linkValues.y, along);
	float u = mix(linkValues.z, linkValues.w, along / mix(deepening, 1.0, along));
	float aside = cross(unitOr(vec3(link.zw - link.xy, 0), vec3(1, 0, 0)), vec3(gl_FragCoord.xy - link.xy, 0)).z;
	shareOfLink = mix(pieceValues.x, pieceValues.y, along / mix(deepening, 1.0, along));
	float capped = 1.0;
	if (SHAPED_STRANDS && setting(layer, FLAT_CAPS) != 0.0) {
		bvec2 ends = lessThan(vec2(distance(linkNeighbours.xy, link.xy), distance(linkNeighbours.zw, link.zw)), vec2(shortestLink));
		vec2 within = vec2(own.along, 1.0 - own.along) * distance(link.xy, link.zw);
		capped = max((ends.x ? edgeCoverage(within.x) : 1.0) + (ends.y ? edgeCoverage(within.y) : 1.0) - 1.0, 0.0);
		own.away = (ends.x && within.x < 0.0) || (ends.y && within.y < 0.0) ? abs(aside) : own.away;
	}
	vec2 v = clamp(0.5 - 0.5 * vec2(aside < 0.0 ? -own.away : own.away, aside) / max(halfWidth, 1e-12), -1e3, 1e3);
	return Band(vec2(u, v.x), vec2(u, v.y), theirs ? 0.0 : capped * boxCoverage(own.away, halfWidth));
}
