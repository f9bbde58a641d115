// The few EGL calls that a context with no display needs. Displays and contexts are opaque pointers.

#include <stdbool.h>

// mote_egl_load opens libEGL.so.1, and reports whether it has the functions used here.
bool mote_egl_load(void);

// mote_egl_gpu_displays lists the displays of real GPUs, and returns how many it wrote.
int mote_egl_gpu_displays(void **displays, int capacity);

// mote_egl_surfaceless_display returns Mesa's display without a window system, or NULL.
void *mote_egl_surfaceless_display(void);

// mote_egl_create returns a new core context, or NULL. It shares its objects with share, unless that is NULL.
void *mote_egl_create(void *display, void *share, int major, int minor, bool debug, bool reports_resets);

// mote_egl_attach makes the context current on this thread, and reports whether it could.
bool mote_egl_attach(void *display, void *context);

// mote_egl_detach leaves this thread with no current context.
void mote_egl_detach(void *display);

void mote_egl_destroy(void *display, void *context);

void *mote_egl_address(const char *name);
