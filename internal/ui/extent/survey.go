package extent

import (
	"context"
	"time"

	"mote/internal/program"
	"mote/internal/runner"
)

// Survey is an effect to be played through, on the CPU, to see where it goes.
type Survey struct {
	Program     *program.Program
	First, Last int // the frames that count
	Threads     int
	// Patience is how long it goes on once it has seen something, or 0 for no limit. It looks ten times as long for that.
	Patience time.Duration
}

// Run outlines the effect. It reports false if it saw only the start: time ran out, the context ended or a step failed.
func (s Survey) Run(ctx context.Context) (balls []Ball, whole bool) {
	run := runner.NewSimulation(s.Program, s.Threads)
	defer run.Close()
	var tally Tally
	var frame runner.Frame
	began, patience := time.Now(), 10*s.Patience
	for next := s.First; run.Frame() < s.Last; {
		if ctx.Err() != nil || patience > 0 && time.Since(began) > patience || run.Step() != nil {
			return tally.Balls(), false
		}
		if run.Frame() < min(next, s.Last) {
			continue
		}
		if run.Draw(&frame) != nil {
			return tally.Balls(), false
		}
		tally.Add(&frame.Content)
		if len(frame.Records) > 0 {
			patience = s.Patience
		}
		// A flash may last one frame, so frames are skipped only where they are slow to draw.
		const recordsPerSkip, mostSkips = 10_000, 7
		next = run.Frame() + 1 + min(len(frame.Records)/recordsPerSkip, mostSkips)
	}
	return tally.Balls(), true
}
