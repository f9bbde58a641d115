// Each mistake fails its own call, says why, and changes nothing.

#include "check.h"

#define UP VECTOR(0, 1, 0)
#define NOT_A_VECTOR VECTOR(0, NAN, 0)

static void use_bad_instance(mote_world w, mote_instance bad, const char *why) {
	mote_status status;
	mote_box box;
	CHECK(!mote_alive(w, bad));
	FAILS(mote_move(w, bad, NULL, false), why);
	FAILS(mote_set(w, bad, "power", UP, 1), why);
	FAILS(mote_trigger(w, bad, "muzzle", UP, UP), why);
	FAILS(mote_stop(w, bad), why);
	FAILS(mote_kill(w, bad), why);
	FAILS(mote_pause(w, bad, true), why);
	FAILS(mote_hide(w, bad, true), why);
	FAILS(mote_loop(w, bad, true), why);
	FAILS(mote_set_speed(w, bad, 1), why);
	FAILS(mote_set_tint(w, bad, VECTOR(1, 1, 1, 1)), why);
	FAILS(mote_seek(w, bad, 1), why);
	FAILS(mote_ignore(w, bad, 1), why);
	FAILS(mote_get_status(w, bad, &status), why);
	FAILS(mote_get_bounds(w, bad, &box), why);
	FAILS(mote_particles(w, bad, "main", NULL, 0), why);
}

static void use_bad_effect(mote_world w, mote_effect bad, const char *why) {
	mote_timing timing;
	FAILS(mote_play(w, bad, NULL, 1), why);
	FAILS(mote_unload(w, bad), why);
	FAILS(mote_reload(w, bad, "", 1), why);
	FAILS(mote_get_timing(w, bad, &timing), why);
	FAILS(mote_parameters(w, bad, NULL, 0), why);
	FAILS(mote_system_names(w, bad, NULL, 0), why);
	FAILS(mote_trigger_names(w, bad, NULL, 0), why);
	FAILS(mote_event_names(w, bad, NULL, 0), why);
	FAILS(mote_textures(w, bad, NULL, 0), why);
}

static void use_bad_collider(mote_world w, mote_collider bad, const char *why) {
	CHECK(!mote_collider_alive(w, bad));
	FAILS(mote_move_collider(w, bad, NULL, false), why);
	FAILS(mote_set_collider_layers(w, bad, 1), why);
	FAILS(mote_remove_collider(w, bad), why);
}

static void use_bad_handles(mote_world w, mote_world other, mote_effect foreign_effect, mote_instance foreign_instance) {
	const mote_effect unloaded = load(w, "jet.moteplay");
	const mote_instance ended = mote_play(w, unloaded, NULL, 1);
	const mote_collider removed = mote_add_sphere(w, NULL, 1), foreign_collider = mote_add_sphere(other, NULL, 1);
	WORKS(mote_unload(w, unloaded) && mote_remove_collider(w, removed));
	const uint64_t bad[] = {0, UINT64_MAX, w, unloaded, ended, removed, foreign_effect, foreign_instance, foreign_collider};
	for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
		use_bad_instance(w, bad[i], "the instance has ended");
		use_bad_effect(w, bad[i], "the effect is not loaded");
		use_bad_collider(w, bad[i], "the collider has been removed");
		FAILS(mote_pixels(w, bad[i], MOTE_PIXELS_SRGB8, NULL, 0), "the texture is not");
	}
	CHECK(mote_error(other)[0] == '\0');
}

static void use_no_world(mote_world w) {
	const char *why = "no such world";
	mote_draw_counts counts;
	use_bad_instance(w, 1, why);
	use_bad_effect(w, 1, why);
	use_bad_collider(w, 1, why);
	FAILS(mote_update(w, 0.1), why);
	FAILS(mote_load(w, "", 1), why);
	FAILS(mote_events(w, NULL, 0), why);
	FAILS(mote_draw(w, &front, NULL, &counts), why);
	mote_world_free(w);
}

static void pass_null_pointers(mote_world w, mote_effect effect, mote_instance jet) {
	mote_draw_counts counts;
	FAILS(mote_load(w, NULL, 9), "bytes is a null pointer");
	FAILS(mote_reload(w, effect, NULL, 9), "bytes is a null");
	FAILS(mote_set_observer(w, NULL), "position is a null");
	FAILS(mote_get_budget(w, NULL), "out is a null");
	FAILS(mote_set_budget(w, NULL), "budget is a null");
	FAILS(mote_parameters(w, effect, NULL, 1), "out is a null");
	FAILS(mote_set(w, jet, NULL, UP, 1), "parameter is a null");
	FAILS(mote_set(w, jet, "power", NULL, 1), "values is a null");
	FAILS(mote_trigger(w, jet, NULL, UP, UP), "emitter is a null");
	FAILS(mote_trigger(w, jet, "muzzle", NULL, UP), "position is a null");
	FAILS(mote_trigger(w, jet, "muzzle", UP, NULL), "direction is a null");
	FAILS(mote_set_tint(w, jet, NULL), "tint is a null");
	FAILS(mote_particles(w, jet, NULL, NULL, 0), "system is a null");
	FAILS(mote_particles(w, jet, "main", NULL, 1), "out is a null");
	FAILS(mote_events(w, NULL, 1), "out is a null");
	FAILS(mote_add_plane(w, NULL, NULL), "normal is a null");
	FAILS(mote_add_box(w, NULL, NULL), "size is a null");
	FAILS(mote_add_mesh(w, NULL, NULL, 3, (const uint32_t[]){0, 1, 2}, 3), "positions is a null");
	FAILS(mote_add_mesh(w, NULL, UP, 1, NULL, 3), "indices is a null");
	FAILS(mote_draw(w, NULL, NULL, &counts), "camera is a null");
	FAILS(mote_draw(w, &front, NULL, NULL), "out is a null");
	FAILS(mote_draw_only(w, &front, NULL, NULL, 1, &counts), "instances is a null");
	FAILS(mote_vertices(w, NULL, 1), "out is a null");
}

