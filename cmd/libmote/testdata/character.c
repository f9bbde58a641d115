// A game's own character: bones that it places, and a mesh that it bends.

#include "check.h"

static void a_spark_follows_a_bone(mote_world w, mote_effect effect) {
	const mote_instance in = mote_play(w, effect, AT(10, 0, 0), MOTE_FILE_SEED);
	WORKS(mote_set_bone(w, in, "left_hand", AT(1, 2, 3)));
	run(w, 1);
	CHECK(lies_at(oldest(w, in, "sparks").position, 11, 2, 3));
	WORKS(mote_set_bone(w, in, "left_hand", AT(1, 2.5, 3)));
	WORKS(mote_update(w, 0.25));
	const mote_particle spark = oldest(w, in, "sparks");
	CHECK(lies_at(spark.position, 11, 2.5, 3) && lies_at(spark.velocity, 0, 2, 0));

	FAILS(mote_set_bone(w, in, "tail", AT(0, 0, 0)), "left_hand");
	FAILS(mote_set_bone(w, in, NULL, AT(0, 0, 0)), "null pointer");
	FAILS(mote_set_bone(w, in, "left_hand", AT(NAN, 0, 0)), "finite");
	WORKS(mote_kill(w, in));
}

#define TRIANGLE_AT(y) VECTOR(-5, y, -5, 5, y, -5, 0, y, 5)

static void a_mesh_that_bends_pushes_a_ball(mote_world w, mote_effect effect) {
	const mote_instance in = mote_play(w, effect, NULL, MOTE_FILE_SEED);
	mote_collider mesh;
	WORKS(mesh = mote_add_mesh(w, NULL, TRIANGLE_AT(3), 3, (const uint32_t[]){0, 1, 2}, 3));
	run(w, 1);
	WORKS(mote_move_vertices(w, mesh, TRIANGLE_AT(0), 3, true));
	run(w, 1);
	CHECK(lies_at(oldest(w, in, "balls").position, 0, 1, 0));
	WORKS(mote_move_vertices(w, mesh, TRIANGLE_AT(2), 3, false));
	WORKS(mote_update(w, 0.25));
	const mote_particle ball = oldest(w, in, "balls");
	CHECK(lies_at(ball.position, 0, 2, 0) && lies_at(ball.velocity, 0, 8, 0));

	FAILS(mote_move_vertices(w, mesh, TRIANGLE_AT(0), 2, false), "added with 3");
	FAILS(mote_move_vertices(w, mesh, NULL, 3, false), "null pointer");
	WORKS(mote_remove_collider(w, mesh));
	FAILS(mote_move_vertices(w, mesh, TRIANGLE_AT(0), 3, false), "removed");
}

int main(void) {
	const mote_world w = mote_world_new(1);
	const mote_effect effect = load(w, "character.moteplay");
	a_spark_follows_a_bone(w, effect);
	a_mesh_that_bends_pushes_a_ball(w, effect);
	mote_world_free(w);
	return 0;
}
