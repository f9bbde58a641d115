package job

import (
	"testing"
	"time"
)

func TestAResultThatComesLateIsCollectedOnce(t *testing.T) {
	worker := Worker{Patience: time.Millisecond, Go: func(work func()) { go work() }, Wake: func() {}}
	release := make(chan int)
	var j Job[int]
	if _, ready := j.Run(worker, func() int { return <-release }); ready || !j.Busy() {
		t.Fatal("the job ended before its work did")
	}
	release <- 7
	j.Wait()
	if result, ready := j.Collect(); !ready || result != 7 {
		t.Errorf("collected %d, %v", result, ready)
	}
	if _, ready := j.Collect(); ready || j.Busy() {
		t.Error("the job is not idle after its result was collected")
	}
}
