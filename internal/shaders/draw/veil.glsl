// The nearest translucent surface that has a depth of its own. render.veil draws it.

uniform sampler2DMS veil;

// veilDepth is 1 where there is none.
float veilDepth() {
	float nearest = 1.0;
	for (int i = 0; i < SAMPLES; i++) {
		nearest = min(nearest, texelFetch(veil, ivec2(gl_FragCoord.xy), i).x);
	}
	return nearest;
}
