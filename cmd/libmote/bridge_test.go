package main

import (
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"mote/play"
)

// A test cannot import "C", so these use the names that cgo gives to its types.

func TestTypesThatAreCopiedWholeHaveOneLayout(t *testing.T) {
	for inC, inGo := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[_Ctype_mote_particle](): reflect.TypeFor[play.Particle](),
		reflect.TypeFor[_Ctype_mote_vertex]():   reflect.TypeFor[play.Vertex](),
	} {
		if inC.Size() != inGo.Size() || inC.NumField() != inGo.NumField() {
			t.Fatalf("%v and %v differ in size", inC, inGo)
		}
		for i := range inC.NumField() {
			if a, b := inC.Field(i), inGo.Field(i); !strings.EqualFold(a.Name, b.Name) || a.Offset != b.Offset {
				t.Errorf("C has %s at %d, where Go has %s at %d", a.Name, a.Offset, b.Name, b.Offset)
			}
		}
	}
}

func newWorld(t *testing.T) _Ctype_mote_world {
	t.Helper()
	var cause [128]_Ctype_char
	handle := goWorldNew(&_Ctype_mote_settings{threads: 2}, &cause[0], 128)
	t.Cleanup(func() { goWorldFree(handle) })
	return handle
}

func errorOf(handle _Ctype_mote_world) string {
	message, _ := text("the error", goError(handle))
	return message
}

func cText(s string) *_Ctype_char {
	return (*_Ctype_char)(unsafe.Pointer(unsafe.StringData(s + "\x00")))
}

func TestAPanicFailsOneCall(t *testing.T) {
	handle := newWorld(t)
	worked := bool(call(handle, func(*world) error { panic("on purpose") }))
	if worked || !strings.Contains(errorOf(handle), "on purpose") {
		t.Errorf("the error is %q", errorOf(handle))
	}
	if !goUpdate(handle, 0.1) {
		t.Error(errorOf(handle))
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	// Go makes an interface of a number below 256 with no allocation, which would hide one.
	for range 256 {
		play.NewID()
	}
	handle := newWorld(t)
	start := func(path string) _Ctype_mote_instance {
		data := exported(t, path)
		return goPlay(handle, goLoad(handle, (*_Ctype_uint8_t)(&data[0]), _Ctype_size_t(len(data))), nil, 1)
	}
	var (
		jet, gun              = start("testdata/jet.mote"), start("testdata/gun.mote")
		ball                  = goAddSphere(handle, nil, 1)
		power, system, muzzle = cText("power"), cText("main"), cText("muzzle")
		one, above, down      = _Ctype_float(1), [3]_Ctype_float{0, 1.25, 0}, [3]_Ctype_float{0, -1, 0}
		camera                = _Ctype_mote_camera{position: above, forward: [3]_Ctype_float{1}, fov: 90, width: 99, height: 99}
		options               = _Ctype_mote_draw_options{light: &_Ctype_mote_light{toward: above}}

		counts   _Ctype_mote_draw_counts
		vertex   _Ctype_mote_vertex
		index    _Ctype_uint32_t
		batch    _Ctype_mote_batch
		particle _Ctype_mote_particle
		events   [8]_Ctype_mote_event
		hits     _Ctype_size_t
	)
	camera.position[0] = -5
	frames := func() {
		for range 120 {
			worked := goMove(handle, jet, nil, false) && goSet(handle, jet, power, &one, 1) && goMoveCollider(handle, ball, nil, false) &&
				goTriggerWith(handle, gun, muzzle, &above[0], &down[0], &one, 1) && goUpdate(handle, 1.0/60) && goAlive(handle, jet) &&
				goParticles(handle, jet, system, &particle, 1) > 0 &&
				goDrawOnly(handle, &camera, nil, &jet, 1, &counts) && goDraw(handle, &camera, &options, &counts) &&
				goVertices(handle, &vertex, 1) > 0 && goIndices(handle, &index, 1) > 0 && goBatches(handle, &batch, 1) > 0
			if !worked {
				t.Fatalf("a call failed or drew nothing: %q", errorOf(handle))
			}
			hits += goEvents(handle, &events[0], 8)
		}
	}
	if allocations := testing.AllocsPerRun(2, frames); allocations > 0 || hits == 0 {
		t.Errorf("120 frames made %v allocations, and there were %d hits", allocations, hits)
	}
}
