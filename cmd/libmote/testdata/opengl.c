// Draws with libmote-gl from the worst state that it can think of. The argument is "core", "compatibility" or "old".

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>
#include <mote_gl.h>

#include "check.h"

// No state of OpenGL 4.6 has a name beyond NAMES, and Mesa crashes if it is asked for some that follow.
enum { SIDE = 32, UNITS = 32, NAMES = 0x9500 };

static bool compatibility, modern;

static void clear_errors(void) {
	while (glGetError() != GL_NO_ERROR) {
	}
}

// A digest of the answer to every query that OpenGL has, or could have: plain, at indices 0 and 1, and for each texture unit.
typedef struct {
	double plain[NAMES], indexed[2][NAMES], units[UNITS];
} snapshot;

static double ask(GLenum name) {
	static double answer[1024];
	memset(answer, 0, 16 * sizeof *answer);
	glGetDoublev(name, answer);
	return answer[0] + 3 * answer[1] + 7 * answer[2] + 13 * answer[3];
}

static bool changes_by_itself(GLenum name) {
	const bool free_memory = (name >= 0x9047 && name <= 0x904b) || (name >= 0x87fb && name <= 0x87fd);
	return name == GL_TIMESTAMP || free_memory;
}

static void take(snapshot *s) {
	for (GLenum name = 0; name < NAMES; name++) {
		s->plain[name] = changes_by_itself(name) ? 0 : ask(name);
		for (GLuint index = 0; index < 2; index++) {
			GLint64 answer[16] = {0};
			glGetInteger64i_v(name, index, answer);
			s->indexed[index][name] = (double)(answer[0] + 3 * answer[1] + 7 * answer[2] + 13 * answer[3]);
		}
	}
	s->indexed[1][GL_SCISSOR_TEST] = glIsEnabledi(GL_SCISSOR_TEST, 1);
	for (GLenum unit = 0; unit < UNITS; unit++) {
		glActiveTexture(GL_TEXTURE0 + unit);
		s->units[unit] = ask(GL_TEXTURE_BINDING_2D) + 3 * ask(GL_TEXTURE_BINDING_2D_ARRAY) + 7 * ask(GL_TEXTURE_BINDING_BUFFER) +
		                 13 * ask(GL_TEXTURE_BINDING_2D_MULTISAMPLE) + 29 * ask(GL_SAMPLER_BINDING);
	}
	glActiveTexture((GLenum)s->plain[GL_ACTIVE_TEXTURE]);
	clear_errors();
}

static void expect_unchanged(const snapshot *before) {
	static snapshot now;
	CHECK(glGetError() == GL_NO_ERROR);
	take(&now);
	for (int name = 0; name < NAMES; name++) {
		if (now.plain[name] != before->plain[name] || now.indexed[0][name] != before->indexed[0][name] ||
		    now.indexed[1][name] != before->indexed[1][name]) {
			fprintf(stderr, "the state 0x%04X has changed\n", (unsigned)name);
			exit(1);
		}
	}
	CHECK(memcmp(now.units, before->units, sizeof now.units) == 0);
}

static GLuint new_buffer(GLenum target) {
	GLuint buffer;
	glGenBuffers(1, &buffer);
	glBindBuffer(target, buffer);
	glBufferData(target, 1024, NULL, GL_STATIC_DRAW);
	return buffer;
}

static void bind_strangers(void) {
	const GLenum kinds[] = {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BUFFER, GL_TEXTURE_2D_MULTISAMPLE};
	GLuint name;
	for (GLuint unit = 0; unit < UNITS; unit++) {
		glActiveTexture(GL_TEXTURE0 + unit);
		for (int kind = 0; kind < 4; kind++) {
			glGenTextures(1, &name);
			glBindTexture(kinds[kind], name);
		}
		glGenSamplers(1, &name);
		glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
		glBindSampler(unit, name);
	}
	glGenVertexArrays(1, &name);
	glBindVertexArray(name);
	glBindBufferRange(GL_UNIFORM_BUFFER, 0, new_buffer(GL_UNIFORM_BUFFER), 256, 64);
	const GLenum targets[] = {GL_UNIFORM_BUFFER, GL_ARRAY_BUFFER, GL_TEXTURE_BUFFER, GL_PIXEL_UNPACK_BUFFER};
	for (int i = 0; i < 4; i++) {
		new_buffer(targets[i]);
	}
	const GLuint program = glCreateProgram(), shader = glCreateShader(GL_VERTEX_SHADER);
	const char *source = "#version 330\nvoid main() { gl_Position = vec4(0); }";
	glShaderSource(shader, 1, &source, NULL);
	glCompileShader(shader);
	glAttachShader(program, shader);
	glLinkProgram(program);
	glUseProgram(program);
}

