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

// offscreen is an EGL context.
type offscreen struct {
	display, context unsafe.Pointer
	request          request
}

func openOffscreen(debug bool) (*offscreen, error) {
	displays, err := eglDisplays()
	if err != nil {
		return nil, err
	}
	eglOpening.Lock()
	defer eglOpening.Unlock()
	runtime.LockOSThread()
	for _, display := range displays {
		for _, request := range requests(debug) {
			o := createOffscreen(display, nil, request)
			if o == nil {
				continue
			}
			if o.attach() != nil {
				o.destroy()
				continue
			}
			if err := loadFunctions(eglAddress); err != nil {
				o.close()
				return nil, err
			}
			return o, nil
		}
	}
	runtime.UnlockOSThread()
	return nil, fmt.Errorf("%w through EGL; on Debian and Ubuntu, libegl-mesa0 and libgl1-mesa-dri provide it in software",
		errNoOpenGL)
}

// createOffscreen returns nil if the driver refuses the request.
func createOffscreen(display, share unsafe.Pointer, r request) *offscreen {
	context := C.mote_egl_create(display, share, C.int(r.major), C.int(r.minor), C.bool(r.debug), C.bool(r.reportsResets))
	if context == nil {
		return nil
	}
	return &offscreen{display: display, context: context, request: r}
}

func (o *offscreen) share() (*Shared, error) {
	eglOpening.Lock()
	defer eglOpening.Unlock()
	other := createOffscreen(o.display, o.context, o.request)
	if other == nil {
		return nil, errCannotShare
	}
	return &Shared{attach: other.attach, detach: other.detach, destroy: other.destroy}, nil
}

func (o *offscreen) attach() error {
	if !C.mote_egl_attach(o.display, o.context) {
		return errors.New("EGL refuses to make it current")
	}
	return nil
}

func (o *offscreen) detach() { C.mote_egl_detach(o.display) }

func (o *offscreen) destroy() { C.mote_egl_destroy(o.display, o.context) }

func (o *offscreen) close() {
	o.detach()
	o.destroy()
	runtime.UnlockOSThread()
}

func eglAddress(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.mote_egl_address(text)
}
