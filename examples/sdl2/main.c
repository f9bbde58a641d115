// A small OpenGL game that plays Mote's effects among its own solids. "make sdl" builds and runs it.
//
// Usage: sdl2 [--shot FILE.bmp] EFFECT.moteplay...
// Drag to turn the camera, and press Escape to leave. With --shot it saves one picture and ends.

#include <SDL.h>
#include <SDL_opengl.h>
#include <math.h>
#include <mote_gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scene.h"

static void need(bool worked, const char *what, const char *why) {
	if (!worked) {
		fprintf(stderr, "%s: %s\n", what, why);
		exit(1);
	}
}

static SDL_Window *open_window(void) {
	SDL_Window *window = NULL;
	if (SDL_Init(SDL_INIT_VIDEO) == 0) {
		SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
		SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
		SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
		SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
		window = SDL_CreateWindow("Mote in SDL2", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540,
		                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
	}
	if (!window || !SDL_GL_CreateContext(window)) {
		need(false, "cannot open a window", SDL_GetError());
	}
	SDL_GL_SetSwapInterval(1);
	return window;
}

// Plays an effect for ever, at one of some places round the middle.
static void play(mote_world world, const char *path, int place, int places) {
	size_t size;
	void *bytes = SDL_LoadFile(path, &size);
	need(bytes != NULL, path, SDL_GetError());
	const mote_effect effect = mote_load(world, bytes, size);
	SDL_free(bytes);
	need(effect != 0, path, mote_error(world));

	const float angle = 6.2831853f * (float)place / (float)places;
	const float transform[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2.6f * sinf(angle), 0, 2.6f * cosf(angle), 1};
	const mote_instance instance = mote_play(world, effect, transform, MOTE_FILE_SEED);
	if (!instance || !mote_loop(world, instance, true)) {
		need(false, path, mote_error(world));
	}
}

// The camera circles the middle, and looks a little down.
static void aim(mote_gl_options *options, float yaw) {
	const float pitch = 0.28f, distance = 8.5f, height = 1.1f, zoom = 2.4f, closest = 0.1f, farthest = 100;
	const float c = cosf(yaw), s = sinf(yaw), cp = cosf(pitch), sp = sinf(pitch);
	const float view[16] = {c, -s * sp, s * cp, 0, 0, cp, sp, 0, -s, -c * sp, c * cp, 0, 0, -height * cp, -height * sp - distance, 1};
	const float projection[16] = {
		[0] = zoom * (float)options->viewport[3] / (float)options->viewport[2], [5] = zoom,
		[10] = (closest + farthest) / (closest - farthest), [11] = -1, [14] = 2 * closest * farthest / (closest - farthest),
	};
	memcpy(options->view, view, sizeof view);
	memcpy(options->projection, projection, sizeof projection);
}

// Returns false when the player leaves.
static bool read_input(float *yaw) {
	SDL_Event event;
	while (SDL_PollEvent(&event)) {
		if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
			return false;
		}
		if (event.type == SDL_MOUSEMOTION && event.motion.state != 0) {
			*yaw -= 0.006f * (float)event.motion.xrel;
		}
	}
	return true;
}

int main(int count, char **arguments) {
	const char *shot = count > 2 && strcmp(arguments[1], "--shot") == 0 ? arguments[2] : NULL;
	const int first = shot ? 3 : 1;
	need(count > first, "usage", "sdl2 [--shot FILE.bmp] EFFECT.moteplay...");
	SDL_Window *window = open_window();
	need(scene_open(), "cannot draw the solids", "OpenGL lacks a function, or refuses their shader");

	const mote_world world = mote_world_new(0);
	const mote_gl_renderer renderer = mote_gl_new(world, SDL_GL_GetProcAddress);
	need(renderer != 0, "cannot draw effects", mote_error(world));
	for (int i = first; i < count; i++) {
		play(world, arguments[i], i - first, count - first);
	}
	for (int i = 0; shot && i < 20; i++) {
		mote_update(world, 0.1);
	}

	const mote_gl_grading grading = {.bloom = 0.3f, .bloom_threshold = 1, .bloom_spread = 0.65f, .tone_map = MOTE_GL_TONE_MAP_FILMIC};
	mote_gl_options options = {.grading = &grading, .prepare = true};
	float yaw = 0.7f;
	Uint64 then = SDL_GetTicks64();
	for (int frame = 0; read_input(&yaw) && !(shot && frame == 2); frame++) {
		const Uint64 now = SDL_GetTicks64();
		const float seconds = shot ? 0 : (float)(now - then) / 1000;
		then = now;
		yaw += 0.15f * seconds;
		mote_update(world, seconds);
		SDL_GL_GetDrawableSize(window, &options.viewport[2], &options.viewport[3]);
		if (options.viewport[2] < 1 || options.viewport[3] < 1) {
			continue;
		}
		aim(&options, yaw);

		// The solids are lit by the lamps of the last frame. Then the effects go over them.
		mote_lamp lamps[MOST_LAMPS];
		const size_t found = mote_gl_lamps(world, renderer, lamps, MOST_LAMPS);
		scene_draw(&options, lamps, found < MOST_LAMPS ? (int)found : MOST_LAMPS);
		if (!mote_gl_draw(world, renderer, &options)) {
			need(false, "cannot draw effects", mote_error(world));
		}
		options.prepare = false;

		if (shot && frame == 1 && !scene_save(shot, options.viewport[2], options.viewport[3])) {
			need(false, shot, SDL_GetError());
		}
		SDL_GL_SwapWindow(window);
	}

	mote_gl_free(world, renderer);
	mote_world_free(world);
	SDL_Quit();
	return 0;
}
