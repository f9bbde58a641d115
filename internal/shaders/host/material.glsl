// A material for a game's own renderer. It follows draw/particle.frag, but works in Mote's world and not in the view's space.

uniform highp sampler2D motePicture;  // the batch's texture
uniform highp usampler2D moteNumbers; // the material's
uniform highp usampler2D moteWords;   // the draw's

// The draw's words start with these texels. Two for each lamp follow.
const int EYE = 0;  // and 0 if the view is orthographic
const int BACK = 1; // and the game's unit in metres
const int AXES = 2;
const int LAMPS = 3;

// A layer's texels.
const int SHADING = 0;  // lighting, gloss, softness and the erosion's edge
const int SCALES = 1;   // of the motion map and of the normal map
const int EMISSION = 2; // and the cutoff
const int TO_LIGHT = 3, LIGHT = 4, AMBIENT = 5;

// A piece's texels. The first has its layer's texel, its flags, and the number and the texel of its lamps' indices.
const int BALL = 1, SHAPE = 2, TINT = 3, CELLS = 4;
const int FRAMES = 6;   // the two, the share of the second, and the record's aspect
const int EROSIONS = 7; // of each record that it lies between; the carried words of each follow
const uint UNLIT = 1u, GLOWS = 2u, CUT_OUT = 4u, ALONE = 8u;

// These are set before anything is read.
int piece;
uvec4 head;
vec2 shares;
vec2 trueShareOfStep = vec2(1); // below 1 where a decal's next pixel is on another solid
vec4 pictureSteps, frameShifts = vec4(0);

uvec4 wordsAt(int texel) { return texelFetch(moteWords, ivec2(texel % ROW, texel / ROW), 0); }
vec4 ofDraw(int texel) { return F(wordsAt(texel)); }
vec4 ofLayer(int texel) { return ofDraw(int(head.x) + texel); }
vec4 ofPiece(int texel) { return ofDraw(piece + texel); }
bool flagged(uint flag) { return (head.y & flag) != 0u; }

uvec4 sharedWords(int four) { return texelFetch(moteNumbers, ivec2(four % ROW, four / ROW), 0); }
uint numberAt(int word) { return sharedWords(word / 4)[word % 4]; }

uvec4 carriedWords(int four) { return wordsAt(piece + EROSIONS + 1 + four); }

vec4 carriedNumbers(int four) {
	vec4 first = F(carriedWords(four));
	if (STRAND || FACES) {
		first += (F(carriedWords(four + CARRIED)) - first) * shares.x;
	}
	if (FACES) {
		vec4 second = F(carriedWords(four + 2 * CARRIED));
		first += (second + (F(carriedWords(four + 3 * CARRIED)) - second) * shares.x - first) * shares.y;
	}
	return first;
}

vec4 stepsOf(vec2 uv) { return vec4(dFdx(uv), dFdy(uv)) * trueShareOfStep.xxyy; }

// Polar coordinates jump by one, which is no distance in a texture that repeats.
vec4 unwound(vec4 steps) { return steps - round(steps) * step(abs(abs(steps) - 1.0), vec4(0.25)); }

#include PRINTED

vec3 unitOr(vec3 v, vec3 fallback) { return dot(v, v) > 1e-20 ? normalize(v) : fallback; }

