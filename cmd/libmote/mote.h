// Mote's runtime: plays particle effects in a game. This header is C99 and C++.
//
// Export an effect with "mote export FILE --format play". Make a world, load the file's bytes, and play the effect wherever
// it happens. In each frame, move instances and set their parameters, update the world, read its events, and draw.
//
// Errors:   A call that fails returns false or 0, and changes nothing. mote_error says why. NaN, a null pointer, a wrong name
//           or a handle that is dead or of another world fails that call alone.
// Memory:   The library keeps no pointer that it is given, and you free none that it returns. All text is UTF-8.
// Lists:    A function that takes "out" and "capacity" writes at most that many. With a capacity of 0, out may be NULL.
// Threads:  Any thread may call. Different worlds run side by side, and calls on one world take turns.
// Space:    Everything that is given or read is in the game's world, in the axes and units of mote_settings.
//           A transform is a matrix by columns, with its move in elements 12 to 14. It may turn, scale evenly and move.
//           NULL is the identity.

#ifndef MOTE_H
#define MOTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Handles. 0 is none. None is ever given out twice, so each is safe to use after what it named has gone.
typedef uint64_t mote_world, mote_effect, mote_instance;

// The version of Mote that the library was built from. The text lives as long as the process.
const char *mote_version(void);

// ---- Worlds ----

// Which way is up, and whether the game is right-handed. An effect's up is always the game's up, and its X the game's X.
enum {
	MOTE_RIGHT_HANDED_Y_UP = 0, // Mote's own, and that of OpenGL, glTF and Godot
	MOTE_LEFT_HANDED_Y_UP = 1,  // as in Unity and Direct3D
	MOTE_RIGHT_HANDED_Z_UP = 2, // as in Blender
	MOTE_LEFT_HANDED_Z_UP = 3   // as in Unreal
};

// What is fixed for the life of a world. A field that is 0 takes its default.
typedef struct {
	int threads;             // that step the particles, the caller's included; by default one for each core
	int axes;                // one of the four above
	double units_per_meter;  // such as 100 for centimetres; by default 1
	double longest_update;   // the most seconds that one update counts for; by default 0.25
	int most_particles_each; // an instance that asks for more ends with MOTE_EVENT_FAILED; by default 4,000,000
	int most_events;         // that may wait to be read; later ones are counted in MOTE_EVENT_LOST; by default 65,536
} mote_settings;

// Makes a world that is right-handed, with Y up, in metres. 0 threads means one for each core. Any number gives the same result.
mote_world mote_world_new(int threads);

// Makes a world with other settings.
mote_world mote_world_new_with(const mote_settings *settings);

// Frees a world with all that it holds, and all text that it has returned. A world of 0, or one freed already, is ignored.
void mote_world_free(mote_world world);

// Says why the last call on the world failed, or returns "" if it did not. It never returns NULL. The text stays as it is until
// another call on that world fails, or the world is freed. mote_error and mote_alive do not count as calls.
//
// For a world of 0, it says why this thread could not make its last world. That text stays until the thread ends or makes another.
const char *mote_error(mote_world world);

// Moves the world on by the seconds since its last update. Effects take fixed steps, so the frame rate does not change them.
// Once the world's memory has grown to fit, this allocates nothing.
bool mote_update(mote_world world, double seconds);

// Says where the player is. Effects read that as their parameter "observer", and a budget measures distances from it.
bool mote_set_observer(mote_world world, const float position[3]);

// How much a world may spend on its effects.
typedef struct {
	// The share of particles that are born, from 0 to 1. A new world's is 1, so start from mote_get_budget.
	double quality;
	// The most that may be alive, or 0 for no limit. Emission is thinned as the world nears it. If it is passed all the same,
	// whole instances end with MOTE_EVENT_DROPPED.
	int particles;
	// Unless it is 0, instances sleep that are farther than this from the observer.
	double sleep_distance;
	// Unless it is 0, instances sleep that no draw has had in view for so many seconds.
	double sleep_unseen;
} mote_budget;

// Gives the present budget.
bool mote_get_budget(mote_world world, mote_budget *out);

// Changes the budget, from the next update.
bool mote_set_budget(mote_world world, const mote_budget *budget);

// What a world holds.
typedef struct {
	size_t effects, instances, asleep, particles;
} mote_statistics;

// Gives the counts after the last update.
bool mote_get_statistics(mote_world world, mote_statistics *out);

// ---- Effects ----

// Reads a .moteplay file, and compiles all that playing it can need. One that is cut, corrupt, unsound or too new is refused.
mote_effect mote_load(mote_world world, const void *bytes, size_t size);

// Ends the effect's instances, and frees its memory.
bool mote_unload(mote_world world, mote_effect effect);

// Replaces the effect by a new version, under its running instances. They keep their handles, places and parameters, and are
// played again up to their present time. Those that were stopped end. If the file is refused, the old version plays on.
bool mote_reload(mote_world world, mote_effect effect, const void *bytes, size_t size);

// An effect's timing.
typedef struct {
	double duration; // of the artist's timeline, in seconds; it does not end an instance
	double steps_per_second;
} mote_timing;

// Gives an effect's timing.
bool mote_get_timing(mote_world world, mote_effect effect, mote_timing *out);

// One of an effect's parameters.
typedef struct {
	const char *name;
	int width;      // 1 for a number, 3 for a vector and 4 for a colour
	float value[4]; // the file's
	float low;      // of each component, and infinite where the artist gave no bound
	float high;
	// NULL if the parameter can be set. Otherwise it names an input, such as "drops.limit", that took its value at export.
	const char *structure;
} mote_parameter;

// These four return how many there are, which may be more than the capacity. Their text lives until the world is freed,
// even if the effect is unloaded first.

