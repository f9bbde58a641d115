// The nearest translucent surface that has a depth of its own. render.depthPrepass draws it.

uniform sampler2DMS prepass;

// prepassDepth is emptyDepth where there is none.
float prepassDepth() {
	float nearest = emptyDepth();
	for (int i = 0; i < SAMPLES; i++) {
		float depth = texelFetch(prepass, ivec2(gl_FragCoord.xy), i).x;
		nearest = orthographic ? min(nearest, depth) : max(nearest, depth);
	}
	return nearest;
}
