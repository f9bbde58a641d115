// The few EGL calls that a context with no display needs. Displays and contexts are opaque pointers.

#include <stdbool.h>

// mote_egl_load opens libEGL.so.1, and reports whether it has the functions used here.
bool mote_egl_load(void);

// mote_egl_gpu_displays lists the displays of real GPUs, and returns how many it wrote.
int mote_egl_gpu_displays(void **displays, int capacity);

// mote_egl_surfaceless_display returns Mesa's display without a window system, or NULL.
void *mote_egl_surfaceless_display(void);

// mote_egl_open makes a new core context current on this thread, or returns NULL.
void *mote_egl_open(void *display, int major, int minor, bool debug);

void mote_egl_close(void *display, void *context);

void *mote_egl_address(const char *name);
