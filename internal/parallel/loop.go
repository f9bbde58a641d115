package parallel

import "sync/atomic"

// loop hands out numbered tasks, each once. W is what a thread brings to its tasks.
type loop[W any] struct {
	queues []queue // by thread
	do     func(worker W, task int)
	finish func(worker W) // may be nil
}

// queue is the tasks that are first offered to one thread. A thread so gets the same part of the data in every loop,
// which keeps that part in its processor's cache.
type queue struct {
	next atomic.Int64
	end  int64
	_    [48]byte // a cache line each
}

func newLoop[W any](threads int) *loop[W] { return &loop[W]{queues: make([]queue, 0, threads)} }

// start deals out new tasks. No thread may be at work.
func (l *loop[W]) start(tasks int, do func(worker W, task int), finish func(worker W)) {
	l.queues, l.do, l.finish = l.queues[:min(tasks, cap(l.queues))], do, finish
	for i := range l.queues {
		l.queues[i].next.Store(int64(i * tasks / len(l.queues)))
		l.queues[i].end = int64((i + 1) * tasks / len(l.queues))
	}
}

// work does the tasks of a thread's own queue, and then whatever is left in the others.
func (l *loop[W]) work(thread int, worker W) {
	worked := false
	for i := range l.queues {
		q := &l.queues[(thread+i)%len(l.queues)]
		for task := q.next.Add(1) - 1; task < q.end; task = q.next.Add(1) - 1 {
			l.do(worker, int(task))
			worked = true
		}
	}
	if worked && l.finish != nil {
		l.finish(worker)
	}
}
