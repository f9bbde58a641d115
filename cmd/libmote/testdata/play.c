// Worlds, effects, instances, events and colliders, used as they are meant to be.

#include "check.h"

static mote_status status_of(mote_world w, mote_instance instance) {
	mote_status status;
	WORKS(mote_get_status(w, instance, &status));
	return status;
}

static void effects_describe_themselves(mote_world w) {
	const mote_effect jet = load(w, "jet.moteplay"), gun = load(w, "gun.moteplay");
	mote_timing timing;
	WORKS(mote_get_timing(w, jet, &timing) && timing.duration == 3 && timing.steps_per_second == 60);

	mote_parameter p[3] = {{0}};
	WORKS(mote_parameters(w, jet, NULL, 0) == 3);
	WORKS(mote_parameters(w, jet, p, 1) == 3 && p[1].name == NULL);
	WORKS(mote_parameters(w, jet, p, 3) == 3);
	CHECK(!strcmp(p[0].name, "most") && !strcmp(p[0].structure, "main.limit") && isinf(p[0].high));
	CHECK(!strcmp(p[1].name, "observer") && p[1].width == 3);
	CHECK(p[2].width == 1 && p[2].value[0] == 1 && p[2].low == 0 && p[2].high == 5 && !p[2].structure);

	const char *name;
	WORKS(mote_system_names(w, gun, &name, 1) == 1 && !strcmp(name, "shots"));
	WORKS(mote_trigger_names(w, gun, &name, 1) == 1 && !strcmp(name, "muzzle"));
	WORKS(mote_event_names(w, gun, &name, 1) == 1);
	WORKS(mote_unload(w, gun) && mote_unload(w, jet));
	CHECK(!strcmp(name, "thud") && !strcmp(p[2].name, "power"));
}

static void an_instance_plays_and_ends(mote_world w) {
	const mote_effect jet = load(w, "jet.moteplay");
	const mote_instance plain = mote_play(w, jet, AT(3, 0, 0), MOTE_FILE_SEED), strong = mote_play(w, jet, NULL, MOTE_ANY_SEED);
	WORKS(mote_set(w, strong, "power", VECTOR(2), 1));
	run(w, 30);
	const mote_particle first = oldest(w, plain, "main");
	CHECK(about(first.age, 0.5) && first.lifetime == 1 && lies_at(first.position, 3, 1, 0) && lies_at(first.velocity, 0, 2, 0));
	WORKS(mote_particles(w, plain, "main", NULL, 0) == 31 && status_of(w, strong).particles == 61);
	mote_box box;
	WORKS(mote_get_bounds(w, plain, &box) && box.low[0] > 2 && box.low[0] < 3 && box.high[1] > 1 && box.high[1] < 2);
	mote_statistics counts;
	WORKS(mote_get_statistics(w, &counts) && counts.effects == 1 && counts.instances == 2 && counts.particles == 92);

	WORKS(mote_stop(w, plain) && mote_kill(w, strong));
	CHECK(mote_alive(w, plain) && !mote_alive(w, strong));
	run(w, 65);
	CHECK(!mote_alive(w, plain));
}

static int count_between(mote_world w, mote_instance instance, float left, float right) {
	mote_particle all[64];
	int count = 0;
	for (size_t i = mote_particles(w, instance, "main", all, 64); i-- > 0;) {
		count += all[i].position[0] > left && all[i].position[0] < right;
	}
	return count;
}

static void only_a_glide_leaves_a_trail(mote_world w) {
	const mote_effect jet = load(w, "jet.moteplay");
	const mote_instance glides = mote_play(w, jet, NULL, 1), jumps = mote_play(w, jet, NULL, 1);
	run(w, 1);
	WORKS(mote_move(w, glides, AT(12, 0, 0), false) && mote_move(w, jumps, AT(12, 0, 0), true) && mote_update(w, 0.2));
	CHECK(count_between(w, glides, 0.5, 11.5) == 11);
	CHECK(count_between(w, jumps, 0.5, 11.5) == 0 && count_between(w, jumps, 11.5, 12.5) == 12);
}

static void time_is_the_games_to_steer(mote_world w) {
	const mote_effect jet = load(w, "jet.moteplay");
	const mote_instance paused = mote_play(w, jet, NULL, 1), fast = mote_play(w, jet, NULL, 1);
	WORKS(mote_pause(w, paused, true) && mote_set_speed(w, fast, 3) && mote_loop(w, fast, true));
	run(w, 10);
	CHECK(status_of(w, paused).time == 0 && about(status_of(w, fast).time, 0.5));
	WORKS(mote_seek(w, paused, 0.75) && status_of(w, paused).particles == 46);

	file *gun = read_file("gun.moteplay");
	WORKS(mote_reload(w, jet, gun->bytes, gun->size) && mote_alive(w, fast));
	FAILS(mote_particles(w, fast, "main", NULL, 0), "it has shots");
	free(gun);
}

