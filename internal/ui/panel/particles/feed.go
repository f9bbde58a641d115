package particles

import (
	"time"

	"mote/internal/runner"
	"mote/internal/timeline"
	"mote/internal/ui/job"
)

// feed keeps a sorted copy of one system's particles near the viewport's frame. The player copies them and
// a job sorts them, one sample at a time, so the interface waits for neither.
type feed struct {
	player  *timeline.Player // that the samples came from
	shown   *sortedSample
	sorting job.Job[*sortedSample]
	arrived time.Time
}

// restAfterSample leaves numbers still for long enough to be read, and a large effect most of the time to play in.
func restAfterSample(particles int) time.Duration {
	return 150*time.Millisecond + time.Duration(particles)*time.Microsecond
}

// newestSample returns the newest sample of a system, which is nil at first.
func (t *Panel) newestSample(frame *runner.Frame, running bool) *sortedSample {
	f, system := &t.feed, t.System
	if f.player != t.model.Player {
		*f = feed{player: t.model.Player}
	}
	if sorted, ready := f.sorting.Collect(); ready {
		f.shown, f.arrived = sorted, t.ui.Now
	}
	if f.shown != nil && f.shown.System != system {
		f.shown = nil
	}
	if !f.sorting.Busy() {
		t.refresh(frame, running)
	}
	return f.shown
}

func (t *Panel) refresh(frame *runner.Frame, running bool) {
	f, system, by := &t.feed, t.System, t.by
	sample := t.model.Player.TakeSample()
	if sample == nil && f.shown != nil && f.shown.by != by {
		sample = f.shown.Sample
	}
	switch {
	case sample != nil:
		f.sorting.Start(t.model.Worker(), func() *sortedSample { return sortSample(sample, by) })
	case frame == nil || f.shown != nil && f.shown.Serial >= frame.Serial:
	case f.shown != nil && t.ui.Now.Before(f.arrived.Add(restAfterSample(len(f.shown.Rows)))):
		t.ui.RedrawBy(f.arrived.Add(restAfterSample(len(f.shown.Rows))))
	default:
		t.model.Player.RequestSample(system, !running)
	}
}
