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
typedef uint64_t mote_world, mote_effect, mote_instance, mote_collider, mote_texture, mote_material;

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
// another call on that world fails, or the world is freed. mote_error, mote_alive and mote_collider_alive do not
// count as calls.
//
// For a world of 0, it says why this thread could not make its last world, until the thread ends or makes another.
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
// played again up to their present time; those that emit for ever, at most to the effect's duration. Those that were stopped end.
// If the file is refused, the old version plays on.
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

// Has a bone glide to a place over the next update, for the nodes that have posed_by_game on. The transform takes the bone's own
// frame to its model's. The bone's children do not follow it, so place each bone that has moved.
bool mote_set_bone(mote_world world, mote_instance instance, const char *bone, const float transform[16]);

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

// ---- Colliders ----

// Particles hit a world's colliders wherever an effect uses the node shape.world. A collider is a surface that is hit from
// either side, so a box is an obstacle from outside and a room from within.

// Adds an endless plane through the transform's origin. The normal is the way that it faces before the transform.
mote_collider mote_add_plane(mote_world world, const float transform[16], const float normal[3]);

// Adds a sphere round the transform's origin.
mote_collider mote_add_sphere(mote_world world, const float transform[16], float radius);

// Adds a box round the transform's origin. The size is the full length of each side, one of which may be 0.
mote_collider mote_add_box(mote_world world, const float transform[16], const float size[3]);

// Adds a copy of some triangles, which need not close a solid. A position is three floats, and a triangle three indices.
// The time that it takes grows with their number, so add a level's meshes while it loads.
mote_collider mote_add_mesh(mote_world world, const float transform[16], const float *positions, size_t position_count,
                            const uint32_t *indices, size_t index_count);

// Has the collider glide to a new place over the next update. It pushes the particles in its way, and carries those that rest
// on it. A teleport, and a move before the collider's first update, is at once and touches nothing on the way.
bool mote_move_collider(mote_world world, mote_collider collider, const float transform[16], bool teleport);

// Has a mesh's vertices glide to new places over the next update, on top of any move of the whole. It takes as many positions as
// mote_add_mesh did, before the transform, and copies them. Give it a character's skinned vertices in each frame, and the limbs
// push particles. A teleport, and a move before the collider's first update, is at once and touches nothing on the way.
bool mote_move_vertices(mote_world world, mote_collider mesh, const float *positions, size_t position_count, bool teleport);

// Says which of 32 layers the collider is on, with a bit for each. A new collider is on none.
bool mote_set_collider_layers(mote_world world, mote_collider collider, uint32_t layers);

// Takes the collider out of the world. What rested on it falls.
bool mote_remove_collider(mote_world world, mote_collider collider);

// Says whether the collider has yet to be removed.
bool mote_collider_alive(mote_world world, mote_collider collider);

// Has the instance's particles pass through every collider that is on any of these layers. It replaces an earlier call's.
bool mote_ignore(mote_world world, mote_instance instance, uint32_t layers);

// ---- Textures ----

// What lies beyond a texture's edge.
enum { MOTE_WRAP_REPEAT = 0, MOTE_WRAP_CLAMP = 1, MOTE_WRAP_MIRROR = 2 };

// A texture that batches are drawn with. It never changes, and lasts until its effect is unloaded or reloaded.
typedef struct {
	mote_texture texture;
	int width, height;
	int wrap_u, wrap_v;
	bool nearest; // whether enlarged pixels are to stay sharp
} mote_texture_info;

// Lists all that the effect's batches can name, and returns how many there are. Pictures are packed together, so it is mostly one.
size_t mote_textures(mote_world world, mote_effect effect, mote_texture_info *out, size_t capacity);

// Describes one texture, such as a batch's.
bool mote_get_texture(mote_world world, mote_texture texture, mote_texture_info *out);

// Forms of a pixel's red, green, blue and alpha. All are premultiplied.
enum {
	MOTE_PIXELS_SRGB8 = 0,   // 4 bytes, for a texture that the graphics card decodes, such as GL_SRGB8_ALPHA8
	MOTE_PIXELS_GAMMA8 = 1,  // 4 bytes, for a renderer that sets gamma_blending
	MOTE_PIXELS_LINEAR16 = 2 // 4 of uint16_t, just as the editor draws them
};

