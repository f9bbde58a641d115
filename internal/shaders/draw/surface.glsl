// Gives the scene's printed materials their data. It needs records.glsl and textures.glsl.

#include "material.glsl"

// For each material: a texel for each of its textures, one for each table, and its shared words. render.surfaces fills it.
uniform WordTable numbers;

// These are set before a material runs.
ivec3 numbersAt; // where its textures, its tables and its shared words start
ivec4 sources;   // the records that the point lies between: the first, the next along, the next across, and the fourth
vec2 shares;     // how far it is along and across

void useMaterialOf(int layer) { numbersAt = ivec3(settings(layer, FIRST_NUMBER)); }

uvec4 sharedWords(int four) { return texelOf(numbers, numbersAt.z + four); }

// A particle's carried words are in the records after its own; see look.Carried.
uvec4 carriedBy(int index, int four) { return texelOf(records, 6 + 5 * (index + four / 3) + (four % 3 == 2 ? 3 : four % 3)); }

uvec4 carriedWords(int four) { return carriedBy(sources.x, four); }

vec4 carriedNumbers(int four) {
	vec4 first = F(carriedBy(sources.x, four));
	if (RIBBONS || TUBES || GRIDS) {
		first += (F(carriedBy(sources.y, four)) - first) * shares.x;
	}
	if (GRIDS) {
		vec4 second = F(carriedBy(sources.z, four));
		first += (second + (F(carriedBy(sources.w, four)) - second) * shares.x - first) * shares.y;
	}
	return first;
}

uint gathered(int table, uint index) {
	uvec2 place = texelOf(numbers, numbersAt.y + table).xy;
	uint word = place.x + min(index, place.y - 1u);
	return texelOf(numbers, int(word / 4u))[word % 4u];
}

// stepsOf gives a UV's change to the next pixel on the right and above.
vec4 stepsOf(vec2 uv);

// unwound takes whole turns out of such steps. Polar coordinates jump by as many as they are tiled, which is no distance in a
// texture that repeats. A longer jump must be closer to whole, so that a texture seen from afar is not taken for one.
vec4 unwound(vec4 steps) {
	vec4 whole = round(steps);
	return steps - whole * step(abs((steps - whole) * whole), vec4(0.25));
}

vec4 sampledIn(int set, int which, vec2 uv) {
	ivec4 sheet = ivec4(texelOf(numbers, numbersAt.x + which)); // its set and layer, its wrap, and whether it is sharp
	vec4 steps = stepsOf(uv);
	repeating = sheet.z == 0;
	steps = sheet.w != 0 ? vec4(0) : repeating ? unwound(steps) : steps;
	uvRight = steps.xy;
	uvUp = steps.zw;
	uv = repeating ? fract(uv) : sheet.z == MIRROR ? 1.0 - abs(mod(uv, 2.0) - 1.0) : clamp(uv, 0.0, 1.0);
	return layerAt(uv, 1 << set, set, float(sheet.y), sheet.w != 0);
}

// render.surfaces puts a constant list of its textures' sets before each material's code. Otherwise each reading would hold the
// code for all sets, and a few dozen would take minutes to compile.
#define sampled(which, uv) sampledIn(sets[which], which, uv)

// surfaceAt takes a point and a normal in the view's space, and a premultiplied colour.
Surface surfaceAt(int layer, vec3 point, vec3 normal, vec2 uv, vec4 color, float gap) {
	vec3 position = (point - view[3].xyz) * mat3(view);
	Record r = recordAt(sources.x);
	vec3 local = (position - r.position) / max(r.size, 1e-20);
	if (DECALS != 0 || MESHES && int(setting(layer, KIND)) == MESH) {
		local = turned(uintBitsToFloat(r.shape) * vec4(-1, -1, -1, 1), local);
	}
	return Surface(uv, position, normal * mat3(view), towardsEye(point) * mat3(view), local,
		vec4(color.rgb / max(color.a, 1e-7), color.a), gap);
}

Shade plainShade(vec2 uv, float erosion) { return Shade(vec4(1), erosion, uv, vec3(0), vec3(0, 1, 0)); }

#include PRINTED
