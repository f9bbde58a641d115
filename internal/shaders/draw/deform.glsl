// The stages of a material that run for each vertex.

#if DEFORMS
#include "textures.glsl"
#include "surface.glsl"

vec4 stepsOf(vec2 uv) { return vec4(0); }
#endif

// shaped replaces a model's vertex by what its material makes of the UV.
void shaped(int layer, inout vec3 point, inout vec3 normal, inout vec2 uv) {
#if DEFORMS
	int which = int(setting(layer, FIRST_STAGE));
	if (which > 0) {
		useMaterialOf(layer);
		sources = ivec4(between.x);
		shares = vec2(0);
		Shade o = plainShade(uv, 0.0);
		shape(which, Surface(uv, point, normal, normal, point, vec4(1), 0.0), o);
		point = o.point;
		normal = o.normal;
		uv = o.uv;
	}
#endif
}

// displaced moves a point of the view by its material's offset. The point lies so far between the records of `between`.
vec3 displaced(int layer, vec3 point, vec3 normal, vec2 uv, vec2 share) {
#if DEFORMS
	int which = int(setting(layer, FIRST_STAGE + 1));
	if (which > 0) {
		useMaterialOf(layer);
		sources = between;
		shares = share;
		Shade o = plainShade(uv, 0.0);
		displace(which, surfaceAt(layer, point, normal, uv, paint, 1e6), o);
		point += mat3(view) * clamp(o.point, -1e9, 1e9);
	}
#endif
	return point;
}
