// Triangles and textures.

#include "check.h"

enum { particles = 30, vertex_count = 4 * particles, index_count = 6 * particles };

static mote_vertex first_vertex(mote_world w, const mote_draw_options *options) {
	mote_draw_counts counts;
	mote_vertex vertex;
	WORKS(mote_draw(w, &front, options, &counts) && mote_vertices(w, &vertex, 1) == vertex_count);
	return vertex;
}

static mote_texture squares_face_the_camera(mote_world w) {
	mote_draw_counts counts;
	WORKS(mote_draw(w, &front, NULL, &counts));
	CHECK(counts.vertices == vertex_count && counts.indices == index_count && counts.batches == 1 && counts.omitted == 0);

	mote_vertex vertices[vertex_count];
	uint32_t indices[index_count];
	mote_batch batch;
	indices[5] = 777;
	WORKS(mote_indices(w, indices, 5) == index_count && indices[5] == 777);
	WORKS(mote_vertices(w, vertices, vertex_count) && mote_indices(w, indices, index_count) && mote_batches(w, &batch, 1));
	CHECK(batch.blend == MOTE_BLEND_PREMULTIPLIED && batch.lighting == 0);
	CHECK(batch.first_index == 0 && batch.index_count == index_count);
	CHECK(batch.first_vertex == 0 && batch.vertex_count == vertex_count);
	for (int i = 0; i < index_count; i += 3) {
		CHECK(indices[i] < vertex_count && indices[i + 1] < vertex_count && indices[i + 2] < vertex_count);
		const mote_vertex *v = &vertices[indices[i]];
		const float *a = v->position, *b = vertices[indices[i + 1]].position, *c = vertices[indices[i + 2]].position;
		// Twice the area, which is positive if the corners run anticlockwise.
		CHECK(about((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]), 0.25));
		CHECK(about(fabs(a[0]), 0.25) && v->normal[2] > 0 && v->uv[0] >= 0 && v->uv[1] <= 1 && v->color[3] == 1);
	}
	return batch.texture;
}

static void options_are_followed(mote_world w, mote_instance jet) {
	const mote_light dusk = {.toward = {0, 1, 0}, .ambient = {0.25, 0, 0}};
	const mote_vertex lit = first_vertex(w, &(mote_draw_options){.light = &dusk});
	CHECK(lit.color[0] > 0 && lit.color[0] < 0.5 && lit.color[1] == 0);
	CHECK(first_vertex(w, &(mote_draw_options){.light = &dusk, .gamma_blending = true}).color[0] > lit.color[0]);

	WORKS(mote_set_tint(w, jet, VECTOR(1, 0.5, 0, 1)));
	CHECK(lies_at(first_vertex(w, &(mote_draw_options){.host_lights = true}).color, 1, 0.5, 0));
	mote_batch batch;
	WORKS(mote_batches(w, &batch, 1) == 1 && batch.lighting == 1);

	mote_draw_counts counts;
	WORKS(mote_draw(w, &front, &(mote_draw_options){.most_vertices = 40}, &counts) && counts.vertices == 40 && counts.omitted == 20);
}

static size_t vertices_in(mote_world w, mote_camera camera) {
	mote_draw_counts counts;
	WORKS(mote_draw(w, &camera, NULL, &counts));
	return counts.vertices;
}

static void only_what_is_asked_for_is_drawn(mote_world w, mote_effect effect, mote_instance jet) {
	mote_camera short_sighted = front, long_sighted = front, flat = front;
	short_sighted.far_depth = 5;
	long_sighted.near_depth = 15;
	flat.fov = 0;
	flat.ortho = 10;
	CHECK(vertices_in(w, short_sighted) == 0 && vertices_in(w, long_sighted) == 0 && vertices_in(w, flat) == vertex_count);

	const mote_instance young = mote_play(w, effect, NULL, 1);
	WORKS(mote_seek(w, young, 0.1));
	mote_draw_counts counts;
	WORKS(mote_draw_only(w, &front, NULL, (const mote_instance[]){0, young}, 2, &counts) && counts.vertices == 28);
	WORKS(mote_draw_only(w, &front, NULL, NULL, 0, &counts) && counts.vertices == 0 && mote_batches(w, NULL, 0) == 0);
	WORKS(mote_hide(w, jet, true) && vertices_in(w, front) == 28);
}

static void textures_have_pixels(mote_world w, mote_effect effect, mote_texture drawn) {
	mote_texture_info listed, found;
	WORKS(mote_textures(w, effect, &listed, 1) == 1 && listed.texture == drawn && listed.wrap_u == MOTE_WRAP_CLAMP);
	WORKS(mote_get_texture(w, drawn, &found) && found.width == listed.width && found.height == listed.height && !found.nearest);

	const size_t size = 4 * (size_t)found.width * (size_t)found.height;
	uint8_t *bytes = malloc(size), *part = malloc(size);
	uint16_t *words = malloc(2 * size);
	CHECK(bytes && part && words);
	WORKS(mote_pixels(w, drawn, MOTE_PIXELS_GAMMA8, NULL, 0) == size);
	WORKS(mote_pixels(w, drawn, MOTE_PIXELS_SRGB8, bytes, size) == size);
	WORKS(mote_pixels(w, drawn, MOTE_PIXELS_LINEAR16, words, 2 * size) == 2 * size);
	int most_alpha = 0;
	for (size_t alpha = 3; alpha < size; alpha += 4) {
		CHECK(abs(bytes[alpha] - words[alpha] / 257) <= 1);
		most_alpha = bytes[alpha] > most_alpha ? bytes[alpha] : most_alpha;
	}
	CHECK(most_alpha > 200);
	memset(part, 77, size);
	WORKS(mote_pixels(w, drawn, MOTE_PIXELS_SRGB8, part, size - 1) == size);
	CHECK(!memcmp(part, bytes, size - 1) && part[size - 1] == 77);
	free(bytes);
	free(part);
	free(words);

	FAILS(mote_pixels(w, drawn, 3, NULL, 0), "no pixel format");
	FAILS(mote_pixels(w, drawn, MOTE_PIXELS_SRGB8, NULL, size), "null");
	WORKS(mote_unload(w, effect));
	FAILS(mote_get_texture(w, drawn, &found), "the texture is not");
}

int main(void) {
	const mote_world w = mote_world_new(1);
	const mote_effect effect = load(w, "jet.moteplay");
	const mote_instance jet = mote_play(w, effect, NULL, 1);
	run(w, particles - 1); // one is born at time 0
	const mote_texture texture = squares_face_the_camera(w);
	options_are_followed(w, jet);
	only_what_is_asked_for_is_drawn(w, effect, jet);
	textures_have_pixels(w, effect, texture);
	mote_world_free(w);
	return 0;
}
