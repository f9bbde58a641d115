// Package parallel shares a loop among the processors, and waits for it.
// It starts goroutines for each loop. The simulator's steps are too short for that, so package sim keeps a pool of its own.
package parallel

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each runs tasks on a goroutine for each worker, which holds what that goroutine reuses. There must be at least one.
// A worker stops at its first error, and one of those errors is returned.
func Each[W any](workers []W, tasks int, do func(worker *W, task int) error) error {
	var taken atomic.Int64
	errs := make([]error, len(workers))
	work := func(i int) {
		for errs[i] == nil {
			task := int(taken.Add(1)) - 1
			if task >= tasks {
				return
			}
			errs[i] = do(&workers[i], task)
		}
	}
	var group sync.WaitGroup
	for i := 1; i < min(len(workers), tasks); i++ {
		group.Go(func() { work(i) })
	}
	work(0)
	group.Wait()
	return cmp.Or(errs...)
}

// Ranges cuts the numbers from 0 to count into a range for each processor, and works on them all at once.
func Ranges(count int, work func(first, end int)) {
	workers := make([]struct{}, runtime.GOMAXPROCS(0))
	ranges := min(count, len(workers))
	_ = Each(workers, ranges, func(_ *struct{}, i int) error { // no task fails
		work(i*count/ranges, (i+1)*count/ranges)
		return nil
	})
}
