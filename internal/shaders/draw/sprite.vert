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

void main() {
	vec4 center = projection * (view * vec4(position, 1.0));
	// The upper bound keeps the corners where the rasteriser is still precise.
	halfSide = clamp(0.25 * size * projection[1][1] * resolution.y / center.w, 1e-9, 1e6);

	// Half a pixel of margin holds the antialiased edge.
	offset = stripCorner(gl_VertexID) * (halfSide + 0.5);
	float c = cos(radians(roll)), s = sin(radians(roll));
	vec2 turned = mat2(c, s, -s, c) * offset;
	gl_Position = vec4(center.xy / center.w + 2.0 * turned / resolution, clamp(center.z / center.w, -1.0, 1.0), 1.0);

	tint = premultiply(color);
	if ((style & additive) != 0u) {
		tint.a = 0.0;
	}
	layer = float(style & layerMask);
	mipLevel = log2(float(textureSize(textures, 0).x) / (2.0 * halfSide));
}
