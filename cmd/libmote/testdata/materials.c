// Materials, lights and decals.

#include "check.h"

static mote_material batches_name_materials(mote_world w, mote_effect effect) {
	mote_material listed[2];
	WORKS(mote_materials(w, effect, listed, 2) == 2);

	mote_draw_counts counts;
	mote_batch batches[2];
	WORKS(mote_draw(w, &front, NULL, &counts) && counts.words == 0 && mote_tags(w, NULL, 0) == 0);
	WORKS(mote_batches(w, batches, 1) > 0 && batches[0].material == 0);
	WORKS(mote_draw(w, &front, &(mote_draw_options){.shaders = true}, &counts) && mote_batches(w, batches, 2) == 2);
	CHECK(batches[0].blend == MOTE_BLEND_MULTIPLY && batches[0].material == listed[1] && batches[1].material == listed[0]);

	static uint32_t words[MOTE_WORDS_IN_ROW];
	mote_tag tag;
	WORKS(mote_words(w, words, MOTE_WORDS_IN_ROW) == MOTE_WORDS_IN_ROW && counts.words == MOTE_WORDS_IN_ROW && words[2] != 0);
	WORKS(mote_tags(w, &tag, 1) == counts.vertices && tag.tag[0] > 0);
	FAILS(mote_draw(w, &front, &(mote_draw_options){.shaders = true, .gamma_blending = true}, &counts), "linear light");
	return listed[0];
}

static void a_material_has_all_that_it_reads(mote_world w, mote_material material) {
	WORKS(!strcmp(mote_material_node(w, material), "band"));
	const size_t size = mote_material_glsl(w, material, NULL, 0);
	char *glsl = calloc(size, 1), start[10];
	CHECK(glsl);
	WORKS(mote_material_glsl(w, material, glsl, size) == size && strlen(glsl) == size - 1 && strstr(glsl, "vec4 moteShade("));
	WORKS(mote_material_glsl(w, material, start, sizeof start) == size && !strcmp(start, "precision"));
	free(glsl);

	mote_texture_info texture;
	WORKS(mote_material_textures(w, material, &texture, 1) == 1 && texture.wrap_u == MOTE_WRAP_MIRROR);
	WORKS(mote_pixels(w, texture.texture, MOTE_PIXELS_LINEAR16, NULL, 0) == 8 * (size_t)texture.width * (size_t)texture.height);
	WORKS(mote_material_numbers(w, material, NULL, 0) == MOTE_WORDS_IN_ROW);
}

static void lights_and_decals_are_listed(mote_world w) {
	mote_draw_counts counts;
	WORKS(mote_draw(w, &front, &(mote_draw_options){.shaders = true, .host_decals = true}, &counts));
	CHECK(counts.batches == 1 && counts.lamps == 1 && counts.decals == 1);
	mote_lamp lamp;
	WORKS(mote_lamps(w, &lamp, 1) == 1 && lies_at(lamp.position, 1, 0, 0) && lamp.radius == 4 && lies_at(lamp.color, 2, 1, 0));
	mote_decal decal;
	WORKS(mote_decals(w, &decal, 1) == 1 && lies_at(decal.center, 1, 0, 0) && decal.blend == MOTE_BLEND_MULTIPLY);
	CHECK(lies_at(decal.right, 1, 0, 0) && lies_at(decal.up, 0, 0.5, 0) && lies_at(decal.down, 0, 0, 1) && decal.size[0] > 0);
}

int main(void) {
	const mote_world w = mote_world_new(1);
	const mote_effect effect = load(w, "rune.moteplay");
	WORKS(mote_play(w, effect, NULL, 1));
	run(w, 2);
	const mote_material material = batches_name_materials(w, effect);
	a_material_has_all_that_it_reads(w, material);
	lights_and_decals_are_listed(w);
	WORKS(mote_unload(w, effect));
	FAILS(mote_material_node(w, material), "the material is not");
	FAILS(mote_material_glsl(w, material, NULL, 0), "the material is not");
	mote_world_free(w);
	return 0;
}
