uniform sampler2DArray textures; // premultiplied

in vec2 offset;
flat in vec4 tint;
flat in float halfSide;
flat in float layer;
flat in float mipLevel;

out vec4 result;

void main() {
	vec2 uv = 0.5 + offset / (2.0 * halfSide);
	float coverage = boxCoverage(offset.x, halfSide) * boxCoverage(offset.y, halfSide);
	result = tint * textureLod(textures, vec3(uv, layer), mipLevel) * coverage;
}