static void turn_hostile(void) {
	const GLenum capabilities[] = {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DEPTH_CLAMP, GL_STENCIL_TEST, GL_SCISSOR_TEST,
		GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB, GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
		GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_CLIP_DISTANCE0, GL_PRIMITIVE_RESTART};
	for (size_t i = 0; i < sizeof capabilities / sizeof *capabilities; i++) {
		glEnable(capabilities[i]);
	}
	glDisable(GL_MULTISAMPLE);
	glDisablei(GL_BLEND, 1);
	glCullFace(GL_FRONT_AND_BACK);
	glFrontFace(GL_CW);
	glStencilFunc(GL_NEVER, 0, 1);
	glScissor(0, 0, 1, 1);
	glViewport(1, 2, 3, 4);
	glLogicOp(GL_CLEAR);
	glSampleCoverage(0, GL_FALSE);
	glSampleMaski(0, 0);
	glColorMask(GL_FALSE, GL_FALSE, GL_TRUE, GL_FALSE);
	glColorMaski(1, GL_TRUE, GL_FALSE, GL_FALSE, GL_FALSE);
	glDepthMask(GL_FALSE);
	glDepthFunc(GL_NEVER);
	glDepthRange(0.25, 0.5);
	glClearColor(0.1f, 0.2f, 0.3f, 0.4f);
	glBlendColor(0.4f, 0.3f, 0.2f, 0.1f);
	glBlendEquationSeparate(GL_MIN, GL_MAX);
	glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_SRC_ALPHA);
	glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
	glPolygonOffset(100, 1000);
	glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
	glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
	glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
	glPixelStorei(GL_UNPACK_SKIP_ROWS, 5);
	glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
	if (modern) {
		glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
		glViewportIndexedf(1, 5, 6, 7, 8);
		glDisablei(GL_SCISSOR_TEST, 1);
		glBlendFunci(1, GL_ONE, GL_ONE);
	}
	if (compatibility) {
		glEnable(GL_ALPHA_TEST);
		glAlphaFunc(GL_NEVER, 0);
		glPolygonMode(GL_BACK, GL_LINE);
	}
	bind_strangers();
	CHECK(glGetError() == GL_NO_ERROR);
}

// Clears to blue, with a wall over the left half.
static void draw_scene(GLuint framebuffer) {
	glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	glClearColor(0, 0, 1, 1);
	glClearDepth(1);
	glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
	glEnable(GL_SCISSOR_TEST);
	glScissor(0, 0, SIDE / 2, SIDE);
	glClearDepth(0.5);
	glClear(GL_DEPTH_BUFFER_BIT);
	glDisable(GL_SCISSOR_TEST);
}

// It has a second draw buffer, from which it also reads.
static GLuint new_framebuffer(void) {
	const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_DEPTH_STENCIL_ATTACHMENT};
	GLuint framebuffer, buffer;
	glGenFramebuffers(1, &framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	for (int i = 0; i < 3; i++) {
		glGenRenderbuffers(1, &buffer);
		glBindRenderbuffer(GL_RENDERBUFFER, buffer);
		glRenderbufferStorage(GL_RENDERBUFFER, i < 2 ? GL_RGBA8 : GL_DEPTH24_STENCIL8, SIDE, SIDE);
		glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, buffer);
	}
	glDrawBuffers(2, attachments);
	glReadBuffer(GL_COLOR_ATTACHMENT1);
	return framebuffer;
}

typedef struct {
	unsigned char color[SIDE][SIDE][3];
	float depth[SIDE][SIDE];
} picture;

static picture read_picture(GLuint framebuffer, GLenum buffer) {
	picture p;
	glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	glReadBuffer(buffer);
	glReadPixels(0, 0, SIDE, SIDE, GL_RGB, GL_UNSIGNED_BYTE, p.color);
	glReadPixels(0, 0, SIDE, SIDE, GL_DEPTH_COMPONENT, GL_FLOAT, p.depth);
	CHECK(glGetError() == GL_NO_ERROR);
	return p;
}

static bool shows(const unsigned char pixel[3], int red, int green, int blue) {
	return pixel[0] == red && pixel[1] == green && pixel[2] == blue;
}

static void check_picture(const picture *p) {
	const int middle = SIDE / 2;
	CHECK(shows(p->color[middle][middle - 2], 0, 0, 255) && about(p->depth[middle][middle - 2], 0.5)); // the wall
	CHECK(shows(p->color[middle][middle + 2], 255, 0, 0) && about(p->depth[middle][middle + 2], 0.75)); // the crate, 4 m away
	const unsigned char *glow = p->color[middle][middle + 5];
	CHECK(glow[0] == 0 && glow[1] > 20 && glow[2] == 255 && p->depth[middle][middle + 5] == 1);
}