static void pass_bad_numbers(mote_world w, mote_effect effect, mote_instance jet) {
	FAILS(mote_update(w, NAN), "NaN");
	FAILS(mote_update(w, -1), "from 0 up");
	FAILS(mote_set_observer(w, NOT_A_VECTOR), "NaN");
	FAILS(mote_set_budget(w, &(mote_budget){.quality = NAN}), "NaN");
	FAILS(mote_play(w, effect, AT(NAN, 0, 0), 1), "NaN");
	FAILS(mote_move(w, jet, AT(INFINITY, 0, 0), true), "Inf");
	FAILS(mote_move(w, jet, (const float[16]){0}, false), "last row");
	FAILS(mote_set(w, jet, "power", VECTOR(NAN), 1), "NaN");
	FAILS(mote_set(w, jet, "power", UP, 0), "not 0");
	FAILS(mote_set(w, jet, "power", UP, -1), "length of -1");
	FAILS(mote_set_speed(w, jet, NAN), "NaN");
	FAILS(mote_set_tint(w, jet, VECTOR(1, 1, 1, NAN)), "NaN");
	FAILS(mote_seek(w, jet, NAN), "NaN");
	FAILS(mote_add_plane(w, NULL, NOT_A_VECTOR), "NaN");
	FAILS(mote_add_sphere(w, NULL, NAN), "NaN");
	FAILS(mote_add_box(w, NULL, NOT_A_VECTOR), "NaN");
	FAILS(mote_add_mesh(w, NULL, UP, 1, (const uint32_t[]){0, 1, 2}, 3), "only 1 positions");
	FAILS(mote_event_cause(w, 0), "no event 0");

	mote_draw_counts counts;
	mote_camera lost = front;
	lost.position[0] = NAN;
	const size_t drawn = mote_draw(w, &front, NULL, &counts) ? counts.vertices : 0;
	FAILS(mote_draw(w, &lost, NULL, &counts), "NaN");
	FAILS(mote_draw(w, &front, &(mote_draw_options){.light = &(mote_light){.color = {NAN}}}, &counts), "NaN");
	WORKS(drawn > 0 && counts.vertices == drawn && mote_vertices(w, NULL, 0) == drawn);
}

static void pass_bad_names(mote_world w, mote_instance jet) {
	FAILS(mote_set(w, jet, "pwer", UP, 1), "no parameter \"pwer\"; it has most, observer, power");
	FAILS(mote_set(w, jet, "most", UP, 1), "main.limit");
	FAILS(mote_trigger(w, jet, "\xff", UP, UP), "no pushed emitter");
	char endless[9000] = "";
	memset(endless, 'a', sizeof endless - 1);
	FAILS(mote_particles(w, jet, endless, NULL, 0), "no system \"aaa");
}

static void pass_bad_files(mote_world w, mote_effect effect) {
	file *good = read_file("jet.moteplay");
	// The library is not to trust a size of -1.
	volatile size_t too_large = SIZE_MAX;
	FAILS(mote_load(w, good->bytes, too_large), "cannot have a length");
	for (size_t i = 0; i < good->size; i += 1 + good->size / 50) {
		CHECK(!mote_load(w, good->bytes, i) && mote_error(w)[0] != '\0');
		good->bytes[i] ^= 0x55;
		CHECK(!mote_reload(w, effect, good->bytes, good->size) && mote_error(w)[0] != '\0');
		good->bytes[i] ^= 0x55;
	}
	free(good);
}

int main(void) {
	use_no_world(0);
	CHECK(!mote_world_new(-1) && strstr(mote_error(0), "threads"));
	CHECK(!mote_world_new_with(NULL) && strstr(mote_error(0), "null"));
	CHECK(!mote_world_new_with(&(mote_settings){.units_per_meter = NAN}) && strstr(mote_error(0), "NaN"));
	CHECK(!mote_world_new_with(&(mote_settings){.most_events = -1}) && strstr(mote_error(0), "events"));

	const mote_world w = mote_world_new(1), spared = mote_world_new(1);
	const mote_effect effect = load(w, "jet.moteplay"), twin_effect = load(spared, "jet.moteplay");
	const mote_instance jet = mote_play(w, effect, NULL, 1), twin = mote_play(spared, twin_effect, NULL, 1);
	run(w, 10);
	use_bad_handles(w, spared, twin_effect, twin);
	pass_null_pointers(w, effect, jet);
	pass_bad_numbers(w, effect, jet);
	pass_bad_names(w, jet);
	pass_bad_files(w, effect);
	run(w, 10);
	run(spared, 20);
	mote_particle got[21], want[21];
	WORKS(mote_particles(w, jet, "main", got, 21) == 21 && mote_particles(spared, twin, "main", want, 21) == 21);
	CHECK(!memcmp(got, want, sizeof got));

	mote_world_free(w);
	use_no_world(w);
	use_no_world(twin);
	CHECK(mote_alive(spared, twin));
	mote_world_free(spared);
	return 0;
}
