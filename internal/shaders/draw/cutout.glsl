// A model's texture with a cutoff. From afar a pixel holds many texels, and is covered by the share of them that are kept.

// cutOutAt gives the colour of what is kept, premultiplied by its share of the pixel.
vec4 cutOutAt(vec2 at, int set, float layer, bool nearest, vec4 color, float cutoff) {
	float level = levelHere(LAYER_SETS, set, layer);
	vec4 fine = vec4(0), coarse = vec4(0);
	if (level < 1.0) {
		fine = levelAt(at, LAYER_SETS, set, layer, nearest, 0.0) * color;
		fine = fine.a >= cutoff ? fine / fine.a : vec4(0);
	}
	// The smaller levels are made after the cut; see render.sheetUse.
	if (level > 0.0 && color.a >= cutoff) {
		coarse = levelAt(at, LAYER_SETS, set, layer, nearest, max(level, 1.0)) * color / color.a;
	}
	return mix(fine, coarse, min(level, 1.0));
}

// keepsSamples keeps a share of the pixel's samples, and reports whether there are any. The choice differs with the seed,
// so that leaves behind one another fill each other's gaps.
bool keepsSamples(float share, float seed) {
	uint hash = scramble(uint(gl_FragCoord.x) + scramble(uint(gl_FragCoord.y) + (uint(seed) << 16)));
	float noise = (float(hash & 255u) + 0.5) / 256.0;
#if defined(GL_ARB_sample_shading) && MASKS_SAMPLES
	int kept = (1 << int(min(share, 1.0) * float(SAMPLES) + noise)) - 1, turn = int(hash >> 8) % SAMPLES;
	gl_SampleMask[0] = (kept << turn) | (kept >> (SAMPLES - turn));
	return kept != 0;
#else
	return share > noise;
#endif
}
