#include "records.glsl"
#include "light.glsl"
#include "depth.glsl"
#include "prepass.glsl"
#include "textures.glsl"
#include "cutout.glsl"
#include "softness.glsl"

uniform bool behindPrepass;
uniform float depthBias; // a render.depthBias

#if DECALS
#include "decal_pixel.glsl"
#else
in vec3 place;
in vec3 normal;
centroid in vec2 surfaceUV;
#endif
in vec2 uv;
centroid in vec2 glowUV;
in vec4 tint, paint;
flat in vec4 glow;
flat in ivec4 finish;
in vec3 edge;
in float erosion;
flat in vec4 picture;
flat in vec4 shading;
flat in ivec4 traits;
flat in vec2 haze;
flat in vec4 plane;
flat in vec4 link, linkNeighbours, linkValues;

flat in ivec4 between;
in vec2 sharesBetween;
flat in int layer;
in vec2 moved;

// seenNormal is on the side that is seen. Where the rasteriser culls, a back face has been turned to the front.
vec3 seenNormal() { return (CULLS ? traits.y != BACK : gl_FrontFacing) ? normal : -normal; }

#include "ribbon.glsl"
#include "shade.glsl"

#if MULTIPLIES
// What is behind keeps 1 minus removed, in each channel.
layout(location = 0, index = 0) out vec4 result;
layout(location = 0, index = 1) out vec4 removed;
#else
uniform int channel; // see render.drawEachChannel
out vec4 result;
#endif

// isSharp reports that the layer's own filter is nearest, which also leaves out the mipmaps.
bool isSharp() { return SHARP && setting(layer, NEAREST) != 0.0; }

// These take a sampler as the low bits of a look.imageCode give it.
bool isNearest(int code) { return MESHES && (code & 16) != 0 || isSharp(); }
bool isUnlit(int code) { return MESHES && (code & 32) != 0; }

vec2 wrapped(vec2 at, int code) {
	ivec2 wrap = ivec2(code, code >> 2) & 3;
	// Repeating leaves 0 to 1 alone, so that a texture's far edge does not wrap round.
	vec2 inside = mix(fract(at), at, lessThanEqual(abs(at - 0.5), vec2(0.501)));
	inside = mix(inside, 1.0 - abs(mod(at, 2.0) - 1.0), equal(wrap, ivec2(MIRROR)));
	return clamp(mix(inside, at, equal(wrap, ivec2(CLAMP))), 0.0, 1.0);
}

#include "maps.glsl"

vec4 texelAt(vec2 at, int among) {
	vec4 first = layerAt(shifted(at, frameShifts.xy), among, int(picture.x), picture.y, isNearest(finish.x));
	if (WITH(FLIPBOOKS, picture.w > 0.0 && picture.z != picture.y)) {
		vec4 second = layerAt(shifted(at, frameShifts.zw), among & NEXT_FRAME_SETS, int(picture.x), picture.z, false);
		return mix(first, second, picture.w);
	}
	return first;
}

float densityAt(vec2 at) { return texelAt(at, BILLBOARD_SETS).a; }

vec3 glowHere() {
	if (finish.z < 0) {
		return glow.rgb;
	}
	return glow.rgb * layerAt(wrapped(glowUV, finish.y), GLOW_SETS, finish.z, float(finish.w), isNearest(finish.y)).rgb;
}

// cloud is brighter on the side of the light, and where the density falls towards it.
vec3 cloud(vec2 at, float density) {
	vec3 bulge = normalize(vec3(edge.xy, sqrt(max(1.0 - dot(edge.xy, edge.xy), 0.0)) + 0.1));
	float slope = density - densityAt(at + vec2(0.07, -0.07) * normal.xy);
	float reached = clamp(0.42 + 0.5 * dot(bulge, normal) + 0.9 * slope, 0.0, 1.0);
	return ambient + light * reached * reached * (3.0 - 2.0 * reached);
}

