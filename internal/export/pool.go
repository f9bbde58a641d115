package export

import (
	"cmp"
	"context"
	"runtime"
	"sync"
)

// pool runs work in the background. It queues nothing, so no more frames are held than there are workers.
type pool struct {
	ctx   context.Context
	fail  context.CancelCauseFunc
	slots chan struct{}
	busy  sync.WaitGroup
}

func (p *pool) open(ctx context.Context, fail context.CancelCauseFunc, workers int) {
	p.ctx, p.fail, p.slots = ctx, fail, make(chan struct{}, cmp.Or(workers, runtime.GOMAXPROCS(0)))
}

// Go runs work on another core, and waits only while all are busy. An error of work's ends the job.
// It returns the job's error, if there is one by now.
func (t *Task) Go(work func() error) error {
	p := &t.pool
	select {
	case p.slots <- struct{}{}:
		p.busy.Go(func() {
			defer func() { <-p.slots }()
			if err := work(); err != nil {
				p.fail(err)
			}
		})
	case <-p.ctx.Done():
	}
	return context.Cause(p.ctx)
}

// Wait returns once all that was given to Go is done, with the job's first error. Run waits too.
func (t *Task) Wait() error {
	t.pool.busy.Wait()
	return context.Cause(t.pool.ctx)
}