vec3 turned(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

vec3 fromGame(vec3 v) { return vec3(v.x, v.y * ofDraw(AXES).xy + v.z * ofDraw(AXES).zw); }

vec2 shifted(vec2 at, vec2 shift) { return MOTION_MAP.z > 0 ? clamp(at + shift, 0.0, 1.0) : at; }

vec4 frameAt(int which, vec2 at) {
	vec4 cell = ofPiece(CELLS + which), steps = pictureSteps * cell.zwzw;
	return textureGrad(motePicture, cell.xy + at * cell.zw, steps.xy, steps.zw);
}

vec4 texelAt(vec2 at) {
	at = flagged(ALONE) ? at : clamp(at, 0.0, 1.0);
	vec4 first = frameAt(0, shifted(at, frameShifts.xy));
	return ofPiece(FRAMES).z > 0.0 ? mix(first, frameAt(1, shifted(at, frameShifts.zw)), ofPiece(FRAMES).z) : first;
}

// A map is its texture, the texel of its first frame's cell, and its number of frames.
vec4 mapFrame(ivec3 map, vec2 at, float frame) {
	vec4 cell = F(sharedWords(map.y + min(int(frame), map.z - 1)));
	at = mix(fract(at), clamp(at, 0.0, 1.0), lessThanEqual(abs(at - 0.5), vec2(0.501)));
	return textureAt(map.x, cell.xy + at * cell.zw, pictureSteps * cell.zwzw);
}

vec4 mapAt(ivec3 map, vec2 at) {
	vec4 frames = ofPiece(FRAMES);
	return mix(mapFrame(map, shifted(at, frameShifts.xy), frames.x), mapFrame(map, shifted(at, frameShifts.zw), frames.y), frames.z);
}

vec2 moveAt(vec2 at, float frame) { return (255.0 * mapFrame(MOTION_MAP, at, frame).xy - MOTION_REST) / MOTION_SWING * ofLayer(SCALES).xy; }

void warpFrames(vec2 at) {
	vec4 frames = ofPiece(FRAMES);
	vec2 before = moveAt(at, frames.x), after = moveAt(at, frames.y);
	vec2 move = dot(before, before) > 0.01 * dot(after, after) ? before : after;
	for (int i = 0; i < 3; i++) {
		move = moveAt(shifted(at, -frames.z * move), frames.x);
	}
	frameShifts = vec4(-frames.z * move, (1.0 - frames.z) * move);
}

// lampAt gives the light that arrives from one of the piece's lamps. The blur is 0 for a surface.
vec3 lampAt(int which, vec3 point, float blur, out vec3 towards) {
	int at = LAMPS + 2 * int(wordsAt(int(head.w) + which / 4)[which % 4]);
	vec4 ball = ofDraw(at), shine = ofDraw(at + 1);
	vec3 way = ball.xyz - point;
	float squared = dot(way, way), share = min(squared * ball.w, 1.0), window = 1.0 - share * share;
	squared += blur * blur;
	towards = way * inversesqrt(max(squared, 1e-20));
	return min(shine.rgb * (window * window / max(squared, shine.w)), 65504.0);
}

vec3 skyAt(vec3 direction) { return ofLayer(AMBIENT).rgb * (0.75 + 0.35 * direction.y); }

// litBy is what a surface gives back of a light of 1.
vec3 litBy(vec3 towards, vec4 color, vec3 n, vec3 toEye, float lighting, float gloss) {
	float facing = max(dot(n, towards), 0.0), power = exp2(3.0 + 5.0 * gloss);
	float highlight = pow(max(dot(n, unitOr(towards + toEye, n)), 1e-6), power) * (power + 8.0) / 64.0 * min(4.0 * facing, 1.0);
	return color.rgb * lighting * facing + gloss * color.a * highlight;
}

vec3 surfaceLit(vec3 point, vec4 color, vec3 n, vec3 toEye, float lighting, float gloss) {
	float rim = pow(clamp(1.0 - dot(n, toEye), 1e-6, 1.0), 4.0);
	vec3 sum = color.rgb * mix(vec3(1), skyAt(n), lighting) + skyAt(reflect(-toEye, n)) * (0.06 + 1.5 * rim) * gloss * color.a;
	sum += ofLayer(LIGHT).rgb * litBy(ofLayer(TO_LIGHT).xyz, color, n, toEye, lighting, gloss);
	for (int i = 0; i < int(head.z); i++) {
		vec3 towards, light = lampAt(i, point, 0.0, towards);
		sum += light * litBy(towards, color, n, toEye, lighting, gloss);
	}
	return sum;
}

// cloudLight is brighter on the side of each light, and where the density falls towards it.
vec3 cloudLight(vec3 point, vec2 uv, vec2 at, float density, mat3 axes, float blur) {
	vec2 edge = vec2(2, -2) * (uv - 0.5);
	vec3 bulge = normalize(vec3(edge, sqrt(max(1.0 - dot(edge, edge), 0.0)) + 0.1)), toLight = ofLayer(TO_LIGHT).xyz * axes;
	float slope = density - texelAt(at + vec2(0.07, -0.07) * toLight.xy).a;
	vec3 sum = ofLayer(AMBIENT).rgb + ofLayer(LIGHT).rgb * smoothstep(0.0, 1.0, 0.42 + 0.5 * dot(bulge, toLight) + 0.9 * slope);
	if (head.z > 0u) {
		vec2 slopes = density - vec2(texelAt(at + vec2(0.07, 0)).a, texelAt(at - vec2(0, 0.07)).a);
		vec3 leaning = axes * (0.5 * bulge + vec3(0.9 * slopes, 0));
		for (int i = 0; i < int(head.z); i++) {
			vec3 towards, light = lampAt(i, point, blur, towards);
			sum += light * smoothstep(0.0, 1.0, 0.5 + dot(leaning, 0.75 * towards));
		}
	}
	return sum;
}

// textureAxes are the texture's right and top on a surface, and its normal.
mat3 textureAxes(vec3 n, vec3 toRight, vec3 toAbove, vec4 steps) {
	vec3 first = cross(toAbove, n), second = cross(n, toRight);
	steps *= sign(dot(toRight, first)) / max(length(steps), 1e-18);
	return mat3(unitOr(first * steps.x + second * steps.z, vec3(0)), -unitOr(first * steps.y + second * steps.w, vec3(0)), n);
}

vec3 mappedNormal(mat3 axes, vec2 at) {
	vec3 stored = 2.0 * mapAt(NORMAL_MAP, at).xyz - 1.0;
	float outward = stored.z > -0.99 ? stored.z : sqrt(max(1.0 - dot(stored.xy, stored.xy), 0.0));
	return unitOr(axes * vec3(stored.xy * ofLayer(SCALES).zw, outward), axes[2]);
}

float sixWayShare(vec3 direction, mat3 axes, vec3 positive, vec3 negative) {
	vec3 own = unitOr(direction * axes, vec3(0, 0, 1)) * vec3(1, 1, -1);
	return dot(own * own, mix(negative, positive, greaterThan(own, vec3(0))));
}

vec3 sixWayLit(vec3 point, vec3 color, float shown, mat3 axes, vec2 at, float blur) {
	vec4 positive = mapAt(SIX_WAY_POSITIVE, at), negative = mapAt(SIX_WAY_NEGATIVE, at);
	vec3 sum = ofLayer(LIGHT).rgb * sixWayShare(ofLayer(TO_LIGHT).xyz, axes, positive.rgb, negative.rgb);
	for (int i = 0; i < 3; i++) {
		vec3 side = i == 2 ? -axes[i] : axes[i];
		sum += (skyAt(side) * positive[i] + skyAt(-side) * negative[i]) / 6.0;
	}
	float fromAllSides = dot(positive.rgb + negative.rgb, vec3(1.0 / 6.0));
	for (int i = 0; i < int(head.z); i++) {
		vec3 towards, light = lampAt(i, point, blur, towards);
		sum += light * mix(fromAllSides, sixWayShare(towards, axes, positive.rgb, negative.rgb), length(towards));
	}
	return color * sum + shown * negative.a * clamp(ofLayer(EMISSION).rgb, 0.0, 65504.0);
}

// facingNormal is that of the plane through a point and the next pixels' points, on the camera's side.
vec3 facingNormal(vec3 point, vec3 toEye) {
	vec3 n = unitOr(cross(unitOr(1e6 * dFdx(point), toEye), unitOr(1e6 * dFdy(point), toEye)), toEye);
	return dot(n, toEye) < 0.0 ? -n : n;
}

// moteShade gives a pixel's colour, linear and premultiplied, or discards it. It takes the vertex's five attributes as they
// are interpolated, and how far the solid behind the pixel is along the camera's forward, in the game's units. With no solid,
// that is any large number. It takes derivatives, so call it before any discard, and not in a branch.
vec4 moteShade(vec3 position, vec3 normal, vec2 uv, vec4 color, vec4 tag, float solidDepth) {
	piece = int(tag.x + 0.5) + ROW * int(tag.y + 0.5);
	head = wordsAt(piece);
	shares = clamp(tag.zw, 0.0, 1.0);
	vec4 eye = ofDraw(EYE), back = ofDraw(BACK), ball = ofPiece(BALL), shading = ofLayer(SHADING);
	vec3 point = fromGame(position) * back.w, toEye = eye.w > 0.0 ? unitOr(eye.xyz - point, back.xyz) : back.xyz;
	float depth = dot(eye.xyz - point, back.xyz), gap = clamp(solidDepth * back.w - depth, -1e6, 1e6), coverage = 1.0;
	vec3 solid = point - toEye * gap / max(dot(toEye, back.xyz), 1e-6), solidNormal = facingNormal(solid, toEye);
	vec3 n = BILLBOARD || RIBBON ? facingNormal(point, toEye) : unitOr(fromGame(normal), toEye);
	point = DECAL ? solid : point;
	vec3 local = (point - ball.xyz) / max(ball.w, 1e-20);
	if (MESH || DECAL) {
		local = turned(ofPiece(SHAPE) * vec4(-1, -1, -1, 1), local);
	}
	if (DECAL) {
		vec3 inBox = 2.0 * local / vec3(1, max(ofPiece(FRAMES).w, 1e-9), 1);
		n = solidNormal;
		uv = 0.5 * inBox.xz + 0.5;
		gap = 0.0;
		trueShareOfStep = min(0.1 / max(vec2(length(dFdx(uv)), length(dFdy(uv))), 1e-12), 1.0);
		coverage = smoothstep(0.05, 0.35, dot(n, turned(ofPiece(SHAPE), vec3(0, 1, 0)))) * (1.0 - smoothstep(0.9, 1.0, abs(inBox.y)));
		coverage *= step(max(abs(inBox.x), abs(inBox.z)), 1.0);
	} else if (shading.z > 0.0) {
		coverage = smoothstep(0.0, shading.z, gap);
		// What lies flat on a solid makes no hard line with it.
		bool lying = FLAT && abs(dot(solid - point, n)) < 0.03 * ball.w && abs(dot(solidNormal, n)) > 0.99;
		coverage = lying ? 1.0 : coverage;
	}
	vec4 uvSteps = stepsOf(uv);
	vec3 toRight = dFdx(point), toAbove = dFdy(point);
	float pixel = max(length(toRight) + length(toAbove), 1e-12);
	toRight /= pixel;
	toAbove /= pixel;
	uv = BILLBOARD || DECAL ? clamp(uv, 0.0, 0.99999) : uv;

	color = max(color, 0.0);
	vec4 paint = MESH ? color : vec4(1), tint = MESH ? ofPiece(TINT) : color, erosions = ofPiece(EROSIONS);
	vec2 sides = mix(erosions.xz, erosions.yw, shares.x);
	Shade o = Shade(vec4(1), mix(sides.x, sides.y, shares.y), uv, vec3(0), vec3(0, 1, 0));
	shade(Surface(uv, point, n, toEye, local, vec4(paint.rgb / max(paint.a, 1e-7), paint.a), max(gap, 0.0)), o);

	vec4 givenSteps = unwound(stepsOf(o.uv));
	bool ownUV = OWN_UV && !flagged(GLOWS);
	vec4 steps = ownUV ? givenSteps : uvSteps;
	pictureSteps = SHARP ? vec4(0) : steps;
	vec2 at = ownUV ? fract(o.uv) : STRAND && abs(uv.x - 0.5) > 0.501 ? vec2(fract(uv.x), uv.y) : uv;
	if (MOTION_MAP.z > 0 && ofPiece(FRAMES).z > 0.0) {
		warpFrames(at);
	}
	vec4 texel = texelAt(at);
	float density = texel.a;
	if (coverage <= 0.0 || flagged(CUT_OUT) && density < 0.5) {
		discard;
	}
	texel /= flagged(CUT_OUT) ? density : 1.0;
	if (o.erosion > 0.0) {
		texel *= min((density - o.erosion) / max(shading.w * density, 1e-9), 1.0) * step(o.erosion, density);
	}
	texel *= paint;
	vec4 result = tint * max(o.color, 0.0) * texel;
	float cutoff = ofLayer(EMISSION).w;
	if (cutoff > 0.0 && !flagged(GLOWS)) {
		// What only adds light has no alpha, so its texture's is taken.
		float alpha = tint.a > 0.0 ? result.a : texel.a;
		if (alpha < cutoff) {
			discard;
		}
		result /= alpha;
	}

	if (RIBBON || flagged(UNLIT)) {
		return result * coverage;
	}
	mat3 axes = textureAxes(BILLBOARD && STREAK ? toEye : n, toRight, toAbove, steps);
	float blur = 0.25 * ball.w * min(ofPiece(FRAMES).w, 1.0);
	if (SIX_WAY_POSITIVE.z > 0 && SIX_WAY_NEGATIVE.z > 0) {
		float shown = tint.a > 0.0 ? result.a : min(max(result.r, max(result.g, result.b)), 1.0);
		result.rgb = sixWayLit(point, result.rgb, shown, axes, at, blur);
	} else if (BILLBOARD && NORMAL_MAP.z > 0) {
		result.rgb = surfaceLit(point, result, mappedNormal(axes, at), toEye, 1.0, 0.0);
	} else if (BILLBOARD && shading.x > 0.0) {
		axes = textureAxes(n, toRight, toAbove, uvSteps);
		result.rgb *= mix(vec3(1), cloudLight(point, uv, at, density, mat3(axes[0], axes[1], toEye), blur), shading.x);
	} else if (!BILLBOARD && shading.x + shading.y > 0.0) {
		result.rgb = surfaceLit(point, result, NORMAL_MAP.z > 0 ? mappedNormal(axes, at) : n, toEye, shading.x, shading.y);
	}
	return result * coverage;
}

#undef F
#undef U
