// Samples the scene's textures, which are premultiplied. render.textures binds them.

uniform sampler2DArray textures[TEXTURE_SETS]; // each holds those of one size
uniform WordTable pool;                        // the rest, as render.texturePool lays them out

vec2 uvRight, uvUp; // to the next pixels
bool repeating = false; // the texture being read is filtered across its edges; an array knows that by itself

// GLSL 3.30 indexes samplers by constants alone, so a reading has code for each set that it may meet. Those are the bits of
// the constant `among`. The last set is of plain white textures, and needs none.
#define SETS_USED (LAYER_SETS | MAP_SETS | MATERIAL_SETS)
#define IS_SET(i) WITH((SETS_USED & (1 << i)) != 0, (among & (1 << i)) != 0 && (set == i || among == (1 << i)))
#if TEXTURE_SETS == 8
#define EACH_ARRAY(TRY) TRY(0) TRY(1) TRY(2) TRY(3) TRY(4) TRY(5) TRY(6) TRY(7)
#else
#define EACH_ARRAY(TRY) TRY(0) TRY(1) TRY(2) TRY(3) TRY(4) TRY(5)
#endif

vec2 sizeOf(int among, int set, float layer) {
#define TRY_SIZE(i) if (IS_SET(i)) return vec2(textureSize(textures[i], 0));
	EACH_ARRAY(TRY_SIZE)
	return IS_SET(TEXTURE_SETS) ? vec2(texelOf(pool, int(layer)).xy) : vec2(1);
}

// levelHere is the mipmap level whose texels are as large as this pixel.
float levelHere(int among, int set, float layer) {
	vec2 size = sizeOf(among, set, layer);
	return log2(max(max(length(uvRight * size), length(uvUp * size)), 1.0));
}

// filteredInPool reads one level of the frame that has this header.
vec4 filteredInPool(ivec4 header, int level, vec2 at) {
	ivec2 size = max(header.xy >> level, 1), halves = ivec2(texelOf(pool, (header.z | (header.w << 16)) + level).zw);
	vec2 point = at * vec2(size) - 0.5, share = fract(point);
	ivec2 low = ivec2(floor(point)), high = low + 1, turn = int(repeating) * size;
	low = clamp(low + turn * ivec2(lessThan(low, ivec2(0))), ivec2(0), size - 1);
	high = clamp(high - turn * ivec2(equal(high, size)), ivec2(0), size - 1);
	int start = halves.x | (halves.y << 16), top = start + low.y * size.x, bottom = start + high.y * size.x;
	vec4 above = mix(vec4(texelOf(pool, top + low.x)), vec4(texelOf(pool, top + high.x)), share.x);
	vec4 below = mix(vec4(texelOf(pool, bottom + low.x)), vec4(texelOf(pool, bottom + high.x)), share.x);
	return mix(above, below, share.y) / 65535.0;
}

// pooledAt has no loop, because a material repeats it for each texture, and Mesa takes minutes to compile a few dozen loops.
vec4 pooledAt(vec2 at, float layer, float level) {
	ivec4 header = ivec4(texelOf(pool, int(layer)));
	float last = floor(log2(float(max(header.x, header.y)) + 0.5));
	level = clamp(level, 0.0, last);
	return mix(filteredInPool(header, int(level), at), filteredInPool(header, int(ceil(level)), at), fract(level));
}

// sharpened moves a point to the middle of its texel.
vec2 sharpened(vec2 at, vec2 size) { return (min(floor(at * size), size - 1.0) + 0.5) / size; }

vec4 layerAt(vec2 at, int among, int set, float layer, bool nearest) {
	at = nearest ? sharpened(at, sizeOf(among, set, layer)) : at;
#define TRY_LAYER(i) if (IS_SET(i)) return textureGrad(textures[i], vec3(at, layer), uvRight, uvUp);
	EACH_ARRAY(TRY_LAYER)
	return IS_SET(TEXTURE_SETS) ? pooledAt(at, layer, levelHere(among, set, layer)) : vec4(1);
}

// levelAt is layerAt for a given mipmap level.
vec4 levelAt(vec2 at, int among, int set, float layer, bool nearest, float level) {
	at = nearest ? sharpened(at, sizeOf(among, set, layer)) : at;
#define TRY_LEVEL(i) if (IS_SET(i)) return textureLod(textures[i], vec3(at, layer), level);
	EACH_ARRAY(TRY_LEVEL)
	return IS_SET(TEXTURE_SETS) ? pooledAt(at, layer, level) : vec4(1);
}
