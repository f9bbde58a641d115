package parallel

import (
	"errors"
	"slices"
	"testing"
	"time"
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

func TestAThreadTakesTheTasksOfOthersFromTheBack(t *testing.T) {
	var order []int
	l := newLoop[int](2)
	l.start(6, func(_, task int) { order = append(order, task) }, nil)
	l.work(1, 1)
	if want := []int{3, 4, 5, 2, 1, 0}; !slices.Equal(order, want) {
		t.Errorf("did %v, want %v", order, want)
	}
}

func TestAPoolWaitsForAThreadThatFallsFarBehind(t *testing.T) {
	pool := NewPool([]int{0, 1})
	defer pool.Close()
	for range 5 {
		joined, finished := make(chan struct{}), false
		pool.Run(2, func(worker, _ int) {
			if worker == 0 {
				<-joined
				return
			}
			select {
			case <-joined:
			default:
				close(joined)
			}
			time.Sleep(20 * spinTime)
			finished = true
		}, nil)
		if !finished {
			t.Fatal("it returned first")
		}
	}
}
