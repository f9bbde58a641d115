package main

// #include "bridge.h"
import "C"

import (
	"unsafe"

	"mote/play"
)

func cTexture(t play.Texture) C.mote_texture_info {
	return C.mote_texture_info{
		texture: C.mote_texture(t.ID), width: C.int(t.Width), height: C.int(t.Height),
		wrap_u: C.int(t.WrapU), wrap_v: C.int(t.WrapV), nearest: C.bool(t.Nearest),
	}
}

//export goTextures
func goTextures(handle C.mote_world, effect C.mote_effect, out *C.mote_texture_info, capacity C.size_t) C.size_t {
	return list(handle, out, capacity, func(w *world, into []C.mote_texture_info) (int, error) {
		textures, err := w.effect(effect).Textures()
		for i := range min(len(textures), len(into)) {
			into[i] = cTexture(textures[i])
		}
		return len(textures), err
	})
}

//export goGetTexture
func goGetTexture(handle C.mote_world, texture C.mote_texture, out *C.mote_texture_info) C.bool {
	return get(handle, out, func(w *world) (C.mote_texture_info, error) {
		found, err := w.play.Texture(play.ID(texture))
		return cTexture(found), err
	})
}

//export goPixels
func goPixels(handle C.mote_world, texture C.mote_texture, format C.int, out unsafe.Pointer, capacity C.size_t) C.size_t {
	return list(handle, (*byte)(out), capacity, func(w *world, into []byte) (int, error) {
		// They are made in place if they fit, and otherwise in new memory.
		pixels, err := w.play.Pixels(into[:0], play.ID(texture), play.PixelFormat(format))
		if len(pixels) > len(into) {
			copy(into, pixels)
		}
		return len(pixels), err
	})
}
