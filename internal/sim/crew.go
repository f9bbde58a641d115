package sim

import (
	"runtime"
	"sync/atomic"
	"time"
)

// crew runs a phase's tasks on its workers. The caller is worker 0.
type crew struct {
	workers []*worker
	current atomic.Pointer[phase]
	wake    []chan struct{}
}

type phase struct {
	queues []queue // by worker
	do     func(w *worker, task int)
	finish func(w *worker)
	busy   atomic.Int64
}

// queue is the tasks that are first offered to one worker. A worker gets the same part of the particles in every
// phase and step, which keeps them in its cache, and only then helps the others.
type queue struct {
	next atomic.Int64
	end  int64
	_    [48]byte // a cache line each
}

// A step's phases are shorter than waking a thread takes, so an idle worker stays awake this long.
const vigil = 100 * time.Microsecond

func (c *crew) start() {
	for _, w := range c.workers[1:] {
		wake := make(chan struct{}, 1)
		c.wake = append(c.wake, wake)
		go func() {
			for range wake {
				c.assist(w)
			}
		}()
	}
}

func (c *crew) stop() {
	for _, wake := range c.wake {
		close(wake)
	}
	c.wake = nil
}

func (c *crew) assist(w *worker) {
	var last *phase
	for idle := time.Now(); time.Since(idle) < vigil; {
		if p := c.current.Load(); p != nil && p != last {
			p.join(w)
			last, idle = p, time.Now()
		} else {
			dawdle(func() bool { p := c.current.Load(); return p != nil && p != last })
		}
	}
}

// run calls do for each task, and then finish, if set, on each worker that did any.
func (c *crew) run(tasks int, do func(w *worker, task int), finish func(w *worker)) {
	p := &phase{queues: make([]queue, min(tasks, len(c.workers))), do: do, finish: finish}
	for i := range p.queues {
		p.queues[i].next.Store(int64(i * tasks / len(p.queues)))
		p.queues[i].end = int64((i + 1) * tasks / len(p.queues))
	}
	if tasks > 1 {
		c.current.Store(p)
		defer c.current.Store(nil)
		for _, wake := range c.wake[:min(tasks-1, len(c.wake))] {
			select {
			case wake <- struct{}{}:
			default:
			}
		}
	}
	p.join(c.workers[0])
	// A worker that arrives after this finds no task, so only those already at work are waited for.
	for p.busy.Load() > 0 {
		dawdle(func() bool { return p.busy.Load() == 0 })
	}
}

// dawdle watches for a few microseconds before it yields, since yielding takes the scheduler's lock.
func dawdle(ready func() bool) {
	for range 2000 {
		if ready() {
			return
		}
	}
	runtime.Gosched()
}

// Count implements Threads.
func (c *crew) Count() int { return len(c.workers) }

// Run implements Threads.
func (c *crew) Run(parts int, do func(thread, part int)) {
	if parts == 1 {
		do(0, 0)
		return
	}
	c.run(parts, func(w *worker, part int) { do(w.index, part) }, nil)
}

func (p *phase) join(w *worker) {
	p.busy.Add(1)
	defer p.busy.Add(-1)
	worked := false
	for i := range p.queues {
		q := &p.queues[(w.index+i)%len(p.queues)]
		for task := q.next.Add(1) - 1; task < q.end; task = q.next.Add(1) - 1 {
			p.do(w, int(task))
			worked = true
		}
	}
	if worked && p.finish != nil {
		p.finish(w)
	}
}
