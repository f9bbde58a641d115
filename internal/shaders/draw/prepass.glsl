// The nearest translucent surface that has a depth of its own. render.depthPrepass draws it.

uniform SampledDepth prepass;

// prepassDepth is emptyDepth where there is none.
float prepassDepth() {
	float nearest = emptyDepth();
	for (int i = 0; i < DEPTH_SAMPLES; i++) {
		float depth = texelFetch(prepass, ivec2(gl_FragCoord.xy), i).x;
		nearest = orthographic ? min(nearest, depth) : max(nearest, depth);
	}
	return nearest;
}
