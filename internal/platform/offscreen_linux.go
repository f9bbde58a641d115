package platform

// #cgo LDFLAGS: -ldl
// #include <stdlib.h>
// #include "egl_linux.h"
import "C"

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"unsafe"
)

// eglDisplays lists the displays worth trying, best first.
var eglDisplays = sync.OnceValues(func() ([]unsafe.Pointer, error) {
	// Mesa warns about every device that it may not open, though a later one serves.
	if os.Getenv("EGL_LOG_LEVEL") == "" {
		_ = os.Setenv("EGL_LOG_LEVEL", "fatal") // it fails only on a malformed name
	}
	if !C.mote_egl_load() {
		return nil, errors.New("libEGL.so.1 is missing or too old; on Debian and Ubuntu, install libegl1")
	}
	gpus := make([]unsafe.Pointer, 8)
	count := C.mote_egl_gpu_displays(unsafe.SliceData(gpus), C.int(len(gpus)))
	if software := os.Getenv("LIBGL_ALWAYS_SOFTWARE"); software == "1" || software == "true" {
		count = 0
	}
	return append(gpus[:count], C.mote_egl_surfaceless_display()), nil
})

// eglOpening serialises the first use of a display, which not every driver guards itself.
var eglOpening sync.Mutex

func openOffscreen(debug bool) (release func(), err error) {
	displays, err := eglDisplays()
	if err != nil {
		return nil, err
	}
	eglOpening.Lock()
	defer eglOpening.Unlock()
	runtime.LockOSThread()
	for _, display := range displays {
		for _, version := range versions {
			context := C.mote_egl_open(display, C.int(version.major), C.int(version.minor), C.bool(debug))
			if context == nil {
				continue
			}
			release = func() {
				C.mote_egl_close(display, context)
				runtime.UnlockOSThread()
			}
			if err := loadFunctions(eglAddress); err != nil {
				release()
				return nil, err
			}
			return release, nil
		}
	}
	runtime.UnlockOSThread()
	return nil, fmt.Errorf("%w through EGL; on Debian and Ubuntu, libegl-mesa0 and libgl1-mesa-dri provide it in software", errNoOpenGL)
}

func eglAddress(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.mote_egl_address(text)
}
