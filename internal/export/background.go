package export

import "context"

// Go runs work on another core, and waits only while all are busy, so no more frames are held than there are workers.
// An error of work's ends the job. It returns the job's error, if there is one by now.
func (t *Task) Go(work func() error) error {
	if t.Context.Err() == nil {
		t.workers.Go(func() error {
			if err := work(); err != nil {
				t.stop(err)
			}
			return nil
		})
	}
	return context.Cause(t.Context)
}

// Wait returns once all that was given to Go is done, with the job's first error. Run waits too.
func (t *Task) Wait() error {
	_ = t.workers.Wait() // errors are kept as the context's cause
	return context.Cause(t.Context)
}
