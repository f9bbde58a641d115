// Draws Mote's effects into a game's own OpenGL picture, with the editor's renderer. This header is C99 and C++.
//
// Link with libmote-gl in place of libmote: it has all of mote.h too, and that header's rules hold here.
//
// Context:  OpenGL 3.3 or newer, core or compatibility. The context in which a renderer was made must be current on the calling
//           thread for mote_gl_draw and mote_gl_free.
// State:    Every call leaves all of OpenGL's state as it found it, and works whatever that state is. The one exception is
//           errors that are waiting for glGetError, which are dropped. End occlusion queries, conditional rendering and
//           transform feedback first.

#ifndef MOTE_GL_H
#define MOTE_GL_H

#include "mote.h"

#ifdef __cplusplus
extern "C" {
#endif

// A renderer holds shaders, textures and buffers for one world in one context. Keep one for each size of view.
typedef uint64_t mote_gl_renderer;

// Finds an OpenGL function by its name, as SDL_GL_GetProcAddress does. It must also find those of OpenGL 1.1.
typedef void *(*mote_gl_loader)(const char *name);

// Makes a renderer in the current context. It fails if that is too old. All contexts must take the same functions.
mote_gl_renderer mote_gl_new(mote_world world, mote_gl_loader loader);

// Frees a renderer's OpenGL objects. Call it before mote_world_free, which would leave them until the context ends.
bool mote_gl_free(mote_world world, mote_gl_renderer renderer);

// Where the projection puts its near and far planes.
enum {
	MOTE_GL_DEPTH_USUAL = 0,       // at -1 and 1
	MOTE_GL_DEPTH_ZERO_TO_ONE = 1, // at 0 and 1, for glClipControl
	MOTE_GL_DEPTH_REVERSED = 2     // at 1 and 0, for glClipControl
};

// Where the game's solids are found. They hide particles, soften their edges and take their decals.
enum {
	MOTE_GL_SOLIDS_IN_FRAMEBUFFER = 0, // in its own depth, if it has any; it may be multisampled
	MOTE_GL_SOLIDS_IN_TEXTURE = 1,     // in depth_texture
	MOTE_GL_NO_SOLIDS = 2
};

// What the framebuffer holds.
enum {
	MOTE_GL_FINISHED = 0,        // sRGB; particles get their bloom and tone map, as in the editor
	MOTE_GL_FINISHED_LINEAR = 1, // the same picture as linear light, which the game encodes later
	MOTE_GL_LINEAR = 2           // light of any strength, for a game with its own bloom and tone map
};

// How light beyond white is brought into range.
enum { MOTE_GL_TONE_MAP_NONE = 0, MOTE_GL_TONE_MAP_FILMIC = 1, MOTE_GL_TONE_MAP_SHOULDER = 2 };

// How light is turned into a picture. The fields are those of the node scene.picture.
typedef struct {
	float exposure;        // in stops, on top of each effect's own
	float bloom;           // 0 for none
	float bloom_threshold; // usually 1
	float bloom_spread;    // from 0 to 1; usually 0.65
	int tone_map;
} mote_gl_grading;

// One draw. Only the two matrices and the viewport have to be set; the rest may be 0.
typedef struct {
	float view[16];       // by columns, from the game's world to the camera's space
	float projection[16]; // it may be orthographic, off centre or upside down, and needs no far plane
	int depth_range;      // a MOTE_GL_DEPTH_ value

	unsigned framebuffer;   // 0 for the window; the picture is in its first draw buffer
	int viewport[4];        // the left, the bottom, the width and the height
	int output;             // what the framebuffer holds
	int solids;             // where the solids are
	unsigned depth_texture; // a GL_TEXTURE_2D of the framebuffer's size

	bool write_depth; // adds the depth of opaque particles to the framebuffer's
	bool alone;       // replaces the viewport by the particles alone, with premultiplied alpha
	bool prepare;     // first compiles every shader that the loaded effects can need; set it for one draw after loading

	const mote_instance *only;      // unless it is NULL, the instances to draw
	size_t only_count;              // how many those are
	const mote_light *light;        // unless it is NULL, it takes the place of the effects' own light
	const mote_gl_grading *grading; // unless it is NULL, it takes the place of the first effect's
} mote_gl_options;

// Lays the world over the picture in a framebuffer. Instances in view count as seen, for the budget. Once its memory has grown
// to fit, this allocates nothing.
bool mote_gl_draw(mote_world world, mote_gl_renderer renderer, const mote_gl_options *options);

// Lists the lights that reached into the last draw, for the game to light its own models with. It returns how many there are.
size_t mote_gl_lamps(mote_world world, mote_gl_renderer renderer, mote_lamp *out, size_t capacity);

// Gives the number of draw calls that the last draw made.
bool mote_gl_get_calls(mote_world world, mote_gl_renderer renderer, size_t *out);

#ifdef __cplusplus
}
#endif

#endif
