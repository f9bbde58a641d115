package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// Pool keeps a thread for each of its workers. One goroutine at a time may use it, and acts as the first worker.
type Pool[W any] struct {
	workers []W
	loop    *loop[W]
	loops   uint64                // how many have been shared
	open    atomic.Uint64         // the number of the loop that other threads may join, or 0
	joined  atomic.Int64          // how many other threads are in it
	failure atomic.Pointer[error] // a panic of one of those
	parked  atomic.Bool           // the caller sleeps until they have left it
	left    chan struct{}         // wakes the caller
	wake    []chan struct{}       // for each worker but the first
}

// A short loop takes less time than waking a thread does, so an idle thread stays awake this long.
const spinTime = 100 * time.Microsecond

// NewPool starts the threads. There must be at least one worker.
func NewPool[W any](workers []W) *Pool[W] {
	p := &Pool[W]{workers: workers, loop: newLoop[W](len(workers)), left: make(chan struct{}, 1)}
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

// Run calls do for each task, and then finish, if set, on each worker that did any. It allocates nothing.
// A panic on any thread is raised on the caller's.
func (p *Pool[W]) Run(tasks int, do func(worker W, task int), finish func(worker W)) {
	p.loop.start(tasks, do, finish)
	if tasks > 1 && len(p.wake) > 0 {
		p.loops++
		p.open.Store(p.loops)
		defer p.waitForOthers()
		for _, wake := range p.wake[:min(tasks-1, len(p.wake))] {
			signal(wake)
		}
	}
	p.loop.work(0, p.workers[0])
}

// waitForOthers closes the loop, and waits for the threads that are still in it.
func (p *Pool[W]) waitForOthers() {
	p.open.Store(0)
	done := func() bool { return p.joined.Load() == 0 }
	if !done() {
		for start := time.Now(); !done() && time.Since(start) < spinTime; {
			spinWait(done)
		}
	}
	// A thread that takes this long may have lost its core on a busy machine. Sleeping lets it have the caller's.
	if !done() {
		p.parked.Store(true)
		for !done() {
			<-p.left
		}
		p.parked.Store(false)
	}
	if failure := p.failure.Swap(nil); failure != nil {
		panic(*failure)
	}
}

// assist works on each new loop, until none has come for spinTime.
func (p *Pool[W]) assist(thread int) {
	var last uint64
	isNew := func() bool {
		open := p.open.Load()
		return open != 0 && open != last
	}
	for idle := time.Now(); time.Since(idle) < spinTime; {
		if isNew() {
			last, idle = p.join(thread), time.Now()
		} else {
			spinWait(isNew)
		}
	}
}

// join works on the open loop, if there still is one, and returns its number. The thread counts itself in before it
// looks, so the caller cannot start another loop under it.
func (p *Pool[W]) join(thread int) uint64 {
	p.joined.Add(1)
	defer func() {
		if cause := recover(); cause != nil {
			failure := fmt.Errorf("%v\n\n%s", cause, debug.Stack())
			p.failure.Store(&failure)
		}
		if p.joined.Add(-1) == 0 && p.parked.Load() {
			signal(p.left)
		}
	}()
	open := p.open.Load()
	if open != 0 {
		p.loop.work(thread, p.workers[thread])
	}
	return open
}

// signal wakes whoever waits on a channel, now or next.
func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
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