static void a_budget_thins_and_puts_to_sleep(mote_world w) {
	mote_budget budget;
	WORKS(mote_get_budget(w, &budget) && budget.quality == 1);
	budget = (mote_budget){.quality = 0.5, .particles = 1000, .sleep_distance = 50, .sleep_unseen = 99};
	WORKS(mote_set_budget(w, &budget) && mote_set_observer(w, VECTOR(100, 0, 0)));
	memset(&budget, 0, sizeof budget);
	WORKS(mote_get_budget(w, &budget) && budget.particles == 1000 && budget.sleep_distance == 50 && budget.sleep_unseen == 99);
	const mote_effect jet = load(w, "jet.moteplay");
	const mote_instance close = mote_play(w, jet, AT(90, 0, 0), 1), distant = mote_play(w, jet, NULL, 1);
	run(w, 40);
	CHECK(status_of(w, distant).asleep && !status_of(w, close).asleep && abs((int)status_of(w, close).particles - 20) <= 1);

	budget.particles = 5;
	WORKS(mote_kill(w, distant) && mote_set_budget(w, &budget) && mote_update(w, 1.0 / 60));
	mote_event event;
	WORKS(mote_events(w, &event, 1) == 1 && event.instance == close && !strcmp(event.name, MOTE_EVENT_DROPPED));
	CHECK(strstr(mote_event_cause(w, 0), "budget"));
}

// Fires down from a height of 5, and returns the height of the hit, or -99.
static float height_of_hit(mote_world w, mote_instance gun) {
	WORKS(mote_trigger_with(w, gun, "muzzle", VECTOR(0.1f, 5, 0.1f), VECTOR(0, -1, 0), VECTOR(10), 1));
	run(w, 65);
	mote_event events[2];
	if (mote_events(w, events, 2) == 0) {
		return -99;
	}
	const mote_event *hit = &events[0];
	CHECK(hit->instance == gun && !strcmp(hit->name, "thud") && hit->value[0] > 9 && hit->time > 0 && about(hit->position[0], 0.1));
	CHECK(mote_event_cause(w, 0)[0] == '\0' && mote_event_cause(w, 1) == NULL);
	return hit->position[1];
}

static void shots_hit_the_games_colliders(mote_world w) {
	const mote_instance gun = mote_play(w, load(w, "gun.moteplay"), NULL, 1);
	WORKS(mote_trigger(w, gun, "muzzle", VECTOR(7, 8, 9), VECTOR(0, 1, 0)) && mote_update(w, 0.1));
	CHECK(lies_at(oldest(w, gun, "shots").position, 7, 8, 9));
	CHECK(height_of_hit(w, gun) == -99);

	WORKS(mote_add_plane(w, AT(0, -1, 0), VECTOR(0, 1, 0)));
	CHECK(about(height_of_hit(w, gun), -1));
	WORKS(mote_add_mesh(w, NULL, VECTOR(-1, 0, -1, -1, 0, 3, 3, 0, -1), 3, (const uint32_t[]){0, 1, 2}, 3));
	CHECK(about(height_of_hit(w, gun), 0));
	WORKS(mote_add_box(w, NULL, VECTOR(1, 2, 1)));
	CHECK(about(height_of_hit(w, gun), 1));
	const mote_collider ball = mote_add_sphere(w, AT(0.1f, 0, 0.1f), 2);
	CHECK(about(height_of_hit(w, gun), 2));
	WORKS(mote_move_collider(w, ball, AT(0.1f, 1, 0.1f), false));
	CHECK(about(height_of_hit(w, gun), 3));
	WORKS(mote_move_collider(w, ball, AT(0.1f, 2, 0.1f), true));
	CHECK(about(height_of_hit(w, gun), 4));

	WORKS(mote_set_collider_layers(w, ball, 1u << 31) && mote_ignore(w, gun, 1u << 31));
	CHECK(about(height_of_hit(w, gun), 1));
	WORKS(mote_ignore(w, gun, 0) && mote_collider_alive(w, ball) && mote_remove_collider(w, ball));
	CHECK(about(height_of_hit(w, gun), 1) && !mote_collider_alive(w, ball));
}

static void settings_are_kept(void) {
	const mote_settings settings = {
	    .threads = 1, .axes = MOTE_LEFT_HANDED_Z_UP, .units_per_meter = 100, .longest_update = 0.5, .most_particles_each = 40,
	};
	const mote_world w = mote_world_new_with(&settings);
	const mote_instance jet = mote_play(w, load(w, "jet.moteplay"), NULL, 1);
	WORKS(mote_update(w, 9));
	CHECK(lies_at(oldest(w, jet, "main").position, 0, 0, 100));
	run(w, 30);
	mote_event event;
	WORKS(mote_events(w, &event, 1) == 1 && !strcmp(event.name, MOTE_EVENT_FAILED) && !mote_alive(w, jet));
	mote_world_free(w);
}

int main(void) {
	CHECK(!strcmp(mote_version(), "v9.8.7"));
	void (*const tests[])(mote_world) = {
	    effects_describe_themselves, an_instance_plays_and_ends,       only_a_glide_leaves_a_trail,
	    time_is_the_games_to_steer,  a_budget_thins_and_puts_to_sleep, shots_hit_the_games_colliders,
	};
	for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
		const mote_world w = mote_world_new(0);
		tests[i](w);
		mote_world_free(w);
	}
	settings_are_kept();
	return 0;
}
