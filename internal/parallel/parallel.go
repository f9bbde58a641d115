// Package parallel shares a loop's tasks among threads, and waits for them. The caller is always one of the threads.
//
// Each and Ranges start the other threads for one loop. A Pool keeps them between loops, for callers such as the
// simulator, whose loops take less time than starting a thread does.
package parallel

import (
	"cmp"
	"runtime"
	"sync"
)

// Threads returns a number of threads that was asked for, or one for each core if that is 0.
func Threads(asked int) int {
	if asked <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return asked
}

// Each runs tasks on a thread for each worker, which holds what that thread reuses. There must be at least one.
// If any task fails, others may be skipped, and one of the errors is returned.
func Each[W any](workers []W, tasks int, do func(worker *W, task int) error) error {
	errs := make([]error, len(workers))
	l := newLoop[int](len(workers))
	l.start(tasks, func(thread, task int) {
		if errs[thread] == nil {
			errs[thread] = do(&workers[thread], task)
		}
	}, nil)
	var helpers sync.WaitGroup
	for thread := 1; thread < len(l.queues); thread++ {
		helpers.Go(func() { l.work(thread, thread) })
	}
	l.work(0, 0)
	helpers.Wait()
	return cmp.Or(errs...)
}

// Ranges cuts the numbers from 0 to count into a range for each core, and works on them all at once.
func Ranges(count int, work func(first, end int)) {
	workers := make([]struct{}, Threads(0))
	ranges := min(count, len(workers))
	_ = Each(workers, ranges, func(_ *struct{}, i int) error { // no task fails
		work(i*count/ranges, (i+1)*count/ranges)
		return nil
	})
}
