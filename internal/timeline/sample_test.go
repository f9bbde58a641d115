package timeline

import (
	"slices"
	"testing"

	"mote/internal/runner"
)

func TestASampleHasTheParticlesOfTheFrameShown(t *testing.T) {
	e := compiled(t, chain)
	straight := runner.NewSimulation(e.Program, 1)
	defer straight.Close()
	want := tablesAt(t, straight, 50/e.Plan.FPS)
	for _, uncached := range []bool{false, true} {
		p := newPlayerWith(t, Options{Threads: 2, Uncached: uncached})
		p.SetEffect(e)
		p.Seek(50)
		p.filled(t)
		for _, table := range append(want, runner.Table{System: "gone"}) {
			p.RequestSample(table.System, true)
			frame, sample := p.settled(t), p.TakeSample()
			if sample == nil || sample.Serial != frame.Serial || sample.Frame != 50 ||
				!slices.Equal(slices.Sorted(slices.Values(sample.IDs)), table.IDs) {
				t.Fatalf("uncached %v: the sample of %s does not have its %d particles", uncached, table.System, len(table.IDs))
			}
		}
		p.Seek(51)
		if p.settled(t) == nil || p.TakeSample() != nil {
			t.Error("a sample was made that nobody asked for")
		}
	}
}

func TestStatisticsAreKnownForACachedFrame(t *testing.T) {
	p := newPlayer(t)
	p.SetEffect(compiled(t, chain))
	p.filled(t)
	p.Seek(55)
	frame, count := p.settled(t), 0
	for _, s := range p.Statistics(frame) {
		count += s.Count
		if s.StepTime <= 0 || s.Estimated || s.Memory < int64(40*s.Count) || s.Cache <= 0 {
			t.Errorf("%+v", s)
		}
	}
	if count == 0 || count != frame.Particles {
		t.Errorf("the systems have %d of %d particles", count, frame.Particles)
	}
}

func TestAnEffectWithNoSystemIsNotPartlyCached(t *testing.T) {
	p := newPlayer(t)
	p.SetEffect(compiled(t, `{"format": 1, "nodes": {"pull": {"type": "force.gravity"}}}`))
	p.Seek(100)
	if status := p.filled(t); len(status.Cached) > 0 || p.Frame().Number != 100 {
		t.Errorf("frame %d, with the cache %v", p.Frame().Number, status.Cached)
	}
}
