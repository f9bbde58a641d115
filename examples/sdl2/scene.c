#include "scene.h"

#include <SDL.h>
#include <SDL_opengl.h>

// The functions beyond OpenGL 1.1, which have to be looked up.
static PFNGLCREATEPROGRAMPROC create_program;
static PFNGLCREATESHADERPROC create_shader;
static PFNGLSHADERSOURCEPROC shader_source;
static PFNGLCOMPILESHADERPROC compile_shader;
static PFNGLATTACHSHADERPROC attach_shader;
static PFNGLLINKPROGRAMPROC link_program;
static PFNGLUSEPROGRAMPROC use_program;
static PFNGLGENVERTEXARRAYSPROC gen_vertex_arrays;
static PFNGLBINDVERTEXARRAYPROC bind_vertex_array;
static PFNGLGETUNIFORMLOCATIONPROC uniform_location;
static PFNGLUNIFORM1IPROC uniform_int;
static PFNGLUNIFORM1FVPROC uniform_floats;
static PFNGLUNIFORM3FVPROC uniform_vectors;
static PFNGLUNIFORMMATRIX4FVPROC uniform_matrices;

static GLuint program;

#define QUOTED(text) #text
#define TEXT_OF(macro) QUOTED(macro)

// A box needs no vertex data: its 36 corners follow from their numbers.
static const char *const vertex_shader =
	"#version 330 core\n"
	"uniform mat4 view, projection;\n"
	"uniform vec3 box[3]; // its middle, half its size, and its colour\n"
	"out vec3 place, normal;\n"
	"void main() {\n"
	"  int face = gl_VertexID / 6, corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];\n"
	"  vec3 point = vec3((ivec3(face, corner, corner >> 1) & 1) * 2 - 1);\n"
	"  normal = vec3(point.x, 0, 0);\n"
	"  for (int turn = 0; turn < face / 2; turn++) { point = point.zxy; normal = normal.zxy; }\n"
	"  place = box[0] + box[1] * point;\n"
	"  gl_Position = projection * (view * vec4(place, 1));\n"
	"}\n";

static const char *const fragment_shader =
	"#version 330 core\n"
	"uniform vec3 box[3];\n"
	"uniform float lamps[7 * " TEXT_OF(MOST_LAMPS) "]; // each is a mote_lamp\n"
	"uniform int lampCount;\n"
	"in vec3 place, normal;\n"
	"out vec4 color;\n"
	"vec3 three(int first) { return vec3(lamps[first], lamps[first + 1], lamps[first + 2]); }\n"
	"void main() {\n"
	"  vec3 light = vec3(0.1, 0.12, 0.18) * (1.0 + dot(normal, vec3(0.3, 0.5, 0.4)));\n"
	"  for (int at = 0; at < 7 * lampCount; at += 7) {\n"
	"    vec3 way = three(at) - place;\n"
	"    float d = max(length(way), 0.1), window = max(1.0 - pow(d / lamps[at + 3], 4.0), 0.0);\n"
	"    light += three(at + 4) * window * window / (d * d) * max(dot(normal, way / d), 0.0);\n"
	"  }\n"
	"  color = vec4(pow(box[2] * light, vec3(1.0 / 2.2)), 1);\n"
	"}\n";

static const float boxes[][9] = {
	{0, -0.1f, 0, 6, 0.1f, 6, 0.25f, 0.25f, 0.25f},
	{0, 1.2f, 0, 0.45f, 1.2f, 0.45f, 0.6f, 0.55f, 0.5f},
	{0.7f, 0.3f, 3.2f, 0.3f, 0.3f, 0.3f, 0.6f, 0.35f, 0.15f},
	{3.2f, 0.45f, -0.2f, 0.12f, 0.45f, 0.9f, 0.45f, 0.45f, 0.5f},
	{-2.6f, 0.9f, 0.6f, 0.2f, 0.9f, 0.2f, 0.6f, 0.55f, 0.5f},
};

#define FIND(function, name) (*(void **)&(function) = SDL_GL_GetProcAddress(name))

static void add_shader(GLenum kind, const char *source) {
	const GLuint shader = create_shader(kind);
	shader_source(shader, 1, &source, NULL);
	compile_shader(shader);
	attach_shader(program, shader);
}

bool scene_open(void) {
	if (!(FIND(create_program, "glCreateProgram") && FIND(create_shader, "glCreateShader") && FIND(shader_source, "glShaderSource") &&
	      FIND(compile_shader, "glCompileShader") && FIND(attach_shader, "glAttachShader") && FIND(link_program, "glLinkProgram") &&
	      FIND(use_program, "glUseProgram") && FIND(gen_vertex_arrays, "glGenVertexArrays") &&
	      FIND(bind_vertex_array, "glBindVertexArray") && FIND(uniform_location, "glGetUniformLocation") &&
	      FIND(uniform_int, "glUniform1i") && FIND(uniform_floats, "glUniform1fv") && FIND(uniform_vectors, "glUniform3fv") &&
	      FIND(uniform_matrices, "glUniformMatrix4fv"))) {
		return false;
	}
	program = create_program();
	add_shader(GL_VERTEX_SHADER, vertex_shader);
	add_shader(GL_FRAGMENT_SHADER, fragment_shader);
	link_program(program);
	use_program(program);
	GLuint vertex_array;
	gen_vertex_arrays(1, &vertex_array);
	bind_vertex_array(vertex_array);
	glEnable(GL_DEPTH_TEST);
	glClearColor(0.05f, 0.06f, 0.1f, 1);
	return glGetError() == GL_NO_ERROR;
}

void scene_draw(const mote_gl_options *camera, const mote_lamp *lamps, int lamp_count) {
	glViewport(0, 0, camera->viewport[2], camera->viewport[3]);
	glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
	uniform_matrices(uniform_location(program, "view"), 1, GL_FALSE, camera->view);
	uniform_matrices(uniform_location(program, "projection"), 1, GL_FALSE, camera->projection);
	uniform_floats(uniform_location(program, "lamps"), 7 * lamp_count, lamps->position);
	uniform_int(uniform_location(program, "lampCount"), lamp_count);
	for (size_t i = 0; i < SDL_arraysize(boxes); i++) {
		uniform_vectors(uniform_location(program, "box"), 3, boxes[i]);
		glDrawArrays(GL_TRIANGLES, 0, 36);
	}
}

bool scene_save(const char *path, int width, int height) {
	SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
	if (!picture) {
		return false;
	}
	for (int row = 0; row < height; row++) {
		glReadPixels(0, height - 1 - row, width, 1, GL_RGB, GL_UNSIGNED_BYTE, (char *)picture->pixels + row * picture->pitch);
	}
	const bool saved = SDL_SaveBMP(picture, path) == 0;
	SDL_FreeSurface(picture);
	return saved;
}
