// Package job does slow work in the background, for an interface that looks for the result once in each frame.
package job

import "time"

// Worker says how jobs are run.
type Worker struct {
	Patience time.Duration // how long Run waits for a result; with zero, Run does the work on the caller's goroutine
	Go       func(func())  // starts a goroutine
	Wake     func()        // called on the work's goroutine when a result is ready
}

// Job is work that may be under way. The zero Job is idle. Call its methods from one goroutine.
type Job[T any] struct{ done chan T }

// Busy reports whether work has been started whose result has not been collected.
func (j *Job[T]) Busy() bool { return j.done != nil }

// Start begins the work in the background. The job must be idle.
func (j *Job[T]) Start(w Worker, work func() T) {
	done := make(chan T, 1)
	j.done = done
	w.Go(func() {
		done <- work()
		w.Wake()
	})
}

// Run starts the work, and returns its result if that comes within the worker's patience. The job must be idle.
func (j *Job[T]) Run(w Worker, work func() T) (result T, ready bool) {
	if w.Patience == 0 {
		return work(), true
	}
	j.Start(w, work)
	select {
	case result = <-j.done:
		j.done = nil
		return result, true
	case <-time.After(w.Patience):
		return result, false
	}
}

// Collect returns the result if it is ready, and the job is then idle. It never waits.
func (j *Job[T]) Collect() (result T, ready bool) {
	select {
	case result = <-j.done:
		j.done = nil
		return result, true
	default:
		return result, false
	}
}

// Wait returns once any work under way is done. The result is kept for Collect.
func (j *Job[T]) Wait() {
	if j.Busy() {
		result := <-j.done
		j.done <- result
	}
}
