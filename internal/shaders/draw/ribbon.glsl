// A ribbon is all that lies within half its width of the line through its particles, as that is seen.
// Each pixel goes to the nearest link, so bends and ends are round, and neighbouring links never overlap.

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

// bandHere takes the depth of the link's end over that of its start.
Band bandHere(float deepening) {
	Nearest own = nearestOn(link.xy, link.zw);
	bool theirs = (distance(linkNeighbours.xy, link.xy) >= shortestLink &&
		firstOwns(nearestOn(linkNeighbours.xy, link.xy), own)) ||
		(distance(linkNeighbours.zw, link.zw) >= shortestLink && !firstOwns(own, nearestOn(link.zw, linkNeighbours.zw)));

	float along = clamp(own.along, 0.0, 1.0), halfWidth = mix(linkValues.x, linkValues.y, along);
	float u = mix(linkValues.z, linkValues.w, along / mix(deepening, 1.0, along));
	float aside = cross(unitOr(vec3(link.zw - link.xy, 0), vec3(1, 0, 0)), vec3(gl_FragCoord.xy - link.xy, 0)).z;
	vec2 v = clamp(0.5 - 0.5 * vec2(aside < 0.0 ? -own.away : own.away, aside) / max(halfWidth, 1e-12), -1e3, 1e3);
	return Band(vec2(u, v.x), vec2(u, v.y), theirs ? 0.0 : boxCoverage(own.away, halfWidth));
}
