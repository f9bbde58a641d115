// The nearest translucent surface that has a depth of its own. render.veil draws it.

uniform sampler2DMS veil;

// veilDepth is emptyDepth where there is none.
float veilDepth() {
	float nearest = emptyDepth();
	for (int i = 0; i < SAMPLES; i++) {
		float depth = texelFetch(veil, ivec2(gl_FragCoord.xy), i).x;
		nearest = orthographic ? min(nearest, depth) : max(nearest, depth);
	}
	return nearest;
}
