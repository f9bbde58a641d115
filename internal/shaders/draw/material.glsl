// What a printed material is written against. shaders.MaterialBody prints one.

// Surface is the point that is being drawn. Its vectors are in the world.
struct Surface {
	vec2 uv;
	vec3 position;
	vec3 normal; // on the side that is seen
	vec3 view;   // towards the camera
	vec3 local;  // in the particle's own frame, in units of its size
	vec4 color;  // the vertex's, straight
	float gap;   // to the solid behind
};

// Shade holds a material's results. What it does not give stays as it was.
struct Shade {
	vec4 color; // a factor for the particle's, premultiplied
	float erosion;
	vec2 uv;
	vec3 point, normal; // of a vertex
};

// Whoever draws the material defines these. Words come four at a time.
uvec4 sharedWords(int four);
uvec4 carriedWords(int four);
vec4 carriedNumbers(int four); // the same, but blended between the particles that a surface joins
uint gathered(int table, uint index);
vec4 sampled(int which, vec2 uv);

#define F uintBitsToFloat
#define U floatBitsToUint

// finite goes by the bits, since a driver may take it for granted that no number is NaN.
float finite(float x) { return (U(x) & 0x7f800000u) == 0x7f800000u ? 0.0 : x; }

float quotient(float a, float b) { return a / b; }

float root(float x) { return sqrt(x); }

uint lesser(uint a, uint b) { return F(a) < F(b) ? a : b; }

uint greater(uint a, uint b) { return F(b) < F(a) ? a : b; }

uint shiftedLeft(uint a, uint places) { return places < 32u ? a << (places & 31u) : 0u; }

uint shiftedRight(uint a, uint places) { return places < 32u ? a >> (places & 31u) : 0u; }

uint truncated(uint bits) { return (bits & 0x7fffffffu) < 0x4f000000u ? uint(int(F(bits))) : 0x80000000u; }
