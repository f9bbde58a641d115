//go:build motegl

package main

/*
#include "bridge.h"
#include "mote_gl.h"

typedef const mote_gl_options const_gl_options;

void *find_gl_function(mote_gl_loader loader, const char *name);
*/
import "C"

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glstate"
	"mote/internal/look"
	"mote/internal/overlay"
	"mote/internal/render"
	"mote/internal/render/lens"
	"mote/play"
)

// glRenderer is what a mote_gl_renderer stands for.
type glRenderer struct {
	*overlay.Renderer
	guard   *glstate.Guard
	only    []play.Instance
	light   play.Light
	grading overlay.Grading
}

// functions guards OpenGL's functions, which the whole process shares, and which each new renderer loads again.
var functions sync.RWMutex

func loadFunctions(loader C.mote_gl_loader) error {
	find := func(name string) unsafe.Pointer {
		text := C.CString(name)
		defer C.free(unsafe.Pointer(text))
		return C.find_gl_function(loader, text)
	}
	// This is checked before any is replaced, so that other renderers go on working.
	for _, name := range [...]string{"glGetString", "glDrawArrays", "glBindSampler"} {
		if find(name) == nil {
			return fmt.Errorf("the loader does not find %s; Mote needs a current context of OpenGL 3.3 or newer", name)
		}
	}
	functions.Lock()
	defer functions.Unlock()
	if err := gl.InitWithProcAddrFunc(find); err != nil {
		return err
	}
	text := gl.GetString(gl.VERSION)
	if text == nil {
		return errors.New("no OpenGL context is current on this thread")
	}
	version := gl.GoStr(text)
	var major, minor int
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err != nil || major < 3 || major == 3 && minor < 3 {
		return fmt.Errorf("the context is OpenGL %s, and Mote needs OpenGL 3.3 or newer", strings.TrimPrefix(version, "OpenGL "))
	}
	return nil
}

//export goGLNew
func goGLNew(handle C.mote_world, loader C.mote_gl_loader) (made C.mote_gl_renderer) {
	call(handle, func(w *world) error {
		if loader == nil {
			return isNull("loader")
		}
		if err := loadFunctions(loader); err != nil {
			return err
		}
		functions.RLock()
		defer functions.RUnlock()
		r := &glRenderer{guard: glstate.New(), only: []play.Instance{}}
		err := r.guard.Run(func() (err error) {
			r.Renderer, err = overlay.New()
			return err
		})
		if err != nil {
			return err
		}
		made = C.mote_gl_renderer(play.NewID())
		if w.renderers == nil {
			w.renderers = map[uint64]any{}
		}
		w.renderers[uint64(made)] = r
		return nil
	})
	return made
}

func (w *world) renderer(handle C.mote_gl_renderer) (*glRenderer, error) {
	r, exists := w.renderers[uint64(handle)].(*glRenderer)
	if !exists {
		return nil, errors.New("the world has no such renderer")
	}
	return r, nil
}

//export goGLFree
func goGLFree(handle C.mote_world, renderer C.mote_gl_renderer) C.bool {
	return call(handle, func(w *world) error {
		r, err := w.renderer(renderer)
		if err != nil {
			return err
		}
		functions.RLock()
		defer functions.RUnlock()
		delete(w.renderers, uint64(renderer))
		r.Close()
		return nil
	})
}

//export goGLDraw
func goGLDraw(handle C.mote_world, renderer C.mote_gl_renderer, given *C.const_gl_options) C.bool {
	return call(handle, func(w *world) error {
		r, err := w.renderer(renderer)
		if err != nil {
			return err
		}
		options, err := r.convert(w, given)
		if err != nil {
			return err
		}
		functions.RLock()
		defer functions.RUnlock()
		return r.guard.RunOn(options.Framebuffer, func() error {
			if options.Depth == render.TextureDepth && options.DepthTexture != 0 && !gl.IsTexture(options.DepthTexture) {
				return fmt.Errorf("the current context has no texture %d", options.DepthTexture)
			}
			return r.Draw(w.play, &options)
		})
	})
}

func (r *glRenderer) convert(w *world, o *C.const_gl_options) (overlay.Options, error) {
	if o == nil {
		return overlay.Options{}, isNull("options")
	}
	options := overlay.Options{
		View: *(*[16]float32)(unsafe.Pointer(&o.view)), Projection: *(*[16]float32)(unsafe.Pointer(&o.projection)),
		DepthRange: lens.DepthRange(choice(o.depth_range)),
		Host: render.Host{
			Framebuffer: uint32(o.framebuffer), Viewport: *(*[4]int32)(unsafe.Pointer(&o.viewport)),
			Depth: render.DepthSource(choice(o.solids)), DepthTexture: uint32(o.depth_texture),
			Output: render.HostOutput(choice(o.output)), WriteDepth: bool(o.write_depth), Alone: bool(o.alone), Rehearse: bool(o.prepare),
		},
	}
	chosen, err := array("only", o.only, o.only_count)
	if o.only != nil {
		r.only = r.only[:0]
		for _, instance := range chosen {
			r.only = append(r.only, w.instance(instance))
		}
		options.Only = r.only
	}
	if l := o.light; l != nil {
		r.light = play.Light{Toward: goVector(l.toward), Color: goVector(l.color), Ambient: goVector(l.ambient)}
		options.Light = &r.light
	}
	if g := o.grading; g != nil {
		r.grading = overlay.Grading{
			Exposure: float32(g.exposure), Bloom: float32(g.bloom), BloomThreshold: float32(g.bloom_threshold),
			BloomSpread: float32(g.bloom_spread), ToneMap: look.ToneMap(choice(g.tone_map)),
		}
		options.Grading = &r.grading
	}
	return options, err
}

// choice narrows one of an enum, without wrapping a wrong value round to a right one.
func choice(value C.int) uint8 { return uint8(min(uint32(value), math.MaxUint8)) }

//export goGLLamps
func goGLLamps(handle C.mote_world, renderer C.mote_gl_renderer, out *C.mote_lamp, capacity C.size_t) C.size_t {
	return list(handle, out, capacity, func(w *world, into []C.mote_lamp) (int, error) {
		r, err := w.renderer(renderer)
		if err != nil {
			return 0, err
		}
		return copyLamps(into, r.Lamps()), nil
	})
}

//export goGLGetCalls
func goGLGetCalls(handle C.mote_world, renderer C.mote_gl_renderer, out *C.size_t) C.bool {
	return get(handle, out, func(w *world) (C.size_t, error) {
		r, err := w.renderer(renderer)
		if err != nil {
			return 0, err
		}
		return C.size_t(r.Calls()), nil
	})
}
