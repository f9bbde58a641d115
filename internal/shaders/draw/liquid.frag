// Copies translucent metaballs: in pass 0 whole, in 1 where they are behind the veil, and in 2 where they are the veil.

#include "depth.glsl"
#include "veil.glsl"

uniform sampler2D liquidColor, liquidDepth;

out vec4 result;

void main() {
	float depth = texelFetch(liquidDepth, ivec2(gl_FragCoord.xy), 0).x;
	float z = zOf(depth);
	if (depth == emptyDepth() || (PASS > 0 && (z + grainAt(z) < zOf(veilDepth())) != (PASS == 1))) {
		discard;
	}
	result = texelFetch(liquidColor, ivec2(gl_FragCoord.xy), 0);
	gl_FragDepth = depth;
}
