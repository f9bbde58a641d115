// What the test programs share. Each runs in a folder that holds the exported effects, and exits with 1 if a check fails.

#ifndef CHECK_H
#define CHECK_H

#include <math.h>
#include <mote.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void check(bool passed, const char *file, int line, const char *code, const char *detail) {
	if (!passed) {
		fprintf(stderr, "%s:%d: %s\n%s\n", file, line, code, detail);
		exit(1);
	}
}

#define CHECK(condition) check(condition, __FILE__, __LINE__, #condition, "")

// These two take the world from a variable called w.
#define WORKS(call) \
	do { \
		const bool worked = (call); \
		check(worked && mote_error(w)[0] == '\0', __FILE__, __LINE__, #call, mote_error(w)); \
	} while (0)

#define FAILS(call, words) \
	do { \
		const bool worked = (call); \
		check(!worked && strstr(mote_error(w), words), __FILE__, __LINE__, #call " is to fail with " #words, mote_error(w)); \
	} while (0)

#define VECTOR(...) ((const float[]){__VA_ARGS__})
#define AT(x, y, z) VECTOR(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1)

static inline bool about(double a, double b) { return fabs(a - b) < 5e-3; }

static inline bool lies_at(const float p[3], float x, float y, float z) {
	return about(p[0], x) && about(p[1], y) && about(p[2], z);
}

typedef struct {
	size_t size;
	char bytes[1 << 16];
} file;

static inline file *read_file(const char *name) {
	file *read = malloc(sizeof *read);
	FILE *from = fopen(name, "rb");
	CHECK(read && from);
	read->size = fread(read->bytes, 1, sizeof read->bytes, from);
	CHECK(feof(from));
	fclose(from);
	return read;
}

static inline mote_effect load(mote_world w, const char *name) {
	file *read = read_file(name);
	mote_effect effect;
	WORKS(effect = mote_load(w, read->bytes, read->size));
	// The library must not have kept the pointer.
	memset(read, 0xff, sizeof *read);
	free(read);
	return effect;
}

static inline void run(mote_world w, int frames) {
	for (int i = 0; i < frames; i++) {
		WORKS(mote_update(w, 1.0 / 60));
	}
}

static inline mote_particle oldest(mote_world w, mote_instance instance, const char *system) {
	mote_particle all[512];
	const size_t count = mote_particles(w, instance, system, all, 512);
	WORKS(count > 0 && count <= 512);
	size_t found = 0;
	for (size_t i = 0; i < count; i++) {
		found = all[i].age > all[found].age ? i : found;
	}
	return all[found];
}

static const mote_camera front = {.position = {0, 1, 10}, .forward = {0, 0, -1}, .fov = 60, .width = 800, .height = 600};

#endif
