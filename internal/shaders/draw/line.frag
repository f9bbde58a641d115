in float offset;
flat in float halfWidth;
flat in vec4 tint;

out vec4 result;

void main() {
	result = tint * boxCoverage(offset, halfWidth);
}
