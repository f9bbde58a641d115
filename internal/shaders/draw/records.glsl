// The stream of look.Record, its order, and the layers' materials. render.stream binds them.

uniform WordTable records;
uniform WordTable order;    // the pieces up to and including a record, and the record
uniform WordTable commands; // for each batch an indirect draw, whose last word is its start in the order
uniform FloatTable materials;
uniform int batch;
uniform int firstInstance; // of a batch that is drawn in parts

struct Record {
	vec3 position;
	float size;
	vec4 color;
	float frame, erosion, aspect;
	uvec4 shape;
	uvec2 id;
	int layer;
	bool solid; // by its colour, whichever batch it is drawn in
};

Record recordAt(int index) {
	int at = 1 + 5 * index;
	vec4 place = uintBitsToFloat(texelOf(records, at));
	const uint fullErosion = (1u << EROSION_BITS) - 1u;
	uint progress = texelOf(records, at + 2).w; // a look.Progress
	float frame = float(progress >> EROSION_BITS) / float(FRAME_STEPS);
	float erosion = float(progress & fullErosion) / float(fullErosion);
	uvec4 identity = texelOf(records, at + 4);
	return Record(place.xyz, place.w, uintBitsToFloat(texelOf(records, at + 1)), frame, erosion,
		uintBitsToFloat(identity.w), texelOf(records, at + 3), identity.xy, int(identity.z & 0xFFFFu), identity.z > 0xFFFFu);
}

vec3 positionAt(int index) { return uintBitsToFloat(texelOf(records, 1 + 5 * index).xyz); }

int startOf(int which) { return int(texelOf(commands, which).w); }

float setting(int layer, int which) { return texelOf(materials, layer * MATERIAL_TEXELS + which / 4)[which % 4]; }

vec3 settings(int layer, int first) { return vec3(setting(layer, first), setting(layer, first + 1), setting(layer, first + 2)); }

vec3 inView(vec3 position) { return (view * vec4(position, 1.0)).xyz; }
