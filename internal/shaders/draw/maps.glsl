// A layer's further sheets; see look.Map.

// frameShifts move a UV to where that point is in the frame before, and in the frame after.
vec4 frameShifts = vec4(0);

bool hasMap(int which) { return setting(layer, FIRST_MAP + 2 * which) > 0.0; }

vec2 shifted(vec2 at, vec2 shift) { return !WARPS_FRAMES ? at : repeating ? fract(at + shift) : clamp(at + shift, 0.0, 1.0); }

// mapFrame reads a map at the frame that a layer of the texture's array holds.
vec4 mapFrame(int which, vec2 at, float textureLayer) {
	// A model's own textures have one frame, and so has its map.
	float frame = setting(layer, OWN_TEXTURES) != 0.0 ? 0.0
		: textureLayer - texelOf(materials, int(setting(layer, FIRST_TEXTURE))).y;
	int set = int(setting(layer, FIRST_MAP + 2 * which)) - 1;
	return layerAt(at, MAP_SETS, set, setting(layer, FIRST_MAP + 2 * which + 1) + frame, isSharp());
}

// mapAt blends two frames as the texture's are.
vec4 mapAt(int which, vec2 at) {
	vec4 first = mapFrame(which, shifted(at, frameShifts.xy), picture.y);
	return WITH(FLIPBOOKS, picture.w > 0.0)
		? mix(first, mapFrame(which, shifted(at, frameShifts.zw), picture.z), picture.w) : first;
}

vec2 moveAt(vec2 at, float textureLayer) {
	vec2 stored = mapFrame(MOTION_MAP, at, textureLayer).xy;
	return (255.0 * stored - float(MOTION_REST)) / float(MOTION_SWING) * settings(layer, MOTION_X).xy;
}

// warpFrames finds the point of the frame before whose move is passing through this one.
void warpFrames(vec2 at) {
	if (picture.w == 0.0 || !hasMap(MOTION_MAP)) {
		return;
	}
	// Where a shape is only arriving, the frame before may hold no move, so the search can start from that of the frame after.
	vec2 before = moveAt(at, picture.y), after = moveAt(at, picture.z);
	vec2 move = dot(before, before) > 0.01 * dot(after, after) ? before : after;
	for (int i = 0; i < 3; i++) {
		move = moveAt(shifted(at, -picture.w * move), picture.y);
	}
	frameShifts = vec4(-picture.w * move, (1.0 - picture.w) * move);
}

// textureAxes are the texture's right and top on a surface, and its normal. They follow from how the UV changes between
// pixels, so they hold for any roll, stretch or mirroring. toRight and toAbove lead to the next pixels.
mat3 textureAxes(vec3 n, vec3 toRight, vec3 toAbove, vec4 steps) {
	vec3 first = cross(toAbove, n), second = cross(n, toRight);
	steps *= sign(dot(toRight, first)) / max(length(steps), 1e-18);
	return mat3(unitOr(first * steps.x + second * steps.z, vec3(0)), -unitOr(first * steps.y + second * steps.w, vec3(0)), n);
}

// billboardAxes are those of the side that is seen. A streak lies along the line of sight too, but stands for something round.
mat3 billboardAxes(vec3 toRight, vec3 toAbove, vec4 steps) {
	vec3 toEye = towardsEye(place), n = unitOr(cross(toRight, toAbove), toEye);
	if (TURNED && int(setting(layer, FACING)) == ALONG_VELOCITY) {
		n = toEye;
	}
	return textureAxes(n, toRight, toAbove, steps);
}

vec3 mappedNormal(mat3 axes, vec2 at) {
	vec3 stored = 2.0 * mapAt(NORMAL_MAP, at).xyz - 1.0;
	// A map that leaves out blue has only the normal's other two parts.
	float outward = stored.z > -0.99 ? stored.z : sqrt(max(1.0 - dot(stored.xy, stored.xy), 0.0));
	return unitOr(axes * vec3(stored.xy * settings(layer, BUMP_X).xy, outward), axes[2]);
}

// sixWayShare is how much of the light from a direction is seen. The sheets' first has the back, and their second the front.
float sixWayShare(vec3 direction, mat3 axes, vec3 positive, vec3 negative) {
	vec3 own = unitOr(direction * axes, vec3(0, 0, 1)) * vec3(1, 1, -1);
	return dot(own * own, mix(negative, positive, greaterThan(own, vec3(0))));
}

// sixWayLit takes the premultiplied colour, and the share of the particle that shows here. See lampsAt for the blur.
vec3 sixWayLit(vec3 color, float shown, mat3 axes, vec2 at, float blur) {
	vec4 positive = mapAt(SIX_WAY_POSITIVE, at), negative = mapAt(SIX_WAY_NEGATIVE, at);
	vec3 sum = light * sixWayShare(toLight, axes, positive.rgb, negative.rgb);
	for (int i = 0; i < 3; i++) {
		vec3 side = i == 2 ? -axes[i] : axes[i];
		sum += (skyAt(side) * positive[i] + skyAt(-side) * negative[i]) / 6.0;
	}
	for (Lamp lamp = lampsAt(place, blur); nextLamp(lamp);) {
		float fromAllSides = dot(positive.rgb + negative.rgb, vec3(1.0 / 6.0));
		sum += lamp.color * mix(fromAllSides, sixWayShare(lamp.towards, axes, positive.rgb, negative.rgb), length(lamp.towards));
	}
	return color * sum + shown * negative.a * clamp(settings(layer, EMISSION), 0.0, 65504.0);
}