// Lists the parameters, in order of name. Every effect has "observer".
size_t mote_parameters(mote_world world, mote_effect effect, mote_parameter *out, size_t capacity);

// Lists the names that mote_particles takes.
size_t mote_system_names(mote_world world, mote_effect effect, const char **out, size_t capacity);

// Lists the names that mote_trigger takes.
size_t mote_trigger_names(mote_world world, mote_effect effect, const char **out, size_t capacity);

// Lists the names of the events that the effect may notify.
size_t mote_event_names(mote_world world, mote_effect effect, const char **out, size_t capacity);

// ---- Instances ----

// Two seeds have a meaning of their own. Any other takes the place of the file's.
enum {
	MOTE_ANY_SEED = 0,  // another on each play
	MOTE_FILE_SEED = -1 // the one that the artist saw
};

// Starts an instance, at time 0 after its prewarm. It ends by itself once nothing is alive and nothing can be born.
// Until the next update, a move or a new parameter takes effect from the very start.
mote_instance mote_play(mote_world world, mote_effect effect, const float transform[16], int64_t seed);

// Has the instance glide to a new place over the next update, leaving an even trail. A teleport is at once, and leaves none.
bool mote_move(mote_world world, mote_instance instance, const float transform[16], bool teleport);

// Has a parameter glide to a value over the next update, within the artist's bounds. The count is the parameter's width.
// One number also fills a vector, or a colour but for its alpha, and three leave a colour's alpha alone.
// "observer" is a point in the world. No axes or units are converted for any other.
bool mote_set(mote_world world, mote_instance instance, const char *parameter, const float *values, int count);

// Has the emitter.pushed node with this id emit once, at the instance's next step. Any number may wait for that.
bool mote_trigger(mote_world world, mote_instance instance, const char *emitter, const float position[3],
                  const float direction[3]);

// The same, with up to four values that the emitter's inputs read as trigger.x, y, z and w.
bool mote_trigger_with(mote_world world, mote_instance instance, const char *emitter, const float position[3],
                       const float direction[3], const float *values, int count);

// Stops the instance's emitters, and lets what is alive play out. Endless particles stay until mote_kill.
bool mote_stop(mote_world world, mote_instance instance);

// Ends the instance at once, with all its particles.
bool mote_kill(mote_world world, mote_instance instance);

// Says whether the instance has yet to end.
bool mote_alive(mote_world world, mote_instance instance);

// Stops or resumes the instance's time. It is still drawn.
bool mote_pause(mote_world world, mote_instance instance, bool paused);

// Leaves the instance out of draws, or puts it back. It still plays.
bool mote_hide(mote_world world, mote_instance instance, bool hidden);

// Has the instance start again whenever it would end, until it is stopped.
bool mote_loop(mote_world world, mote_instance instance, bool loops);

// Multiplies the time that passes for the instance, by 0 to 100.
bool mote_set_speed(mote_world world, mote_instance instance, double speed);

// Multiplies the linear red, green, blue and alpha of all that the instance draws.
bool mote_set_tint(mote_world world, mote_instance instance, const float tint[4]);

// Takes the instance to a time, as if it had stood where it is, with its present parameters. The steps notify nothing.
// To go back, it plays again from the start. One seek may simulate at most ten minutes.
bool mote_seek(mote_world world, mote_instance instance, double seconds);

// How an instance stands.
typedef struct {
	double time; // in seconds since the end of its prewarm
	size_t particles;
	bool asleep;
} mote_status;

// Gives an instance's status.
bool mote_get_status(mote_world world, mote_instance instance, mote_status *out);

// A box along the world's axes.
typedef struct {
	float low[3], high[3];
} mote_box;

// Gives a box round all that the instance draws, and round its origin.
bool mote_get_bounds(mote_world world, mote_instance instance, mote_box *out);

// One particle. Its age and lifetime are in seconds.
typedef struct {
	uint64_t id;
	float age, lifetime, position[3], velocity[3];
} mote_particle;

// Lists the particles of one of the instance's systems, in no order. It returns how many there are, which may be more than
// the capacity. After a 0, mote_error tells a failure from an empty system.
size_t mote_particles(mote_world world, mote_instance instance, const char *system, mote_particle *out, size_t capacity);

// ---- Events ----

// Something that happened during an update.
typedef struct {
	mote_instance instance; // which may have ended since
	// That of an action.notify node, or one of the four below. The text lives until the world is freed, even if the effect is
	// unloaded first. A world keeps each name once, so within it equal names have equal addresses.
	const char *name;
	double time; // the instance's, in seconds
	float position[3];
	float value[3]; // as the effect gave it; no axes or units are converted
} mote_event;

// The runtime's own events; compare a name with strcmp. An artist's name that starts with "@" is given a second one,
// so it is never taken for one of these.
#define MOTE_EVENT_FAILED "@failed"   // the instance ran away, and was ended
#define MOTE_EVENT_DROPPED "@dropped" // the instance was ended to keep within the budget
#define MOTE_EVENT_WARNED "@warned"   // an effect has a fault that its steps work around; it comes once, with no instance
#define MOTE_EVENT_LOST "@lost"       // too many events were waiting; value[0] is how many were not kept

// Takes the oldest waiting events, and returns how many it took. Call it after each update, until it returns 0.
size_t mote_events(mote_world world, mote_event *out, size_t capacity);

// Gives the cause, in words, of out[index] of the world's last mote_events. It is "" for an event that an effect notified,
// and NULL if there was no such event. The text stays as it is until the next mote_event_cause, or the world is freed.
const char *mote_event_cause(mote_world world, size_t index);

#ifdef __cplusplus
}
#endif

#endif