// lampsOnCloud shades it as cloud does. steps is the change of edge.xy to the next pixels, which tells how it is turned.
vec3 lampsOnCloud(vec2 at, float density, vec4 steps, float blur) {
	vec3 x = vec3(steps.xz, 0), y = vec3(steps.yw, 0), toEye = towardsEye(place), sum = vec3(0);
	Lamp lamp = lampsAt(place, blur);
	if (lamp.next == lamp.end) {
		return sum;
	}
	mat3 frame = mat3(unitOr(1e3 * x, vec3(1, 0, 0)), unitOr(1e3 * y, vec3(0, 1, 0)), toEye);
	vec3 bulge = normalize(vec3(edge.xy, sqrt(max(1.0 - dot(edge.xy, edge.xy), 0.0)) + 0.1));
	vec2 slope = density - vec2(densityAt(at + vec2(0.07, 0)), densityAt(at - vec2(0, 0.07)));
	vec3 leaning = frame * (0.5 * bulge + vec3(0.9 * slope, 0));
	while (nextLamp(lamp)) {
		sum += lamp.color * smoothstep(0.0, 1.0, 0.5 + dot(leaning, 0.75 * lamp.towards));
	}
	return sum;
}

uniform float slopeBias; // the pixels along its slope by which it is drawn nearer

// ownDepth does what the rasteriser would, if the driver cannot keep its depth precise.
float ownDepth() {
	if (CLIP_CONTROL) {
		return gl_FragCoord.z;
	}
	float depth = orthographic ? biasedDepth(place.z, depthBias)
		: nearPlane * gl_FragCoord.w / (1.0 - depthBias * depthTolerance);
	return depth + nearerSign() * slopeBias * max(abs(dFdx(depth)), abs(dFdy(depth)));
}

// shareBeforePrepass lets a soft particle sink into the prepass's surfaces as it does into a solid.
float shareBeforePrepass(float own) {
	float depth = prepassDepth();
	// The prepass's depth is the nearest in the pixel, so what lies on it is taken at its nearest too.
	float ahead = nearerSign() * (own - depth) + 0.5 * fwidth(own) * float(plane.w > 0.0);
	return SOFT && shading.z > 0.0 && depth != emptyDepth() ? smoothstep(0.0, shading.z, place.z - zOf(depth)) : step(0.0, ahead);
}

// ripples rise through a sprite, from -1 to 1.
vec2 ripples(vec2 at) {
	vec2 p = 11.0 * at + vec2(haze.y, 0.7 * haze.y + 7.0 * seconds);
	p += 0.9 * sin(1.3 * p.yx + vec2(0.0, 2.0));
	return 0.65 * sin(p.yx) + 0.35 * sin(2.3 * p + 1.0);
}

