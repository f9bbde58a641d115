// The stage of a material that runs for each pixel.

#if SHADES
#include "surface.glsl"

#if DECALS
vec4 stepsOf(vec2 uv) { return vec4(dFdx(uv), dFdy(uv)) * trueShareOfStep.xxyy; }
#else
vec4 stepsOf(vec2 uv) { return vec4(dFdx(uv), dFdy(uv)); }
#endif
#endif

struct Pixel {
	vec4 color; // a factor for the record's
	float erosion;
	vec2 uv;
	vec4 steps;   // of the UV, to the next pixel on the right and above
	bool repeats; // the material gave the UV
};

// pixelHere must come before any discard of single pixels.
// All the pixels of a triangle run one material, so it can take derivatives.
Pixel pixelHere(vec2 at, vec4 steps) {
	Pixel own = Pixel(vec4(1), erosion + addedErosion, at, steps, false);
#if SHADES
	int which = int(setting(layer, FIRST_STAGE + 2)), kind = traits.x;
	vec3 toEye = towardsEye(place), n = unitOr(1e6 * cross(dFdx(place), dFdy(place)), toEye);
	if (kind != BILLBOARD && kind != RIBBON) {
		n = unitOr(seenNormal(), n);
	}
	if (RIBBONS && kind == RIBBON && hasAxis()) {
		n = unitOr(faceforward(normal, -toEye, normal), n);
	}
	if (which > 0) {
		useMaterialOf(layer);
		sources = between;
		shares = RIBBONS && kind == RIBBON ? vec2(shareOfLink, 0) : clamp(sharesBetween, 0.0, 1.0);
		float gap = SOFT ? clamp(place.z - solidZ(ivec2(gl_FragCoord.xy)), 0.0, 1e6) : 1e6;
		// A billboard reaches a little beyond its edge, where a texture that repeats must not start again.
		at = kind == BILLBOARD ? clamp(at, 0.0, 0.99999) : at;
		Shade o = plainShade(at, own.erosion);
		shade(which, surfaceAt(layer, place, n, at, max(paint, 0.0), gap), o);
		own = Pixel(max(o.color, 0.0), o.erosion, o.uv, steps, setting(layer, OWN_UV) != 0.0);
		vec4 given = stepsOf(o.uv);
		own.steps = own.repeats ? unwound(given) : steps;
	}
#endif
	return own;
}
