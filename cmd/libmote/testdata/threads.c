// Worlds on different threads do not disturb each other, and calls on one world take turns.

#include "check.h"

#include <pthread.h>

typedef struct {
	int seed;
	uint32_t hash; // of all the vertices that were drawn
} game;

static void *play_a_game(void *argument) {
	game *g = argument;
	const mote_world w = mote_world_new(2);
	const mote_effect effect = load(w, "fountain.moteplay");
	char wrong_name[32];
	snprintf(wrong_name, sizeof wrong_name, "wrong%d", g->seed);
	const mote_instance instance = mote_play(w, effect, NULL, g->seed);
	for (int frame = 0; frame < 60; frame++) {
		FAILS(mote_set(w, instance, wrong_name, VECTOR(1), 1), wrong_name);
		mote_draw_counts counts;
		WORKS(mote_update(w, 1.0 / 60) && mote_draw(w, &front, NULL, &counts));
		mote_vertex *vertices = calloc(counts.vertices + 1, sizeof *vertices);
		WORKS(vertices && mote_vertices(w, vertices, counts.vertices) == counts.vertices);
		for (size_t i = 0; i < counts.vertices * sizeof *vertices; i += 4) {
			uint32_t word;
			memcpy(&word, (const char *)vertices + i, sizeof word);
			g->hash = g->hash * 31 + word;
		}
		free(vertices);
	}
	mote_world_free(w);
	return NULL;
}

static mote_world shared;
static mote_effect shared_effect;

static void *play_in_the_shared_world(void *unused) {
	for (int i = 0; i < 100; i++) {
		CHECK(mote_play(shared, shared_effect, NULL, i) && mote_update(shared, 1.0 / 60));
	}
	return unused;
}

static void *update_until_freed(void *unused) {
	while (mote_update(shared, 1.0 / 60)) {
	}
	return unused;
}

static void run_together(void *(*work)(void *), void *first, void *second) {
	pthread_t a, b;
	CHECK(!pthread_create(&a, NULL, work, first) && !pthread_create(&b, NULL, work, second));
	CHECK(!pthread_join(a, NULL) && !pthread_join(b, NULL));
}

int main(void) {
	game alone[] = {{1, 0}, {2, 0}}, together[] = {{1, 0}, {2, 0}};
	run_together(play_a_game, &together[0], &together[1]);
	play_a_game(&alone[0]);
	play_a_game(&alone[1]);
	CHECK(alone[0].hash != alone[1].hash && together[0].hash == alone[0].hash && together[1].hash == alone[1].hash);

	shared = mote_world_new(2);
	shared_effect = load(shared, "jet.moteplay");
	run_together(play_in_the_shared_world, NULL, NULL);
	mote_statistics counts;
	CHECK(mote_get_statistics(shared, &counts) && counts.instances == 200);

	pthread_t updater;
	CHECK(!pthread_create(&updater, NULL, update_until_freed, NULL));
	CHECK(mote_update(shared, 0.25));
	mote_world_free(shared);
	CHECK(!pthread_join(updater, NULL));
	return 0;
}
