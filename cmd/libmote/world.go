package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"sync"

	"mote/play"
)

// world is what a mote_world stands for.
type world struct {
	// lock makes calls take turns, so that a host's mistake with threads corrupts nothing.
	lock  sync.Mutex
	play  *play.World // nil once it is freed
	texts texts

	failed    bool // whether the last call did
	particles []play.Particle
	causes    []string // of the events that were last taken
	drawing   drawing
	renderers map[uint64]any // by handle; only libmote-gl makes any, in gl.go
}

// worlds maps a mote_world to its *world.
var worlds sync.Map

// acquire returns a world, locked, or nil if there is none.
func acquire(handle C.mote_world) *world {
	found, _ := worlds.Load(handle)
	w, exists := found.(*world)
	if !exists {
		return nil
	}
	w.lock.Lock()
	if w.play == nil {
		w.lock.Unlock()
		return nil
	}
	return w
}

// call does the work of one function in a world, and keeps its error for mote_error.
func call(handle C.mote_world, work func(w *world) error) C.bool {
	w := acquire(handle)
	if w == nil {
		return false
	}
	defer w.lock.Unlock()
	err := guard(func() error { return work(w) })
	w.failed = err != nil
	if w.failed {
		writeText(w.texts.failure, messageSize, err.Error())
	}
	return err == nil
}

// ask answers a question that cannot fail, and leaves mote_error as it was. With no such world, the answer is no.
func ask(handle C.mote_world, question func(w *world) bool) C.bool {
	w := acquire(handle)
	if w == nil {
		return false
	}
	defer w.lock.Unlock()
	return C.bool(question(w))
}

// guard turns a panic into an error, since one that reached C would end the process.
func guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a fault in Mote: %v", cause)
		}
	}()
	return work()
}

// get is call for a function that fills in one result. A failure leaves the result as it was.
func get[T any](handle C.mote_world, out *T, read func(w *world) (T, error)) C.bool {
	return call(handle, func(w *world) error {
		if out == nil {
			return isNull("out")
		}
		result, err := read(w)
		if err == nil {
			*out = result
		}
		return err
	})
}

// list is call for a function that fills an array. It returns the count that fill does, or 0 after a failure.
func list[T any](handle C.mote_world, out *T, capacity C.size_t, fill func(w *world, into []T) (int, error)) (count C.size_t) {
	call(handle, func(w *world) error {
		into, err := array("out", out, capacity)
		if err != nil {
			return err
		}
		found, err := fill(w, into)
		if err == nil {
			count = C.size_t(found)
		}
		return err
	})
	return count
}

//export goWorldNew
func goWorldNew(settings *C.const_settings, cause *C.char, causeSize C.size_t) (handle C.mote_world) {
	*cause = 0
	err := guard(func() error {
		if settings == nil {
			return isNull("settings")
		}
		made, err := play.NewWorld(play.Settings{
			Threads: int(settings.threads), Axes: play.Axes(settings.axes), UnitsPerMeter: float64(settings.units_per_meter),
			LongestUpdate: float64(settings.longest_update), MostParticlesEach: int(settings.most_particles_each),
			MostEvents: int(settings.most_events),
		})
		if err != nil {
			return err
		}
		handle = C.mote_world(play.NewID())
		worlds.Store(handle, &world{play: made, texts: newTexts()})
		return nil
	})
	if err != nil {
		writeText(cause, int(causeSize), err.Error())
	}
	return handle
}

//export goWorldFree
func goWorldFree(handle C.mote_world) {
	w := acquire(handle)
	if w == nil {
		return
	}
	defer w.lock.Unlock()
	worlds.Delete(handle)
	// There is no world left to hold an error.
	_ = guard(func() error {
		w.play.Close()
		return nil
	})
	w.play, w.renderers = nil, nil
	w.texts.free()
}

var noError, noWorld = C.CString(""), C.CString("there is no such world: it was freed, or never made")

//export goError
func goError(handle C.mote_world) *C.const_char {
	w := acquire(handle)
	if w == nil {
		return noWorld
	}
	defer w.lock.Unlock()
	if !w.failed {
		return noError
	}
	return w.texts.failure
}

//export goUpdate
func goUpdate(handle C.mote_world, seconds C.double) C.bool {
	return call(handle, func(w *world) error { return w.play.Update(float64(seconds)) })
}

//export goSetObserver
func goSetObserver(handle C.mote_world, position *C.const_float) C.bool {
	return call(handle, func(w *world) error {
		at, err := vector("position", position)
		if err != nil {
			return err
		}
		return w.play.SetObserver(at)
	})
}

//export goGetBudget
func goGetBudget(handle C.mote_world, out *C.mote_budget) C.bool {
	return get(handle, out, func(w *world) (C.mote_budget, error) {
		b := w.play.Budget()
		return C.mote_budget{
			quality: C.double(b.Quality), particles: C.int(b.Particles),
			sleep_distance: C.double(b.SleepDistance), sleep_unseen: C.double(b.SleepUnseen),
		}, nil
	})
}

//export goSetBudget
func goSetBudget(handle C.mote_world, budget *C.const_budget) C.bool {
	return call(handle, func(w *world) error {
		if budget == nil {
			return isNull("budget")
		}
		return w.play.SetBudget(play.Budget{
			Quality: float64(budget.quality), Particles: int(budget.particles),
			SleepDistance: float64(budget.sleep_distance), SleepUnseen: float64(budget.sleep_unseen),
		})
	})
}

//export goGetStatistics
func goGetStatistics(handle C.mote_world, out *C.mote_statistics) C.bool {
	return get(handle, out, func(w *world) (C.mote_statistics, error) {
		s := w.play.Statistics()
		return C.mote_statistics{
			effects: C.size_t(s.Effects), instances: C.size_t(s.Instances),
			asleep: C.size_t(s.Asleep), particles: C.size_t(s.Particles),
		}, nil
	})
}