// Writes a texture's pixels, in rows from the top with no gaps. It returns how many bytes there are, which may be more than
// the capacity. They are made on each call, so upload them once.
size_t mote_pixels(mote_world world, mote_texture texture, int format, void *out, size_t capacity);

// ---- Drawing ----

// A view is drawn in two moves. mote_draw makes its triangles and counts them. Then mote_vertices, mote_indices and
// mote_batches write them into your buffers. They only write, and in order, so a buffer may be one that the GPU has mapped.

// The game's view. Triangles are culled, sorted and turned for it, but not projected: the game's own matrices do that.
typedef struct {
	float position[3];
	float forward[3];  // the way that it looks, of any length
	float up[3];       // the way to the top of the picture; with 0, 0, 0 it is the game's up
	float fov;         // the vertical field of view, in degrees
	float ortho;       // unless it is 0, the view is orthographic, this is its height, and fov is not read
	float near_depth;  // nothing nearer is seen
	float far_depth;   // nor anything farther, unless it is 0
	int width, height; // of the picture, in pixels; what is thinner than a pixel is drawn a pixel wide and fainter
} mote_camera;

// One distant lamp and a sky.
typedef struct {
	float toward[3];            // the way to the lamp
	float color[3], ambient[3]; // linear
} mote_light;

// Describes the game's renderer. All 0 suits one that has a depth buffer and blends in linear light.
typedef struct {
	bool no_depth_buffer;    // solids are sorted with all else, and no batch is opaque or cut out
	bool gamma_blending;     // colours are given for a renderer that blends sRGB values as they are, as most 2D ones do
	bool host_lights;        // colours are left unlit, for a renderer that lights the batches from their normals
	const mote_light *light; // unless it is NULL, it lights the colours in place of each effect's own light
	int most_vertices;       // no further particle is begun once there are so many; by default 4,000,000
	bool shaders;            // batches that need one have a material; it cannot go with gamma_blending
	bool host_decals;        // decals make no triangles, for a renderer that projects those of mote_decals itself
} mote_draw_options;

// How much a draw made.
typedef struct {
	size_t vertices, indices, batches;
	size_t omitted; // the particles, or parts of their models, that were left out for most_vertices
	size_t lamps, decals;
	size_t words; // 0 without the option shaders
} mote_draw_counts;

// Makes the triangles that a camera sees, in place of the last draw's. The options may be NULL. The instances in view count as
// seen, for a budget's sleep_unseen. Once the world's memory has grown to fit, this allocates nothing.
bool mote_draw(mote_world world, const mote_camera *camera, const mote_draw_options *options, mote_draw_counts *out);

// The same for some instances, such as those that go in one pass of the game's. It skips any that have ended.
bool mote_draw_only(mote_world world, const mote_camera *camera, const mote_draw_options *options,
                    const mote_instance *instances, size_t count, mote_draw_counts *out);

// A corner of a triangle: twelve floats with no gaps.
typedef struct {
	float position[3];
	float normal[3]; // of length 1
	float uv[2];     // 0, 0 is the texture's top left
	float color[4];  // linear and premultiplied, and perhaps above 1; it multiplies the texture's
} mote_vertex;

// How a batch is laid over what is behind it. The blend of MOTE_BLEND_PREMULTIPLIED is right for the first four.
// All test depth. Only the first two write it, and those come first in a draw.
enum {
	MOTE_BLEND_OPAQUE = 0,        // it replaces what is behind
	MOTE_BLEND_CUT_OUT = 1,       // the same, but pixels whose alpha is below a half are left out
	MOTE_BLEND_PREMULTIPLIED = 2, // source + destination * (1 - source's alpha)
	MOTE_BLEND_ADDITIVE = 3,      // source + destination
	MOTE_BLEND_MULTIPLY = 4,      // destination * (source + 1 - source's alpha); the destination's alpha stays
	MOTE_BLEND_SUBTRACT = 5       // destination - source; the destination's alpha stays
};

