package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"unsafe"

	"mote/play"
)

func (w *world) instance(handle C.mote_instance) play.Instance {
	return w.play.Instance(play.ID(handle))
}

//export goPlay
func goPlay(handle C.mote_world, effect C.mote_effect, transform *C.const_float, seed C.int64_t) (instance C.mote_instance) {
	call(handle, func(w *world) error {
		started, err := w.effect(effect).Play(transformOrIdentity(transform), int64(seed))
		instance = C.mote_instance(started.ID())
		return err
	})
	return instance
}

//export goMove
func goMove(handle C.mote_world, instance C.mote_instance, transform *C.const_float, teleport C.bool) C.bool {
	return call(handle, func(w *world) error {
		if teleport {
			return w.instance(instance).Teleport(transformOrIdentity(transform))
		}
		return w.instance(instance).Move(transformOrIdentity(transform))
	})
}

//export goSet
func goSet(handle C.mote_world, instance C.mote_instance, parameter *C.const_char, values *C.const_float, count C.int) C.bool {
	return call(handle, func(w *world) error {
		name, badName := text("parameter", parameter)
		numbers, badValues := floats("values", values, count)
		if err := cmp.Or(badName, badValues); err != nil {
			return err
		}
		return w.instance(instance).Set(name, numbers...)
	})
}

//export goSetBone
func goSetBone(handle C.mote_world, instance C.mote_instance, bone *C.const_char, transform *C.const_float) C.bool {
	return call(handle, func(w *world) error {
		name, err := text("bone", bone)
		if err != nil {
			return err
		}
		return w.instance(instance).SetBone(name, transformOrIdentity(transform))
	})
}

//export goTriggerWith
func goTriggerWith(
	handle C.mote_world, instance C.mote_instance, emitter *C.const_char, position, direction, values *C.const_float, count C.int,
) C.bool {
	return call(handle, func(w *world) error {
		name, badName := text("emitter", emitter)
		from, badPosition := vector("position", position)
		towards, badDirection := vector("direction", direction)
		numbers, badValues := floats("values", values, count)
		if err := cmp.Or(badName, badPosition, badDirection, badValues); err != nil {
			return err
		}
		return w.instance(instance).Trigger(name, from, towards, numbers...)
	})
}

//export goStop
func goStop(handle C.mote_world, instance C.mote_instance) C.bool {
	return call(handle, func(w *world) error { return w.instance(instance).Stop() })
}

//export goKill
func goKill(handle C.mote_world, instance C.mote_instance) C.bool {
	return call(handle, func(w *world) error { return w.instance(instance).Kill() })
}

//export goAlive
func goAlive(handle C.mote_world, instance C.mote_instance) C.bool {
	return ask(handle, func(w *world) bool { return w.instance(instance).Alive() })
}

//export goPause
func goPause(handle C.mote_world, instance C.mote_instance, paused C.bool) C.bool {
	return call(handle, func(w *world) error { return w.instance(instance).Pause(bool(paused)) })
}

//export goHide
func goHide(handle C.mote_world, instance C.mote_instance, hidden C.bool) C.bool {
	return call(handle, func(w *world) error { return w.instance(instance).Hide(bool(hidden)) })
}

//export goLoop
func goLoop(handle C.mote_world, instance C.mote_instance, loops C.bool) C.bool {
	return call(handle, func(w *world) error { return w.instance(instance).Loop(bool(loops)) })
}

//export goSetSpeed
func goSetSpeed(handle C.mote_world, instance C.mote_instance, speed C.double) C.bool {
	return call(handle, func(w *world) error { return w.instance(instance).SetSpeed(float64(speed)) })
}

//export goSetTint
func goSetTint(handle C.mote_world, instance C.mote_instance, tint *C.const_float) C.bool {
	return call(handle, func(w *world) error {
		color, err := floats("tint", tint, 4)
		if err != nil {
			return err
		}
		return w.instance(instance).SetTint([4]float32(color))
	})
}

//export goSeek
func goSeek(handle C.mote_world, instance C.mote_instance, seconds C.double) C.bool {
	return call(handle, func(w *world) error { return w.instance(instance).Seek(float64(seconds)) })
}

//export goGetStatus
func goGetStatus(handle C.mote_world, instance C.mote_instance, out *C.mote_status) C.bool {
	return get(handle, out, func(w *world) (C.mote_status, error) {
		s, err := w.instance(instance).Status()
		return C.mote_status{time: C.double(s.Time), particles: C.size_t(s.Particles), asleep: C.bool(s.Asleep)}, err
	})
}

//export goGetBounds
func goGetBounds(handle C.mote_world, instance C.mote_instance, out *C.mote_box) C.bool {
	return get(handle, out, func(w *world) (C.mote_box, error) {
		box, err := w.instance(instance).Bounds()
		return C.mote_box{low: cVector(box.Low), high: cVector(box.High)}, err
	})
}

//export goParticles
func goParticles(
	handle C.mote_world, instance C.mote_instance, system *C.const_char, out *C.mote_particle, capacity C.size_t,
) C.size_t {
	// The two types have one layout, which a test checks.
	return list(handle, (*play.Particle)(unsafe.Pointer(out)), capacity, func(w *world, into []play.Particle) (int, error) {
		name, err := text("system", system)
		if err != nil {
			return 0, err
		}
		w.particles, err = w.instance(instance).Particles(w.particles[:0], name)
		copy(into, w.particles)
		return len(w.particles), err
	})
}
