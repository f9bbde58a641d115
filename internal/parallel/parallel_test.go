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
