// The game's own drawing: a floor and some blocks. It asks nothing of Mote but the lamps.

#ifndef SCENE_H
#define SCENE_H

#include <mote_gl.h>

#define MOST_LAMPS 16

// Sets OpenGL up, once. Mote's draws leave all of that as it is.
bool scene_open(void);

// Clears the window and draws the solids, with the camera and the viewport of the options.
void scene_draw(const mote_gl_options *camera, const mote_lamp *lamps, int lamp_count);

// Saves the window's picture as a BMP file.
bool scene_save(const char *path, int width, int height);

#endif
