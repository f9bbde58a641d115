package sim

import (
	"runtime"
	"sync/atomic"
	"time"
)

// workerPool runs sets of tasks on its workers. The caller is worker 0.
type workerPool struct {
	workers []*worker
	current atomic.Pointer[taskSet]
	wake    []chan struct{}
}

// taskSet is one call of workerPool.run.
type taskSet struct {
	queues []taskQueue // by worker
	do     func(w *worker, task int)
	finish func(w *worker)
	busy   atomic.Int64
}

// taskQueue is the tasks that are first offered to one worker. A worker gets the same part of the particles in every
// task set and step, which keeps them in its cache, and only then helps the others.
type taskQueue struct {
	next atomic.Int64
	end  int64
	_    [48]byte // a cache line each
}

// A step's task sets take less time than waking a thread does, so an idle worker stays awake this long.
const spinTime = 100 * time.Microsecond

func (pool *workerPool) start() {
	for _, w := range pool.workers[1:] {
		wake := make(chan struct{}, 1)
		pool.wake = append(pool.wake, wake)
		go func() {
			for range wake {
				pool.assist(w)
			}
		}()
	}
}

func (pool *workerPool) stop() {
	for _, wake := range pool.wake {
		close(wake)
	}
	pool.wake = nil
}

func (pool *workerPool) assist(w *worker) {
	var last *taskSet
	for idle := time.Now(); time.Since(idle) < spinTime; {
		if set := pool.current.Load(); set != nil && set != last {
			set.join(w)
			last, idle = set, time.Now()
		} else {
			spinWait(func() bool { set := pool.current.Load(); return set != nil && set != last })
		}
	}
}

// run calls do for each task, and then finish, if set, on each worker that did any.
func (pool *workerPool) run(tasks int, do func(w *worker, task int), finish func(w *worker)) {
	set := &taskSet{queues: make([]taskQueue, min(tasks, len(pool.workers))), do: do, finish: finish}
	for i := range set.queues {
		set.queues[i].next.Store(int64(i * tasks / len(set.queues)))
		set.queues[i].end = int64((i + 1) * tasks / len(set.queues))
	}
	if tasks > 1 {
		pool.current.Store(set)
		defer pool.current.Store(nil)
		for _, wake := range pool.wake[:min(tasks-1, len(pool.wake))] {
			select {
			case wake <- struct{}{}:
			default:
			}
		}
	}
	set.join(pool.workers[0])
	// A worker that arrives after this finds no task, so only those already at work are waited for.
	for set.busy.Load() > 0 {
		spinWait(func() bool { return set.busy.Load() == 0 })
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

// Count implements Threads.
func (pool *workerPool) Count() int { return len(pool.workers) }

// Run implements Threads.
func (pool *workerPool) Run(parts int, do func(thread, part int)) {
	if parts == 1 {
		do(0, 0)
		return
	}
	pool.run(parts, func(w *worker, part int) { do(w.index, part) }, nil)
}

func (set *taskSet) join(w *worker) {
	set.busy.Add(1)
	defer set.busy.Add(-1)
	worked := false
	for i := range set.queues {
		q := &set.queues[(w.index+i)%len(set.queues)]
		for task := q.next.Add(1) - 1; task < q.end; task = q.next.Add(1) - 1 {
			set.do(w, int(task))
			worked = true
		}
	}
	if worked && set.finish != nil {
		set.finish(w)
	}
}