static void *find_nothing(const char *name) {
	(void)name;
	return NULL;
}

static void check_mistakes(mote_world w, mote_gl_renderer renderer, mote_gl_options options) {
	FAILS(mote_gl_new(w, NULL), "null pointer");
	FAILS(mote_gl_new(w, find_nothing), "does not find");
	FAILS(mote_gl_draw(w, renderer, NULL), "null pointer");
	FAILS(mote_gl_draw(w, 0, &options), "no such renderer");
	options.output = 256;
	FAILS(mote_gl_draw(w, renderer, &options), "no output");
	options.output = MOTE_GL_FINISHED;
	options.solids = MOTE_GL_SOLIDS_IN_TEXTURE;
	options.depth_texture = 12345;
	FAILS(mote_gl_draw(w, renderer, &options), "no texture");
	options.framebuffer = 12345;
	FAILS(mote_gl_draw(w, renderer, &options), "no framebuffer");
	GLuint query;
	glGenQueries(1, &query);
	glBeginQuery(GL_SAMPLES_PASSED, query);
	FAILS(mote_gl_draw(w, renderer, &options), "occlusion query");
	glEndQuery(GL_SAMPLES_PASSED);
}

static void open_window(bool core) {
	CHECK(SDL_Init(SDL_INIT_VIDEO) == 0);
	if (core) {
		SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
		SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
		SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
	}
	SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
	SDL_Window *window = SDL_CreateWindow("test", 0, 0, SIDE, SIDE, SDL_WINDOW_OPENGL);
	check(window && SDL_GL_CreateContext(window), __FILE__, __LINE__, "a window opens", SDL_GetError());
	modern = strcmp((const char *)glGetString(GL_VERSION), "4.5") > 0;
}

int main(int count, char **arguments) {
	CHECK(count == 2);
	compatibility = strcmp(arguments[1], "core") != 0;
	const mote_world w = mote_world_new(1);
	FAILS(mote_gl_new(w, find_nothing), "OpenGL 3.3");
	open_window(!compatibility);
	if (strcmp(arguments[1], "old") == 0) {
		FAILS(mote_gl_new(w, SDL_GL_GetProcAddress), "needs OpenGL 3.3 or newer");
		return 0;
	}
	WORKS(mote_play(w, load(w, "crate.moteplay"), NULL, 1));
	run(w, 30);
	mote_gl_options options = {.viewport = {0, 0, SIDE, SIDE}, .write_depth = true,
		.projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -2, 0}};
	memcpy(options.view, AT(0, 0, -5), sizeof options.view);

	mote_gl_renderer calm, renderer;
	WORKS(calm = mote_gl_new(w, SDL_GL_GetProcAddress));
	draw_scene(0);
	WORKS(mote_gl_draw(w, calm, &options));
	const picture wanted = read_picture(0, GL_BACK);
	check_picture(&wanted);

	draw_scene(0);
	const GLuint framebuffer = new_framebuffer();
	draw_scene(framebuffer);
	turn_hostile();
	static snapshot before;
	take(&before);
	glEnable(GL_TEXTURE0); // leaves an error waiting
	WORKS(renderer = mote_gl_new(w, SDL_GL_GetProcAddress));
	glEnable(GL_TEXTURE0);
	WORKS(mote_gl_draw(w, renderer, &options));
	options.framebuffer = framebuffer;
	WORKS(mote_gl_draw(w, renderer, &options));
	check_mistakes(w, renderer, options);
	size_t calls = 0;
	mote_lamp lamp;
	WORKS(mote_gl_get_calls(w, renderer, &calls) && calls > 0);
	WORKS(mote_gl_lamps(w, renderer, &lamp, 1) > 0 && lamp.radius == 3);
	WORKS(mote_gl_free(w, renderer));
	FAILS(mote_gl_free(w, renderer), "no such renderer");
	expect_unchanged(&before);

	glDisable(GL_FRAMEBUFFER_SRGB);
	picture got = read_picture(0, GL_BACK);
	CHECK(memcmp(&got, &wanted, sizeof got) == 0);
	got = read_picture(framebuffer, GL_COLOR_ATTACHMENT0);
	CHECK(memcmp(got.color, wanted.color, sizeof got.color) == 0);
	check_picture(&got);
	got = read_picture(framebuffer, GL_COLOR_ATTACHMENT1);
	CHECK(shows(got.color[SIDE / 2][SIDE / 2 + 2], 0, 0, 255));
	return 0;
}
