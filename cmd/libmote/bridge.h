// Types for the Go functions that mote.c calls. Go cannot say "const" in any other way.

#ifndef MOTE_BRIDGE_H
#define MOTE_BRIDGE_H

#include <stdlib.h>

#include "mote.h"

typedef const char const_char;
typedef const float const_float;
typedef const uint8_t const_byte;
typedef const uint32_t const_index;
typedef const mote_instance const_instance;
typedef const mote_camera const_camera;
typedef const mote_draw_options const_draw_options;
typedef const mote_settings const_settings;
typedef const mote_budget const_budget;

#endif