// What one draw call draws.
typedef struct {
	mote_texture texture; // every batch has one
	int blend;
	float lighting, gloss;             // with host_lights, how far to light it and how wet it looks, from 0 to 1
	size_t first_index, index_count;   // its triangles
	size_t first_vertex, vertex_count; // the only vertices that they use
	mote_material material;            // 0 for the plain shader, as it always is without the option shaders
} mote_batch;

// These list what the world's last draw made. They return how many there are, which may be more than the capacity.

// Lists the vertices.
size_t mote_vertices(mote_world world, mote_vertex *out, size_t capacity);

// Lists three indices for each triangle, counted from the draw's first vertex. Every triangle faces the camera: it is
// anticlockwise in a right-handed game, and clockwise in a left-handed one.
size_t mote_indices(mote_world world, uint32_t *out, size_t capacity);

// Lists the batches, in the order of drawing.
size_t mote_batches(mote_world world, mote_batch *out, size_t capacity);

// A light on a particle. At a distance d it gives color * (1 - (d / radius)^4)^2 / d^2, and beyond the radius nothing.
typedef struct {
	float position[3];
	float radius;
	float color[3]; // linear
} mote_lamp;

// Lists the lights that reach into the view, for the game to light its own models with.
size_t mote_lamps(mote_world world, mote_lamp *out, size_t capacity);

// A box that projects a picture onto the solids within it, against the way of up.
typedef struct {
	float center[3];
	float right[3], up[3], down[3]; // from the centre to three faces; the picture's u grows along right, and its v along down
	float color[4];                 // as a vertex's
	mote_texture texture;
	float corner[2], size[2]; // where the picture lies on the texture
	int blend;
} mote_decal;

// Lists the decals in view, the oldest first.
size_t mote_decals(mote_world world, mote_decal *out, size_t capacity);

// ---- Materials ----

// With the option shaders, a batch can name a material. Its GLSL goes after the #version line of a fragment shader, in GLSL 3.30
// or ES 3.00, and defines the function that gives a pixel's colour:
//
//     vec4 moteShade(vec3 position, vec3 normal, vec2 uv, vec4 color, vec4 tag, float solidDepth)
//
// The first four are the vertex's, and the tag is from mote_tags. solidDepth is how far the solid behind the pixel is along the
// camera's forward, or any large number. It declares the samplers motePicture, for the batch's texture, moteWords, moteNumbers,
// and moteTexture0, moteTexture1 and so on. All instances of an effect share its materials. A material never changes, and lasts
// until its effect is unloaded or reloaded.

// Words and numbers come in whole rows of this length. Upload each as a texture with four in a texel, such as GL_RGBA32UI,
// and so a quarter as wide, with no filtering.
enum { MOTE_WORDS_IN_ROW = 4096 };

// Lists all that the effect can draw with, and returns how many there are.
size_t mote_materials(mote_world world, mote_effect effect, mote_material *out, size_t capacity);

// Returns the id of the effect's renderer that it belongs to, or NULL. The text lives as long as the world.
const char *mote_material_node(mote_world world, mote_material material);

// Writes its GLSL, and returns the bytes that this takes with its closing 0. Text that does not fit is cut, and still closed.
size_t mote_material_glsl(mote_world world, mote_material material, char *out, size_t capacity);

// Lists what goes to moteTexture0 and those after it. Some hold numbers, which keep best as MOTE_PIXELS_LINEAR16.
size_t mote_material_textures(mote_world world, mote_material material, mote_texture_info *out, size_t capacity);

// Lists what goes to moteNumbers.
size_t mote_material_numbers(mote_world world, mote_material material, uint32_t *out, size_t capacity);

// A further attribute of a vertex, which tells a material where to find its particle.
typedef struct {
	float tag[4];
} mote_tag;

// Lists the last draw's tags: one for each vertex, or none without the option shaders.
size_t mote_tags(mote_world world, mote_tag *out, size_t capacity);

// Lists what goes to moteWords for the last draw.
size_t mote_words(mote_world world, uint32_t *out, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
