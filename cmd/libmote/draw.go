package main

// #include "bridge.h"
import "C"

import (
	"unsafe"

	"mote/play"
)

// drawing holds a world's last draw, and the memory that the next one reuses.
type drawing struct {
	list  play.DrawList
	light play.Light
	only  []play.Instance
}

// begin takes the options of a draw, and converts its camera.
func (d *drawing) begin(c *C.const_camera, o *C.const_draw_options) (play.Camera, error) {
	if c == nil {
		return play.Camera{}, isNull("camera")
	}
	if o == nil {
		o = &C.const_draw_options{}
	}
	d.list.Options = play.DrawOptions{
		NoDepthBuffer: bool(o.no_depth_buffer), GammaBlending: bool(o.gamma_blending), HostLights: bool(o.host_lights),
		MostVertices: int(o.most_vertices), Shaders: bool(o.shaders), HostDecals: bool(o.host_decals),
	}
	if o.light != nil {
		d.light = play.Light{Toward: goVector(o.light.toward), Color: goVector(o.light.color), Ambient: goVector(o.light.ambient)}
		d.list.Options.Light = &d.light
	}
	return play.Camera{
		Position: goVector(c.position), Forward: goVector(c.forward), Up: goVector(c.up), FOV: float32(c.fov),
		Ortho: float32(c.ortho), Near: float32(c.near_depth), Far: float32(c.far_depth), Width: int(c.width), Height: int(c.height),
	}, nil
}

func (d *drawing) counts() C.mote_draw_counts {
	return C.mote_draw_counts{
		vertices: C.size_t(len(d.list.Vertices)), indices: C.size_t(len(d.list.Indices)),
		batches: C.size_t(len(d.list.Batches)), omitted: C.size_t(d.list.Omitted),
		lamps: C.size_t(len(d.list.Lamps)), decals: C.size_t(len(d.list.Decals)), words: C.size_t(len(d.list.Words)),
	}
}

//export goDraw
func goDraw(handle C.mote_world, camera *C.const_camera, options *C.const_draw_options, out *C.mote_draw_counts) C.bool {
	return get(handle, out, func(w *world) (C.mote_draw_counts, error) {
		view, err := w.drawing.begin(camera, options)
		if err == nil {
			err = w.play.Draw(view, &w.drawing.list)
		}
		return w.drawing.counts(), err
	})
}

//export goDrawOnly
func goDrawOnly(
	handle C.mote_world, camera *C.const_camera, options *C.const_draw_options, instances *C.const_instance, count C.size_t,
	out *C.mote_draw_counts,
) C.bool {
	return get(handle, out, func(w *world) (C.mote_draw_counts, error) {
		d := &w.drawing
		chosen, err := array("instances", instances, count)
		if err != nil {
			return C.mote_draw_counts{}, err
		}
		d.only = d.only[:0]
		for _, instance := range chosen {
			d.only = append(d.only, w.instance(instance))
		}
		view, err := d.begin(camera, options)
		if err == nil {
			err = w.play.DrawOnly(view, d.only, &d.list)
		}
		return d.counts(), err
	})
}

//export goVertices
func goVertices(handle C.mote_world, out *C.mote_vertex, capacity C.size_t) C.size_t {
	// The two types have one layout, which a test checks.
	return list(handle, (*play.Vertex)(unsafe.Pointer(out)), capacity, func(w *world, into []play.Vertex) (int, error) {
		copy(into, w.drawing.list.Vertices)
		return len(w.drawing.list.Vertices), nil
	})
}

//export goIndices
func goIndices(handle C.mote_world, out *C.uint32_t, capacity C.size_t) C.size_t {
	return list(handle, (*uint32)(out), capacity, func(w *world, into []uint32) (int, error) {
		copy(into, w.drawing.list.Indices)
		return len(w.drawing.list.Indices), nil
	})
}

//export goBatches
func goBatches(handle C.mote_world, out *C.mote_batch, capacity C.size_t) C.size_t {
	return list(handle, out, capacity, func(w *world, into []C.mote_batch) (int, error) {
		batches := w.drawing.list.Batches
		for i, b := range batches[:min(len(batches), len(into))] {
			into[i] = C.mote_batch{
				texture: C.mote_texture(b.Texture), blend: C.int(b.Blend), lighting: C.float(b.Lighting), gloss: C.float(b.Gloss),
				first_index: C.size_t(b.FirstIndex), index_count: C.size_t(b.IndexCount),
				first_vertex: C.size_t(b.FirstVertex), vertex_count: C.size_t(b.VertexCount), material: C.mote_material(b.Material),
			}
		}
		return len(batches), nil
	})
}

//export goLamps
func goLamps(handle C.mote_world, out *C.mote_lamp, capacity C.size_t) C.size_t {
	return list(handle, out, capacity, func(w *world, into []C.mote_lamp) (int, error) {
		return copyLamps(into, w.drawing.list.Lamps), nil
	})
}

// copyLamps copies those that fit, and returns how many there are.
func copyLamps(into []C.mote_lamp, lamps []play.Lamp) int {
	for i, l := range lamps[:min(len(lamps), len(into))] {
		into[i] = C.mote_lamp{position: cVector(l.Position), radius: C.float(l.Radius), color: cVector(l.Color)}
	}
	return len(lamps)
}

//export goDecals
func goDecals(handle C.mote_world, out *C.mote_decal, capacity C.size_t) C.size_t {
	pair := func(v [2]float32) [2]C.float { return [2]C.float{C.float(v[0]), C.float(v[1])} }
	return list(handle, out, capacity, func(w *world, into []C.mote_decal) (int, error) {
		decals := w.drawing.list.Decals
		for i, d := range decals[:min(len(decals), len(into))] {
			into[i] = C.mote_decal{
				center: cVector(d.Center), right: cVector(d.Right), up: cVector(d.Up), down: cVector(d.Down),
				color:   [4]C.float{C.float(d.Color[0]), C.float(d.Color[1]), C.float(d.Color[2]), C.float(d.Color[3])},
				texture: C.mote_texture(d.Texture), corner: pair(d.Corner), size: pair(d.Size), blend: C.int(d.Blend),
			}
		}
		return len(decals), nil
	})
}
