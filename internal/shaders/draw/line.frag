in float offset;
in float depth;
flat in float halfWidth;
flat in vec4 tint;

out vec4 result;

void main() {
	gl_FragDepth = clamp(depth, 0.0, 1.0);
	result = tint * boxCoverage(offset, halfWidth);
}
