package session

import "time"

// Worker keeps slow work from holding up the interface. The zero Worker does all work at once, on the caller's goroutine.
type Worker struct {
	Patience time.Duration // how long the caller waits for a job before it goes on without the result
	Go       func(func())
	Wake     func() // called, on any goroutine, when a job is done
}

// job is work that may be under way. The zero job is idle.
type job[T any] struct{ done chan T }

func (j *job[T]) busy() bool { return j.done != nil }

// run starts the work, and returns its result if that comes in time. The job must be idle.
func (j *job[T]) run(w Worker, work func() T) (result T, ready bool) {
	if w.Patience == 0 {
		return work(), true
	}
	done := make(chan T, 1)
	w.Go(func() {
		done <- work()
		w.Wake()
	})
	select {
	case result = <-done:
		return result, true
	case <-time.After(w.Patience):
		j.done = done
		return result, false
	}
}

// collect returns the result of work that outlasted run, once it is there.
func (j *job[T]) collect() (result T, ready bool) {
	select {
	case result = <-j.done:
		j.done = nil
		return result, true
	default:
		return result, false
	}
}
