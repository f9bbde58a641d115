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
	left atomic.Uint64 // the first task that is left, and in the high half the end
	_    [56]byte      // a cache line each
}

// take removes the first task, or the last. Other threads take from the back, so that they too get much the same tasks
// in every loop.
func (q *queue) take(last bool) (task int, ok bool) {
	for {
		left := q.left.Load()
		first, end := uint32(left), uint32(left>>32)
		switch {
		case first == end:
			return 0, false
		case last && q.left.CompareAndSwap(left, left-1<<32):
			return int(end - 1), true
		case !last && q.left.CompareAndSwap(left, left+1):
			return int(first), true
		}
	}
}

func newLoop[W any](threads int) *loop[W] { return &loop[W]{queues: make([]queue, 0, threads)} }

// start deals out new tasks. No thread may be at work.
func (l *loop[W]) start(tasks int, do func(worker W, task int), finish func(worker W)) {
	l.queues, l.do, l.finish = l.queues[:min(tasks, cap(l.queues))], do, finish
	for i := range l.queues {
		first, end := i*tasks/len(l.queues), (i+1)*tasks/len(l.queues)
		l.queues[i].left.Store(uint64(first) | uint64(end)<<32)
	}
}

// work does the tasks of a thread's own queue, and then whatever is left in the others.
func (l *loop[W]) work(thread int, worker W) {
	worked := false
	for i := range l.queues {
		q := &l.queues[(thread+i)%len(l.queues)]
		for task, ok := q.take(i > 0); ok; task, ok = q.take(i > 0) {
			l.do(worker, task)
			worked = true
		}
	}
	if worked && l.finish != nil {
		l.finish(worker)
	}
}
