package nodes_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"mote/assets"
	"mote/internal/runner"
)

func liveBytes() int {
	live, _ := heapBytes()
	return int(live)
}

func runTo(t testing.TB, s *runner.Simulation, seconds float64) (heap int) {
	t.Helper()
	if err := s.RunTo(seconds); err != nil {
		t.Fatal(err)
	}
	return liveBytes()
}

func TestMemoryReturnsAfterABurst(t *testing.T) {
	s := startOn(t, nil, mustCompile(t, file(system(burst(1_000_000, in{"lifetime": 0.1, "start": 0.1}), gravity()))))
	before, during, after := runTo(t, s, 0), runTo(t, s, 0.15), runTo(t, s, 0.3)
	t.Logf("%d, %d and %d KiB", before>>10, during>>10, after>>10)
	if during-before > 48_000_000 || during-before < 40_000_000 || after-before > 3<<20 {
		t.Errorf("the heap went from %d to %d to %d bytes", before, during, after)
	}
}

// looping is a burst that bounces and spawns, every second.
func looping() string {
	sparks := spawn("sparks", burst(3, in{"speed": 1, "lifetime": 0.2}))
	jet := burst(40, in{"repeat": 1, "lifetime": 0.9, "speed": 3, "position": vec{0, 1, 0}})
	return file(in{"fps": 20}, system(jet, gravity(), collide(n("shape.plane"), in{"actions": list{sparks}})), empty("sparks"))
}

func TestMemoryStaysFlatForAnHour(t *testing.T) {
	s := startOn(t, nil, mustCompile(t, looping()))
	minute, hour := runTo(t, s, 60), runTo(t, s, 3600)
	t.Logf("%d KiB after a minute, and %d after an hour", minute>>10, hour>>10)
	if hour-minute > 1<<20 {
		t.Errorf("the heap grew from %d to %d bytes", minute, hour)
	}
}

func BenchmarkScale(b *testing.B) {
	for _, particles := range []int{1_000_000, 10_000_000} {
		b.Run(fmt.Sprint(particles), func(b *testing.B) {
			s := startOn(b, nil, mustCompile(b, fountain(particles)))
			timeSteps(b, s, 2.5)
			b.StopTimer()
			b.ReportMetric(float64(liveBytes())/float64(particles), "B/particle")
			runtime.KeepAlive(s)
		})
	}
}

// The same 100,000 particles in one system and in many, and then systems so small that their fixed cost is all that shows.
func BenchmarkSystems(b *testing.B) {
	for _, size := range []struct{ systems, each int }{{1, 100_000}, {100, 1000}, {500, 50}} {
		b.Run(fmt.Sprint(size.systems, "x", size.each), func(b *testing.B) {
			var parts []any
			for i := range size.systems {
				jet := n("emitter.point", in{"rate": size.each / 2, "spread": 20, "velocity": vec{0, 5, 0}})
				parts = append(parts, system(jet, gravity(), drag(0.5)).named(fmt.Sprint("system", i)))
			}
			benchmarkSteps(b, file(parts...), 2.5)
		})
	}
}

// An operation is the whole duration.
func BenchmarkExample(b *testing.B) {
	for _, name := range assets.Examples() {
		b.Run(name, func(b *testing.B) {
			data, _ := assets.Example(name)
			compiled, _ := tryCompile(b, string(data))
			for b.Loop() {
				s := runner.NewSimulation(compiled.Program, 0)
				if err := s.RunTo(compiled.Duration); err != nil {
					b.Fatal(err)
				}
				s.Close()
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*(compiled.LastFrame+compiled.Prewarm)), "µs/step")
		})
	}
}

func BenchmarkLooks(b *testing.B) {
	const particles = 100_000
	s := startOn(b, nil, mustCompile(b, file(system(burst(particles, in{"speed": 1})).with(in{"renderers": n("render.billboard")}))))
	var frame runner.Frame
	for b.Loop() {
		if err := s.DrawAt(0, &frame); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*particles), "ns/particle")
}

func TestASteadyStreamThatMustOverflowIsRefusedAtOnce(t *testing.T) {
	jet := func(inputs in) *node { return n("emitter.point", in{"rate": 4e7}, inputs).named("jet") }
	s := startOn(t, nil, mustCompile(t, file(system(jet(nil), gravity()))))
	if err := s.RunTo(1); err == nil || !strings.Contains(err.Error(), `"jet"`) || s.Progress().Count > 0 {
		t.Errorf("the error is %v, after %d births", err, s.Progress().Count)
	}
	for name, fits := range map[string]*node{
		"short-lived": system(jet(in{"lifetime": 0.5})), "stopped": system(jet(in{"stop": 0.5})), "late": system(jet(in{"start": 0.5})),
		"culled": system(jet(nil), n("cull.box")), "limited": system(jet(nil)).with(in{"limit": 10}),
		"cancelled": system(jet(in{"enabled": formula("t < 0.1")})),
	} {
		if err := mustCompile(t, file(fits)).Plan.PredictOverflow(1); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
