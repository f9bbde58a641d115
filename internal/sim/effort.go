package sim

import "time"

// Effort returns how long the threads worked on each type in the last step, added together.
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
func (w *worker) addEffort(typeIndex int, start time.Time) { w.effort[typeIndex] += time.Since(start) }
