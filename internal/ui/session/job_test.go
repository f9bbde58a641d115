package session

import (
	"testing"
	"time"

	"mote/internal/effect"
	"mote/internal/ui/job"
)

func TestASlowCompilationGoesOnBehindAndSkipsToTheLastEdit(t *testing.T) {
	var waiting []func()
	s := New(effect.New(), "")
	s.Worker = job.Worker{Patience: time.Nanosecond, Go: func(work func()) { waiting = append(waiting, work) }, Wake: func() {}}
	if s.Compile() || !s.Compiling() {
		t.Fatal("the first effect held up the interface")
	}
	waiting[0]()
	if !s.Compile() {
		t.Fatal("the first effect never came")
	}
	waiting = nil
	for _, duration := range []float64{11, 12, 13} {
		s.History.Do(effect.SetTiming(60, duration))
		if s.Compile() || !s.Compiling() {
			t.Fatal("there is a new effect before any job has run")
		}
	}
	for i, want := range []float64{11, 13} {
		waiting[i]()
		if !s.Compile() || s.Effect.Duration != want {
			t.Fatalf("job %d gave a duration of %v", i, s.Effect.Duration)
		}
	}
	if s.Compiling() || len(waiting) != 2 {
		t.Errorf("three edits made %d jobs", len(waiting))
	}
}
