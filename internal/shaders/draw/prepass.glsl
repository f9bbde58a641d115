// The nearest translucent surface that has a depth of its own. render.depthPrepass draws it.

uniform SampledDepth prepass;

// prepassDepth is emptyDepth where there is none.
float prepassDepth() {
	float nearest = emptyDepth();
	for (int i = 0; i < DEPTH_SAMPLES; i++) {
		float depth = texelFetch(prepass, ivec2(gl_FragCoord.xy), i).x;
		nearest = orthographic ? min(nearest, depth) : max(nearest, depth);
	}
#if DEPTH_SAMPLES == 1
	// An outline can cover some of a pixel and miss its middle. It then covers the middle of one nearby.
	if (nearest == emptyDepth()) {
		for (int i = 0; i < 9; i++) {
			ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(resolution) - 1);
			float depth = texelFetch(prepass, pixel, 0).x;
			nearest = orthographic ? min(nearest, depth) : max(nearest, depth);
		}
	}
#endif
	return nearest;
}
