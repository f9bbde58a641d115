package sim

import (
	"runtime"
	"time"
)

// Effort returns how long the threads worked on each type in the last step, added together. In WebAssembly it is 0.
func (s *Stepper) Effort() []time.Duration {
	total := make([]time.Duration, len(s.containers))
	for _, w := range s.workers {
		for i, spent := range w.effort {
			total[i] += spent
		}
	}
	return total
}

// addEffort puts the time since a start down to a type.
func (w *worker) addEffort(typeIndex int, start time.Duration) {
	w.effort[typeIndex] += effortClock() - start
}

var clockStart = time.Now()

// effortClock stands still in WebAssembly, where each reading is a slow call to JavaScript that makes garbage there.
func effortClock() time.Duration {
	if runtime.GOARCH == "wasm" {
		return 0
	}
	return time.Since(clockStart)
}
