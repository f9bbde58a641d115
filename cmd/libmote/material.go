package main

// #include "bridge.h"
import "C"

import (
	"unsafe"

	"mote/play"
)

//export goMaterials
func goMaterials(handle C.mote_world, effect C.mote_effect, out *C.mote_material, capacity C.size_t) C.size_t {
	return list(handle, out, capacity, func(w *world, into []C.mote_material) (int, error) {
		ids, err := w.effect(effect).Materials()
		for i := range min(len(ids), len(into)) {
			into[i] = C.mote_material(ids[i])
		}
		return len(ids), err
	})
}

//export goMaterialNode
func goMaterialNode(handle C.mote_world, material C.mote_material) (node *C.char) {
	call(handle, func(w *world) error {
		m, err := w.play.Material(play.ID(material))
		if err == nil {
			node = w.texts.name(m.Node)
		}
		return err
	})
	return node
}

//export goMaterialGLSL
func goMaterialGLSL(handle C.mote_world, material C.mote_material, out *C.char, capacity C.size_t) C.size_t {
	return list(handle, out, capacity, func(w *world, into []C.char) (int, error) {
		m, err := w.play.Material(play.ID(material))
		if err == nil && len(into) > 0 {
			writeText(out, len(into), m.GLSL)
		}
		return len(m.GLSL) + 1, err
	})
}

//export goMaterialTextures
func goMaterialTextures(handle C.mote_world, material C.mote_material, out *C.mote_texture_info, capacity C.size_t) C.size_t {
	return list(handle, out, capacity, func(w *world, into []C.mote_texture_info) (int, error) {
		m, err := w.play.Material(play.ID(material))
		for i := range min(len(m.Textures), len(into)) {
			into[i] = cTexture(m.Textures[i])
		}
		return len(m.Textures), err
	})
}

//export goMaterialNumbers
func goMaterialNumbers(handle C.mote_world, material C.mote_material, out *C.uint32_t, capacity C.size_t) C.size_t {
	return list(handle, (*uint32)(out), capacity, func(w *world, into []uint32) (int, error) {
		m, err := w.play.Material(play.ID(material))
		copy(into, m.Numbers)
		return len(m.Numbers), err
	})
}

//export goTags
func goTags(handle C.mote_world, out *C.mote_tag, capacity C.size_t) C.size_t {
	return list(handle, (*[4]float32)(unsafe.Pointer(out)), capacity, func(w *world, into [][4]float32) (int, error) {
		copy(into, w.drawing.list.Tags)
		return len(w.drawing.list.Tags), nil
	})
}

//export goWords
func goWords(handle C.mote_world, out *C.uint32_t, capacity C.size_t) C.size_t {
	return list(handle, (*uint32)(out), capacity, func(w *world, into []uint32) (int, error) {
		copy(into, w.drawing.list.Words)
		return len(w.drawing.list.Words), nil
	})
}
