package ui

import (
	"time"

	"mote/internal/timeline"
)

// particleFeed keeps a sorted copy of one system's particles near the viewport's frame. The player copies them and
// a goroutine sorts them, one sample at a time, so the interface waits for neither.
type particleFeed struct {
	player  *timeline.Player // whose serials these are
	shown   *sortedSample
	sorting chan *sortedSample // nil unless a sort is under way
	arrived time.Time
}

// restAfterSample leaves numbers still for long enough to be read, and a large effect most of the time to play in.
func restAfterSample(particles int) time.Duration {
	return 150*time.Millisecond + time.Duration(particles)*time.Microsecond
}

// feedParticles returns the newest sample of a system, which is nil at first.
func (e *editor) feedParticles(f *particleFeed, system string, by sortKey) *sortedSample {
	if f.player != e.model.Player {
		*f = particleFeed{player: e.model.Player}
	}
	select {
	case f.shown = <-f.sorting:
		f.sorting, f.arrived = nil, e.ui.Now
	default:
	}
	if f.shown != nil && f.shown.System != system {
		f.shown = nil
	}
	if f.sorting == nil {
		e.refreshParticles(f, system, by)
	}
	return f.shown
}

func (e *editor) refreshParticles(f *particleFeed, system string, by sortKey) {
	sample, frame := e.model.Player.TakeSample(), e.viewport.frame
	if sample == nil && f.shown != nil && f.shown.by != by {
		sample = f.shown.Sample
	}
	switch {
	case sample != nil:
		sorted, wake := make(chan *sortedSample, 1), e.model.Wake
		f.sorting = sorted
		e.model.Background.Go(func() {
			sorted <- sortSample(sample, by)
			wake()
		})
	case frame == nil || f.shown != nil && f.shown.Serial >= frame.Serial:
	case f.shown != nil && e.ui.Now.Before(f.arrived.Add(restAfterSample(len(f.shown.rows)))):
		e.ui.RedrawBy(f.arrived.Add(restAfterSample(len(f.shown.rows))))
	default:
		e.model.Player.RequestSample(system, !e.running())
	}
}
