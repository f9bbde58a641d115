package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

// Pool keeps a thread for each of its workers. One goroutine at a time may use it, and acts as the first worker.
type Pool[W any] struct {
	workers []W
	current atomic.Pointer[loop[W]]
	wake    []chan struct{} // for each worker but the first
}

// A short loop takes less time than waking a thread does, so an idle thread stays awake this long.
const spinTime = 100 * time.Microsecond

// NewPool starts the threads. There must be at least one worker.
func NewPool[W any](workers []W) *Pool[W] {
	p := &Pool[W]{workers: workers}
	for thread := 1; thread < len(workers); thread++ {
		wake := make(chan struct{}, 1)
		p.wake = append(p.wake, wake)
		go func() {
			for range wake {
				p.assist(thread)
			}
		}()
	}
	return p
}

// Close ends the threads. Any later loop runs on the caller's alone.
func (p *Pool[W]) Close() {
	for _, wake := range p.wake {
		close(wake)
	}
	p.wake = nil
}

// Run calls do for each task, and then finish, if set, on each worker that did any.
func (p *Pool[W]) Run(tasks int, do func(worker W, task int), finish func(worker W)) {
	l := newLoop(len(p.workers), tasks, do, finish)
	if tasks > 1 {
		p.current.Store(l)
		defer p.current.Store(nil)
		for _, wake := range p.wake[:min(tasks-1, len(p.wake))] {
			select {
			case wake <- struct{}{}:
			default:
			}
		}
	}
	l.work(0, p.workers[0])
	// A thread that arrives after this finds no task, so only those already at work are waited for.
	for l.busy.Load() > 0 {
		spinWait(func() bool { return l.busy.Load() == 0 })
	}
}

// assist works on each new loop, until none has come for spinTime.
func (p *Pool[W]) assist(thread int) {
	var last *loop[W]
	for idle := time.Now(); time.Since(idle) < spinTime; {
		if l := p.current.Load(); l != nil && l != last {
			l.work(thread, p.workers[thread])
			last, idle = l, time.Now()
			continue
		}
		spinWait(func() bool {
			l := p.current.Load()
			return l != nil && l != last
		})
	}
}

// spinWait polls for a few microseconds before it yields, since yielding takes the scheduler's lock.
func spinWait(ready func() bool) {
	for range 2000 {
		if ready() {
			return
		}
	}
	runtime.Gosched()
}
