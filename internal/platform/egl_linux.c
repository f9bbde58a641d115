// EGL is loaded at run time and declared here, so that Mote builds and starts where it is not installed.

#include "egl_linux.h"

#include <dlfcn.h>
#include <stdint.h>
#include <string.h>

enum {
	EGL_PBUFFER_BIT = 0x0001,
	EGL_OPENGL_BIT = 0x0008,
	EGL_SURFACE_TYPE = 0x3033,
	EGL_NONE = 0x3038,
	EGL_RENDERABLE_TYPE = 0x3040,
	EGL_EXTENSIONS = 0x3055,
	EGL_CONTEXT_MAJOR_VERSION = 0x3098,
	EGL_OPENGL_API = 0x30A2,
	EGL_CONTEXT_MINOR_VERSION = 0x30FB,
	EGL_CONTEXT_FLAGS_KHR = 0x30FC,
	EGL_CONTEXT_OPENGL_PROFILE_MASK = 0x30FD,
	EGL_PLATFORM_DEVICE_EXT = 0x313F,
	EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY = 0x31BD,
	EGL_LOSE_CONTEXT_ON_RESET = 0x31BF,
	EGL_PLATFORM_SURFACELESS_MESA = 0x31DD,
	EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT = 1,
	EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR = 1,
	EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR = 2,
};

static struct {
	void *(*GetProcAddress)(const char *name);
	unsigned (*Initialize)(void *display, int32_t *major, int32_t *minor);
	unsigned (*BindAPI)(unsigned api);
	unsigned (*ChooseConfig)(void *display, const int32_t *wanted, void **configs, int32_t capacity, int32_t *count);
	void *(*CreateContext)(void *display, void *config, void *share, const int32_t *attributes);
	unsigned (*MakeCurrent)(void *display, void *draw, void *read, void *context);
	unsigned (*DestroyContext)(void *display, void *context);
	unsigned (*ReleaseThread)(void);
	void *(*GetPlatformDisplayEXT)(unsigned platform, void *native, const int32_t *attributes);
	unsigned (*QueryDevicesEXT)(int32_t capacity, void **devices, int32_t *count);
	const char *(*QueryDeviceStringEXT)(void *device, int32_t name);
} egl;

#define CORE(name) (egl.name = dlsym(library, "egl" #name))
#define EXTENSION(name) (egl.name = egl.GetProcAddress("egl" #name))

bool mote_egl_load(void) {
	void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
	if (!library || !CORE(GetProcAddress)) {
		return false;
	}
	EXTENSION(QueryDevicesEXT);
	EXTENSION(QueryDeviceStringEXT);
	return CORE(Initialize) && CORE(BindAPI) && CORE(ChooseConfig) && CORE(CreateContext) && CORE(MakeCurrent) &&
	       CORE(DestroyContext) && CORE(ReleaseThread) && EXTENSION(GetPlatformDisplayEXT);
}

int mote_egl_gpu_displays(void **displays, int capacity) {
	void *devices[32];
	int32_t count = 0;
	if (!egl.QueryDevicesEXT || !egl.QueryDeviceStringEXT ||
	    !egl.QueryDevicesEXT(sizeof devices / sizeof *devices, devices, &count)) {
		return 0;
	}
	int found = 0;
	for (int i = 0; i < count && found < capacity; i++) {
		const char *extensions = egl.QueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
		if (extensions && strstr(extensions, "EGL_MESA_device_software")) {
			continue;
		}
		displays[found++] = egl.GetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
	}
	return found;
}

void *mote_egl_surfaceless_display(void) {
	return egl.GetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
}

void *mote_egl_create(void *display, void *share, int major, int minor, bool debug, bool reports_resets) {
	const int32_t wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
	void *config = NULL;
	int32_t count = 0;
	if (!display || !egl.Initialize(display, NULL, NULL) || !egl.BindAPI(EGL_OPENGL_API) ||
	    !egl.ChooseConfig(display, wanted, &config, 1, &count) || count == 0) {
		return NULL;
	}
	const int32_t attributes[] = {
		EGL_CONTEXT_MAJOR_VERSION, major,
		EGL_CONTEXT_MINOR_VERSION, minor,
		EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
		EGL_CONTEXT_FLAGS_KHR, EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR | (debug ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0),
		reports_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE, EGL_LOSE_CONTEXT_ON_RESET,
		EGL_NONE,
	};
	return egl.CreateContext(display, config, share, attributes);
}

bool mote_egl_attach(void *display, void *context) {
	return egl.BindAPI(EGL_OPENGL_API) && egl.MakeCurrent(display, NULL, NULL, context);
}

void mote_egl_detach(void *display) {
	egl.MakeCurrent(display, NULL, NULL, NULL);
	egl.ReleaseThread();
}

// The display stays initialised: EGL does not count its users, and other threads may have contexts on it.
void mote_egl_destroy(void *display, void *context) {
	egl.DestroyContext(display, context);
}

void *mote_egl_address(const char *name) {
	return egl.GetProcAddress(name);
}
