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
	tasks  int
	do     func(w *worker, task int)
	finish func(w *worker)
	next   atomic.Int64
	busy   atomic.Int64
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
	p := &phase{tasks: tasks, do: do, finish: finish}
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
	taken := make([]atomic.Bool, parts)
	c.run(parts, func(w *worker, _ int) {
		part := w.index % parts
		for taken[part].Swap(true) {
			part = (part + 1) % parts
		}
		do(w.index, part)
	}, nil)
}

func (p *phase) join(w *worker) {
	p.busy.Add(1)
	defer p.busy.Add(-1)
	worked := false
	for task := int(p.next.Add(1)) - 1; task < p.tasks; task = int(p.next.Add(1)) - 1 {
		p.do(w, task)
		worked = true
	}
	if worked && p.finish != nil {
		p.finish(w)
	}
}
