// Copies translucent metaballs: in pass 0 whole, in 1 where they are behind the prepass's depth, and in 2 where they are at it.

#include "depth.glsl"
#include "prepass.glsl"

uniform sampler2D liquidColor, liquidDepth;

out vec4 result;

void main() {
	float depth = texelFetch(liquidDepth, ivec2(gl_FragCoord.xy), 0).x;
	float z = zOf(depth);
	if (depth == emptyDepth() || (PASS > 0 && (z + toleranceAt(z) < zOf(prepassDepth())) != (PASS == 1))) {
		discard;
	}
	result = texelFetch(liquidColor, ivec2(gl_FragCoord.xy), 0);
	gl_FragDepth = depth;
}
