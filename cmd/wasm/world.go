//go:build wasip1

package main

import (
	"runtime"

	"mote/play"
)

// handle is a play.ID as JavaScript holds it.
type handle = float64

var worlds = map[play.ID]*play.World{}

// inWorld does the work of one call in a world.
func inWorld(world handle, work func(w *play.World) error) bool {
	return succeeds(func() error {
		w := worlds[play.ID(world)]
		if w == nil {
			return play.ErrClosed
		}
		return work(w)
	})
}

// tidy gives the garbage collector and the cleanups their turn. They are goroutines, and nothing in WebAssembly interrupts
// the one that serves JavaScript.
func tidy() { runtime.Gosched() }

// updatesToTidy is more than 1 because Go's scheduler reads the clock, which leaves a little garbage in JavaScript.
const updatesToTidy = 8

var updates int

func countUpdate() {
	updates++
	if updates%updatesToTidy == 0 {
		tidy()
	}
}

//go:wasmexport worldNew
func worldNew(axes int32, unitsPerMeter, longestUpdate float64, mostParticlesEach, mostEvents int32) bool {
	return succeeds(func() error {
		w, err := play.NewWorld(play.Settings{
			Threads: 1, Axes: play.Axes(axes), UnitsPerMeter: unitsPerMeter, LongestUpdate: longestUpdate,
			MostParticlesEach: int(mostParticlesEach), MostEvents: int(mostEvents),
		})
		if err != nil {
			return err
		}
		id := play.NewID()
		worlds[id] = w
		reply.number(handle(id))
		return nil
	})
}

//go:wasmexport worldFree
func worldFree(world handle) bool {
	return inWorld(world, func(w *play.World) error {
		delete(worlds, play.ID(world))
		w.Close()
		tidy()
		return nil
	})
}

//go:wasmexport worldUpdate
func worldUpdate(world handle, seconds float64) bool {
	return inWorld(world, func(w *play.World) error {
		countUpdate()
		return w.Update(seconds)
	})
}

//go:wasmexport worldSetObserver
func worldSetObserver(world handle) bool {
	return inWorld(world, func(w *play.World) error { return w.SetObserver(givenVector(0)) })
}

//go:wasmexport worldBudget
func worldBudget(world handle) bool {
	return inWorld(world, func(w *play.World) error {
		b := w.Budget()
		reply.number(b.Quality)
		reply.count(b.Particles)
		reply.number(b.SleepDistance)
		reply.number(b.SleepUnseen)
		return nil
	})
}

//go:wasmexport worldSetBudget
func worldSetBudget(world handle, quality float64, particles int32, sleepDistance, sleepUnseen float64) bool {
	return inWorld(world, func(w *play.World) error {
		return w.SetBudget(play.Budget{
			Quality: quality, Particles: int(particles), SleepDistance: sleepDistance, SleepUnseen: sleepUnseen,
		})
	})
}

//go:wasmexport worldStatistics
func worldStatistics(world handle) bool {
	return inWorld(world, func(w *play.World) error {
		s := w.Statistics()
		for _, n := range [...]int{s.Effects, s.Instances, s.Asleep, s.Particles} {
			reply.count(n)
		}
		return nil
	})
}

// worldEvents takes all that are waiting. In the reply, a flag before each says that there is another.
//
//go:wasmexport worldEvents
func worldEvents(world handle) bool {
	return inWorld(world, func(w *play.World) error {
		var taken [1]play.Event
		for e := &taken[0]; w.Events(taken[:]) > 0; {
			reply.flag(true)
			reply.count(int(e.Kind))
			reply.number(handle(e.Instance.ID()))
			reply.text(e.Name)
			reply.number(e.Time)
			reply.floats(e.Position[:]...)
			reply.floats(e.Value[:]...)
		}
		reply.flag(false)
		return nil
	})
}
