package parallel

import (
	"errors"
	"slices"
	"testing"
)

func TestRangesCoverEachNumberOnce(t *testing.T) {
	for _, count := range []int{0, 1, 2, 1001} {
		visits := make([]int, count)
		Ranges(count, func(first, end int) {
			for i := first; i < end; i++ {
				visits[i]++
			}
		})
		if i := slices.IndexFunc(visits, func(n int) bool { return n != 1 }); i >= 0 {
			t.Errorf("of %d numbers, %d was visited %d times", count, i, visits[i])
		}
	}
}

func TestEachReturnsATasksError(t *testing.T) {
	failure := errors.New("no")
	err := Each(make([]int, 3), 100, func(_ *int, task int) error {
		if task == 50 {
			return failure
		}
		return nil
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

func TestAPoolDoesEachTaskOnceAndFinishesItsWorkersBeforeReturning(t *testing.T) {
	type tally struct{ open, finished int }
	workers := []*tally{{}, {}, {}}
	pool := NewPool(workers)
	defer pool.Close()
	for tasks := range 200 {
		visits := make([]int, tasks)
		pool.Run(tasks, func(w *tally, task int) {
			visits[task]++
			w.open++
		}, func(w *tally) { w.open, w.finished = 0, w.open })
		finished := 0
		for _, w := range workers {
			finished += w.finished
			w.finished = 0
		}
		if finished != tasks || slices.ContainsFunc(visits, func(n int) bool { return n != 1 }) {
			t.Fatalf("of %d tasks, %d were finished, with the visits %v", tasks, finished, visits)
		}
	}
}
