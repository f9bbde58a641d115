// Copies translucent metaballs: in pass 0 whole, in 1 where they are behind the veil, and in 2 where they are the veil.

#include "veil.glsl"

uniform sampler2D liquidColor, liquidDepth;

out vec4 result;

void main() {
	const float rounding = 3e-7;
	float depth = texelFetch(liquidDepth, ivec2(gl_FragCoord.xy), 0).x;
	if (depth >= 1.0 || (PASS > 0 && (depth > veilDepth() + rounding) != (PASS == 1))) {
		discard;
	}
	result = texelFetch(liquidColor, ivec2(gl_FragCoord.xy), 0);
	gl_FragDepth = depth;
}