void main() {
	int kind = traits.x;
	bool billboard = BILLBOARDS && kind == BILLBOARD, ribbon = RIBBONS && kind == RIBBON;

	// This drops whole triangles, and so spoils no derivative.
	if (WITH((BLENDED || DISTORTS || SIDED) && !CULLS && !DIAGNOSTIC, traits.y == (gl_FrontFacing ? BACK : FRONT))) {
		discard;
	}

	// Derivatives are undefined after a branch, so they come first.
	vec2 pixelsPerUnit = 1.0 / max(vec2(length(vec2(dFdx(edge.x), dFdy(edge.x))),
		length(vec2(dFdx(edge.y), dFdy(edge.y)))), 1e-12);
	Band band = Band(uv, uv, 1.0);
	if (WITH(RIBBONS, ribbon)) {
		band = bandHere(edge.z);
	}
	vec4 steps = vec4(dFdx(band.straightUV), dFdy(band.straightUV));
	vec4 edgeSteps = LAMPS ? vec4(dFdx(edge.xy), dFdy(edge.xy)) : vec4(0);
#if DECALS
	Landing landing = land();
	steps = landing.steps;
#endif
	vec2 at = billboard || ribbon ? band.uv : surfaceUV;
	Pixel own = pixelHere(at, steps);
	uvRight = isSharp() ? vec2(0) : own.steps.xy;
	uvUp = isSharp() ? vec2(0) : own.steps.zw;
	vec4 glowSteps = MESHES ? vec4(dFdx(glowUV), dFdy(glowUV)) : vec4(0);
	vec3 toRight = dFdx(place) / metresPerPixel(place), toAbove = dFdy(place) / metresPerPixel(place);
#if DECALS
	toRight = landing.right / metresPerPixel(place);
	toAbove = landing.up / metresPerPixel(place);
#endif
	float depth = ownDepth();
#if WRITES_DEPTH
	gl_FragDepth = clamp(depth, 0.0, 1.0);
#endif

	if (DIAGNOSTIC) {
		result = WIREFRAME ? vec4(0.25, 0.5, 0.7, 0.75) : vec4(1, 0, 0, 0);
		return;
	}
	float before = AROUND_PREPASS ? shareBeforePrepass(depth) : 1.0;
	if (AROUND_PREPASS && before == float(behindPrepass)) {
		discard;
	}
	float coverage = band.coverage;
#if DECALS
	coverage = landing.coverage;
	own.color *= landing.fade;
	if (coverage * landing.fade <= 0.0) {
		discard;
	}
#endif
	if (billboard) {
		coverage = boxCoverage(edge.x * pixelsPerUnit.x, pixelsPerUnit.x) *
			boxCoverage(edge.y * pixelsPerUnit.y, pixelsPerUnit.y);
	} else if (ribbon) {
		at.x = wrapped(at, 0).x;
	} else {
		at = wrapped(at, finish.x);
	}
	repeating = own.repeats;
	at = own.repeats ? fract(own.uv) : at;
	if (MESHES && BLENDED && kind == MESH && link.z > 0.0) {
		coverage = boxCoverage(gl_FragCoord.x - link.x, link.z) * boxCoverage(gl_FragCoord.y - link.y, link.z);
	}

	if (WARPS_FRAMES) {
		warpFrames(at);
	}
	bool cutOut = CUT_OUTS && kind == MESH && glow.w > 0.0;
	vec4 texel = WITH(CUT_OUTS, cutOut)
		? cutOutAt(at, int(picture.x), picture.y, isNearest(finish.x), max(paint, 0.0), glow.w) : texelAt(at, LAYER_SETS);
	if (CUT_OUTS) {
		// What writes depth covers some of the pixel's samples, and what does not is blended.
		bool sampled = cutOut && (!BLENDED || IN_PREPASS);
		if (!keepsSamples(sampled ? texel.a : 1.0, haze.y)) {
			discard;
		}
		texel /= sampled ? texel.a : 1.0;
	}
	float density = texel.a;
	if (ERODES && own.erosion > 0.0) {
		texel *= min((density - own.erosion) / (shading.w * max(density, 1e-6)), 1.0) * step(own.erosion, density);
	}
	// Much of a sprite is clear, and needs neither light nor blending.
	if (WITH(BLENDED && !IN_PREPASS, texel == vec4(0))) {
		discard;
	}
	float kept = texel.a * own.color.a;
	if (MESHES && kind == MESH) {
		if (!cutOut) {
			texel *= max(paint, 0.0);
			if (texel.a < glow.w) {
				discard;
			}
			texel /= glow.w > 0.0 ? texel.a : 1.0;
		}
		// What is plainly translucent in a model itself hides nothing, and blends as a billboard does.
		bool hides = glow.w > 0.0 ? own.color.a > 0.98 && kept > 0.0 : kept > 0.98 && paint.a > 0.85;
		if (IN_PREPASS ? !hides : AROUND_PREPASS ? hides && traits.z != 0 : PROP && finish.z >= 0 && texel.a < 0.004) {
			discard;
		}
	}
	result = max(tint + addedTint, 0.0) * own.color * texel;
	float cutoff = CUTS_OFF ? setting(layer, CUTOFF) : 0.0;
	if (cutoff > 0.0) {
		// What only adds light has no alpha, so its texture's is taken.
		float alpha = tint.a > 0.0 ? result.a : texel.a;
		if (alpha < cutoff) {
			discard;
		}
		result /= alpha;
	}
	float blur = 0.5 * min(pixelsPerUnit.x, pixelsPerUnit.y) * metresPerPixel(place); // half a billboard's radius
	bool bumpy = NORMAL_MAPS && hasMap(NORMAL_MAP);
	if (WITH(SIX_WAYS, hasMap(SIX_WAY_POSITIVE))) {
		// What only adds light has no alpha, and fades by its colour.
		float shown = tint.a > 0.0 ? result.a : min(max(result.r, max(result.g, result.b)), 1.0);
		result.rgb = sixWayLit(result.rgb, shown, billboardAxes(toRight, toAbove, own.steps), at, blur);
	} else if (WITH(NORMAL_MAPS, bumpy && billboard)) {
		vec3 n = mappedNormal(billboardAxes(toRight, toAbove, own.steps), at);
		result.rgb = shadedAt(place, result, n, towardsEye(place), 1.0, 0.0);
	} else if (WITH(LIT && BILLBOARDS, billboard && shading.x > 0.0)) {
		vec3 fromLamps = LAMPS ? lampsOnCloud(at, density, edgeSteps, blur) : vec3(0);
		result.rgb *= mix(vec3(1), cloud(at, density) + fromLamps, shading.x);
	} else if (WITH(LIT, !billboard && !ribbon && shading.xy != vec2(0) && !isUnlit(finish.x))) {
		vec3 n = unitOr(seenNormal(), vec3(0, 0, 1));
		n = WITH(NORMAL_MAPS, bumpy) ? mappedNormal(textureAxes(n, toRight, toAbove, own.steps), at) : n;
		result.rgb = shadedAt(place, result, n, towardsEye(place), shading.x, shading.y);
	}
	if (WITH(MESHES && GLOW_SETS != 0, glow.rgb != vec3(0))) {
		repeating = false;
		uvRight = glowSteps.xy;
		uvUp = glowSteps.zw;
		result.rgb += max(tint.rgb, 0.0) * own.color.rgb * texel.a * glowHere();
	}
	if (WITH(SOFT, shading.z > 0.0 || DISTORTS)) {
		coverage *= shareBeforeSolid(place, shading.z, plane);
	}
	result *= coverage;
	if (AROUND_PREPASS) {
		// Laid over each other, the two shares make the whole.
		result *= behindPrepass ? (1.0 - before) / max(1.0 - before * result.a, 1e-6) : before;
	}
	if (IN_PREPASS && traits.w != 0) {
		result = vec4(0);
	}
	if (DISTORTS) {
		result = vec4(ripples(uv) * haze.x * result.a, 0, 0);
		result = ALIASED ? round(result) : result; // a shift by whole pixels mixes no colours
	}
	int blend = DARKENS ? int(setting(layer, BLEND)) : 0;
	if (SHOWS_MOTION) {
		// A filter shows by what it takes away, and hides nothing.
		vec4 seen = blend == MULTIPLY ? vec4(abs(result.a - result.rgb), 0) : result;
		result = vec4(vec3(max(moved, 0.0), 1) * min(max(max(seen.r, seen.g), max(seen.b, seen.a)), 1.0), seen.a);
		blend = 0;
	}
	if (FILTERS) {
		result = vec4(1.0 - result.a + result.rgb, 1);
	}
#if MULTIPLIES
	removed = blend == MULTIPLY ? vec4(result.a - result.rgb, 0) : result.aaaa;
	result = blend == MULTIPLY ? vec4(0) : result;
#else
	vec4 removed = result.a - result;
	result = blend == MULTIPLY && !FILTERS ? vec4(0, 0, 0, removed[channel]) : result;
#endif
	result.rgb = blend == SUBTRACT ? -result.rgb : result.rgb;
}
