//go:build motegl

// The functions of mote_gl.h, made as mote.c makes those of mote.h.

#include "_cgo_export.h"
#include "host.h"

// Go cannot call through a pointer to a function.
void *find_gl_function(mote_gl_loader loader, const char *name) { return loader(name); }

EXPORT mote_gl_renderer mote_gl_new(mote_world world, mote_gl_loader loader) {
	DEFAULT_FLOATS;
	return goGLNew(world, loader);
}

EXPORT bool mote_gl_free(mote_world world, mote_gl_renderer renderer) {
	DEFAULT_FLOATS;
	return goGLFree(world, renderer);
}

EXPORT bool mote_gl_draw(mote_world world, mote_gl_renderer renderer, const mote_gl_options *options) {
	DEFAULT_FLOATS;
	return goGLDraw(world, renderer, options);
}

EXPORT size_t mote_gl_lamps(mote_world world, mote_gl_renderer renderer, mote_lamp *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goGLLamps(world, renderer, out, capacity);
}

EXPORT bool mote_gl_get_calls(mote_world world, mote_gl_renderer renderer, size_t *out) {
	DEFAULT_FLOATS;
	return goGLGetCalls(world, renderer, out);
}
