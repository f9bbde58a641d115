package sim

import (
	"runtime"
	"time"
)

// Reading the clock costs a small system a tenth of its step, so with many types only some steps are timed.
// The interval is prime, so that it does not keep time with an emitter.
const (
	mostAlwaysTimed = 16
	timingInterval  = 7
)

// Effort returns how long the threads worked on each type in the last step that was timed, added together. The caller
// must not change it. It is nil in WebAssembly, where reading the clock is a slow call that makes garbage in
// JavaScript, and for instances.
func (s *Stepper) Effort() []time.Duration { return s.effort }

// startTiming decides whether this step is timed.
func (s *Stepper) startTiming() {
	types := len(s.description.Types)
	s.timed = runtime.GOARCH != "wasm" && s.description.Instances == nil &&
		(types <= mostAlwaysTimed || s.steps%timingInterval == 0)
	s.steps++
	if !s.timed {
		return
	}
	const padding = 16 // keeps the workers' lists out of each other's cache lines
	for _, w := range s.workers {
		w.effort = append(w.effort[:0], make([]time.Duration, types+padding)...)[:types]
	}
}

// finishTiming adds up the workers' efforts.
func (s *Stepper) finishTiming() {
	if !s.timed {
		return
	}
	s.effort = make([]time.Duration, len(s.containers))
	for _, w := range s.workers {
		for i, spent := range w.effort {
			s.effort[i] += spent
		}
	}
}

// addEffort puts the time since a start down to a type.
func (w *worker) addEffort(typeIndex int, start time.Duration) {
	if w.stepper.timed {
		w.effort[typeIndex] += w.stepper.effortClock() - start
	}
}

var clockStart = time.Now()

func (s *Stepper) effortClock() time.Duration {
	if !s.timed {
		return 0
	}
	return time.Since(clockStart)
}
