package play_test

import (
	"runtime"
	"testing"
	"time"

	"mote/internal/compile"
	"mote/internal/nodes"
	"mote/internal/runner"
	"mote/play"
)

func benchmarkUpdates(b *testing.B, instances, particles int, rate float64, moving bool) {
	w := newWorld(b, play.Settings{})
	loaded, all := load(b, w, fountain(particles)), []play.Instance{}
	for i := range instances {
		all = append(all, must(loaded.Play(play.At(float32(i), 0, 0), play.AnySeed)))
		// At another rate than the effect's, instances start at every phase of each other's steps.
		if rate != 60 && i%16 == 0 {
			run(b, w, 1, rate*1.01)
		}
	}
	run(b, w, int(2.2*rate), rate)
	b.ReportAllocs()
	for frame := 0; b.Loop(); frame++ {
		for i := 0; moving && i < instances; i++ {
			_ = all[i].Move(play.At(float32(i), 0, float32(frame%100)/60))
		}
		_ = w.Update(1 / rate)
	}
	steps := float64(b.N) * 60 / rate
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/steps/float64(w.Statistics().Particles), "ns/particle-step")
}

func BenchmarkUpdate(b *testing.B) {
	b.Run("500 of 50", func(b *testing.B) { benchmarkUpdates(b, 500, 50, 60, false) })
	b.Run("500 of 50, moving", func(b *testing.B) { benchmarkUpdates(b, 500, 50, 60, true) })
	b.Run("500 of 50, at 144 Hz", func(b *testing.B) { benchmarkUpdates(b, 500, 50, 144, false) })
	b.Run("one of 100000", func(b *testing.B) { benchmarkUpdates(b, 1, 100_000, 60, false) })
}

// BenchmarkEditorStep is the same fountain as the editor steps it, for comparing with one large instance.
func BenchmarkEditorStep(b *testing.B) {
	compiled, _ := compile.Compile(nodes.All, document(fountain(100_000)), compile.Options{})
	s := runner.NewSimulation(compiled.Program, 1)
	defer s.Close()
	check(b, s.RunTo(2.2))
	for b.Loop() {
		check(b, s.Step())
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(s.Count(0)), "ns/particle-step")
}

// BenchmarkPlay starts a thousand instances in a new world, so that no memory of earlier ones is reused.
func BenchmarkPlay(b *testing.B) {
	const instances = 1000
	data := exported(b, fountain(50))
	var spent time.Duration
	var bytes uint64
	for b.Loop() {
		w := must(play.NewWorld(play.Settings{Threads: 1}))
		loaded := must(w.Load(data))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		started := time.Now()
		for range instances {
			must(loaded.Play(origin, play.AnySeed))
		}
		spent += time.Since(started)
		runtime.ReadMemStats(&after)
		bytes += after.TotalAlloc - before.TotalAlloc
		w.Close()
	}
	b.ReportMetric(float64(spent.Nanoseconds())/instances/float64(b.N), "ns/play")
	b.ReportMetric(float64(bytes)/instances/float64(b.N), "B/play")
}
