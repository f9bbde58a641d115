package timeline

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"mote/internal/compile"
	"mote/internal/runner"
)

// scoutFor works until the checkpoints are made, and fails if anything is recorded or the budget is passed meanwhile.
func (b bench) scoutFor(t *testing.T, playhead int) (steps int, simulated []string) {
	t.Helper()
	stored := len(b.store.entries)
	return b.drive(func() outcome {
		if !b.lacksCheckpoints() {
			return finished
		}
		result := b.fill(playhead)
		if b.recorder.open != nil || b.recorder.busy != nil || len(b.store.entries) != stored {
			t.Fatalf("frame %d is recorded before the checkpoints are made", b.simulation.Frame())
		}
		if b.checkpoints.bytes > b.checkpoints.budget {
			t.Fatalf("the checkpoints take %d bytes, of %d", b.checkpoints.bytes, b.checkpoints.budget)
		}
		return result
	})
}

func TestAfterAnEditComeThePlayheadThenCheckpointsThenTheCache(t *testing.T) {
	b := newBench(t, Options{})
	b.fillFor(compiled(t, chain))
	e, stored := compiled(t, chain, "puff.rate=170"), len(b.store.entries)
	if steps := b.stepsTo(e, 40); steps != 41 || b.recorder.open != nil || b.recorder.busy != nil {
		t.Fatalf("the playhead took %d steps, or was recorded on the way", steps)
	}
	if status := b.status(); !status.Scouting || status.Scouted != 48 {
		t.Errorf("scouting: %v, up to %d", status.Scouting, status.Scouted)
	}
	// It goes on from the playhead to the last checkpoint, with at most one turn more for each.
	if steps, simulated := b.scoutFor(t, 40); steps > 112-40+5 || !slices.Equal(simulated, []string{"smoke"}) {
		t.Errorf("the checkpoints took %d turns, of %v", steps, simulated)
	}
	if status := b.status(); status.Scouting || status.Scouted != 121 || len(status.Cached) > 0 {
		t.Errorf("scouting: %v, up to %d, with %d stretches", status.Scouting, status.Scouted, len(status.Cached))
	}
	for _, frame := range []int{119, 3, 77, 50, 100} {
		if steps := b.stepsTo(e, frame); steps != frame%leastInterval || len(b.store.entries) != stored || b.recorder.open != nil {
			t.Errorf("frame %d took %d steps, or was recorded on the way", frame, steps)
		}
	}
	if b.fillFor(e); len(b.cached) != 8 {
		t.Errorf("%d stretches are cached", len(b.cached))
	}
}

func TestAScrubInAnyStageGoesFromTheNearestCheckpoint(t *testing.T) {
	e := fountain(t)
	for _, turns := range []int{100, e.LastFrame + 60} { // among the checkpoints, and into the cache
		b := newBench(t, Options{})
		b.stepsTo(e, 0)
		for range turns {
			if b.collect(); b.fill(0) == waiting {
				<-b.encoded
			}
		}
		if steps := b.stepsTo(e, 85); steps != 5 || b.recorder.open != nil {
			t.Errorf("after %d turns, frame 85 took %d steps, or was recorded on the way", turns, steps)
		}
		if b.fillFor(e); b.cached[0].First != 0 || b.cached[len(b.cached)-1].Last() != e.LastFrame {
			t.Errorf("after %d turns and a scrub, the cache was not finished", turns)
		}
	}
}

func TestPlaybackIsRecordedOnlyOnceTheCheckpointsAreMade(t *testing.T) {
	b, e := newBench(t, Options{}), fountain(t)
	b.playing = true
	if b.stepsTo(e, 20); b.recorder.open != nil || b.recorder.busy != nil || len(b.store.entries) > 0 {
		t.Error("it is recorded before")
	}
	b.scoutFor(t, 20)
	if b.stepsTo(e, 21); b.recorder.open == nil {
		t.Error("it is not recorded after")
	}
}

func TestCheckpointsKeepToTheirBudgetAndStillSpanTheTimeline(t *testing.T) {
	// The smaller budget has no room for even one.
	for budget, kept := range map[int]bool{2 << 20: true, 2000: false} {
		b, e := newBench(t, Options{Budget: budget}), fountain(t, "jet.rate=3000")
		b.stepsTo(e, 0)
		if steps, _ := b.scoutFor(t, 0); steps > 2*e.LastFrame {
			t.Errorf("with %d bytes it took %d turns", budget, steps)
		}
		interval := b.checkpoints.interval(b.version)
		if kept && (interval == leastInterval || b.stepsTo(e, e.LastFrame) >= interval) || kept != (b.checkpoints.bytes > 0) {
			t.Errorf("with %d bytes there are checkpoints at %v", budget, b.checkpoints.frames)
		}
	}
}

// BenchmarkEditThenSeek edits a 10 s effect of a million particles with the playhead at 2 s. It gives the time until that
// frame is there, and until the checkpoints are, and then the time of a seek to anywhere while the cache is being filled.
// It then edits again, when there are old checkpoints whose memory can be reused. For scale, it also times a plain
// run to the end.
func BenchmarkEditThenSeek(b *testing.B) {
	const seeks = 10
	var toPlayhead, toCheckpoints, again, seeking, worst time.Duration
	r := rand.New(rand.NewPCG(1, 2))
	edit := func(e, next *compile.Effect) {
		changed := make(chan struct{}, 1)
		p := NewPlayer(Options{OnFrame: func() { wake(changed) }})
		defer p.Close()
		await := func(busy func(Status) bool) {
			for busy(p.Status()) {
				<-changed
			}
		}
		began := time.Now()
		p.Seek(120)
		p.SetEffect(e)
		await(func(s Status) bool { return s.Pending })
		toPlayhead += time.Since(began)
		await(func(s Status) bool { return s.Scouting })
		toCheckpoints += time.Since(began)
		for range seeks {
			time.Sleep(50 * time.Millisecond) // the cache's work gets under way
			began = time.Now()
			p.Seek(r.IntN(e.LastFrame))
			await(func(s Status) bool { return s.Pending })
			seeking, worst = seeking+time.Since(began), max(worst, time.Since(began))
		}
		began = time.Now()
		p.Seek(120)
		p.SetEffect(next)
		await(func(s Status) bool { return s.Pending || s.Scouting })
		again += time.Since(began)
	}
	e, next := bouncing(b, 1_000_000, 10), bouncing(b, 1_000_002, 10)
	for b.Loop() {
		edit(e, next)
	}
	plain, began := runner.NewSimulation(e.Program, 0), time.Now()
	defer plain.Close()
	if err := plain.RunTo(e.Duration); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(time.Since(began).Seconds()*1000, "plain-ms")
	b.ReportMetric(toPlayhead.Seconds()*1000/float64(b.N), "playhead-ms")
	b.ReportMetric(toCheckpoints.Seconds()*1000/float64(b.N), "checkpoints-ms")
	b.ReportMetric(again.Seconds()*1000/float64(b.N), "next-checkpoints-ms")
	b.ReportMetric(seeking.Seconds()*1000/float64(b.N*seeks), "seek-ms")
	b.ReportMetric(worst.Seconds()*1000, "worst-seek-ms")
}
