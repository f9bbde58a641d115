package main

// #include "bridge.h"
import "C"

import "mote/play"

func (w *world) effect(handle C.mote_effect) play.Effect { return w.play.Effect(play.ID(handle)) }

//export goLoad
func goLoad(handle C.mote_world, bytes *C.const_byte, size C.size_t) (effect C.mote_effect) {
	call(handle, func(w *world) error {
		data, err := array("bytes", (*byte)(bytes), size)
		if err != nil {
			return err
		}
		loaded, err := w.play.Load(data)
		effect = C.mote_effect(loaded.ID())
		return err
	})
	return effect
}

//export goUnload
func goUnload(handle C.mote_world, effect C.mote_effect) C.bool {
	return call(handle, func(w *world) error { return w.effect(effect).Unload() })
}

//export goReload
func goReload(handle C.mote_world, effect C.mote_effect, bytes *C.const_byte, size C.size_t) C.bool {
	return call(handle, func(w *world) error {
		data, err := array("bytes", (*byte)(bytes), size)
		if err != nil {
			return err
		}
		return w.effect(effect).Reload(data)
	})
}

//export goGetTiming
func goGetTiming(handle C.mote_world, effect C.mote_effect, out *C.mote_timing) C.bool {
	return get(handle, out, func(w *world) (C.mote_timing, error) {
		info, err := w.effect(effect).Info()
		return C.mote_timing{duration: C.double(info.Duration), steps_per_second: C.double(info.StepsPerSecond)}, err
	})
}

//export goParameters
func goParameters(handle C.mote_world, effect C.mote_effect, out *C.mote_parameter, capacity C.size_t) C.size_t {
	return list(handle, out, capacity, func(w *world, into []C.mote_parameter) (int, error) {
		info, err := w.effect(effect).Info()
		for i, p := range info.Parameters[:min(len(info.Parameters), len(into))] {
			into[i] = C.mote_parameter{name: w.texts.name(p.Name), width: C.int(p.Width), low: C.float(p.Min), high: C.float(p.Max)}
			for c, x := range p.Default {
				into[i].value[c] = C.float(x)
			}
			if p.Structure != "" {
				into[i].structure = w.texts.name(p.Structure)
			}
		}
		return len(info.Parameters), err
	})
}

// writeNames writes as many as fit, and returns how many there are.
func (w *world) writeNames(into []*C.const_char, names []string) int {
	for i := range min(len(names), len(into)) {
		into[i] = w.texts.name(names[i])
	}
	return len(names)
}

//export goSystemNames
func goSystemNames(handle C.mote_world, effect C.mote_effect, out **C.const_char, capacity C.size_t) C.size_t {
	return list(handle, out, capacity, func(w *world, into []*C.const_char) (int, error) {
		info, err := w.effect(effect).Info()
		return w.writeNames(into, info.Systems), err
	})
}

//export goTriggerNames
func goTriggerNames(handle C.mote_world, effect C.mote_effect, out **C.const_char, capacity C.size_t) C.size_t {
	return list(handle, out, capacity, func(w *world, into []*C.const_char) (int, error) {
		info, err := w.effect(effect).Info()
		return w.writeNames(into, info.Triggers), err
	})
}

//export goEventNames
func goEventNames(handle C.mote_world, effect C.mote_effect, out **C.const_char, capacity C.size_t) C.size_t {
	return list(handle, out, capacity, func(w *world, into []*C.const_char) (int, error) {
		info, err := w.effect(effect).Info()
		for i, name := range info.Events {
			info.Events[i] = artistsEventName(name)
		}
		return w.writeNames(into, info.Events), err
	})
}
