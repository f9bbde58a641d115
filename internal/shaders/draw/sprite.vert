// A billboard, laid out in pixels about its projected centre.

layout(location = 0) in vec3 position;
layout(location = 1) in float size;
layout(location = 2) in vec4 color;
layout(location = 3) in float roll;
layout(location = 4) in uint style;

uniform sampler2DArray textures;

out vec2 offset; // from the centre, in pixels along the sprite's own axes
flat out vec4 tint;
flat out float halfSide;
flat out float layer;
flat out float mipLevel;

const uint layerMask = 0xFFFFu; // look.Texture
const uint additive = 0x10000u; // look.Additive

// withinTurn is the exact remainder of a large angle, for which a GPU's sine is poor.
float withinTurn(float angle) {
	float magnitude = abs(angle);
	if (magnitude <= 3600.0) {
		return angle;
	}
	// Halving is exact, and so is doubling the remainder back. Doublings modulo 360 repeat every 12, after the third.
	int halvings = max(int(floatBitsToUint(magnitude) >> 23) - 150, 0);
	magnitude = uintBitsToFloat(floatBitsToUint(magnitude) - (uint(halvings) << 23));
	int doublings = halvings < 3 ? halvings : 3 + (halvings - 3) % 12;
	uint whole = ((uint(magnitude) % 360u) << doublings) % 360u;
	return sign(angle) * (float(whole) + fract(magnitude));
}

void main() {
	vec4 center = projection * (view * vec4(position, 1.0));
	// The upper bound keeps the corners where the rasteriser is still precise.
	halfSide = clamp(0.25 * size * projection[1][1] * resolution.y / center.w, 1e-9, 1e6);

	// Half a pixel of margin holds the antialiased edge.
	offset = stripCorner(gl_VertexID) * (halfSide + 0.5);
	float angle = radians(withinTurn(roll));
	float c = cos(angle), s = sin(angle);
	vec2 turned = mat2(c, s, -s, c) * offset;
	gl_Position = vec4(center.xy / center.w + 2.0 * turned / resolution, clamp(center.z / center.w, -1.0, 1.0), 1.0);

	tint = premultiply(color);
	if ((style & additive) != 0u) {
		tint.a = 0.0;
	}
	layer = float(style & layerMask);
	mipLevel = log2(float(textureSize(textures, 0).x) / (2.0 * halfSide));
}
