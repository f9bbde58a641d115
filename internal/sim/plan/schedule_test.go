package plan

import (
	"math"
	"slices"
	"testing"

	"mote/internal/kernel"
	"mote/internal/sim"
)

func newPass(write func(b *kernel.Builder)) *Pass {
	b := kernel.NewBuilder()
	write(b)
	return &Pass{Kernel: b.Finish(nil)}
}

func (t timing) store(b *kernel.Builder) {
	b.Store(PortRate, b.Const(t.rate))
	b.Store(PortFrom, b.Const(t.from))
	b.Store(PortUntil, b.Const(t.until))
	b.Store(PortBurst, b.Const(t.burst))
	b.Store(PortRepeat, b.Const(t.repeat))
	b.Store(PortBatch, b.Const(t.batch))
}

var forever = math.Inf(1)

func seconds(b *kernel.Builder) kernel.Float {
	return b.LoadInt(sim.PortStep).ToFloat().Add(b.Load(sim.PortStart)).Div(b.Load(sim.PortFPS))
}

// withRate returns a schedule whose rate is a function of time.
func withRate(rate func(seconds kernel.Float) kernel.Float) *Schedule {
	return NewSchedule("emitter", 0, 0, newPass(func(b *kernel.Builder) {
		timing{until: forever, batch: 1}.store(b)
		b.Store(PortRate, rate(seconds(b)))
	}))
}

// birthTimes runs an emitter up to a time, which may lie within a step. It checks that ids count up from 0.
func birthTimes(t *testing.T, schedule *Schedule, fps, until float64) (times []float64) {
	t.Helper()
	emitter := NewTimer(schedule, nil)
	var memory sim.EmitterMemory
	var births sim.Births
	for step := -1; float64(step) < until*fps; step++ {
		births.Reset(1)
		emitter.Emit(sim.Clock{Step: step, End: min(until*fps-float64(step), 1), FPS: fps}, &memory, &births)
		queue := births.Queues[0]
		for request, count := range queue.Counts {
			word := func(port string) uint32 { return queue.Carried[request*len(RunPorts)+slices.Index(RunPorts, port)] }
			if int(word(RunIDLow)) != len(times) {
				t.Fatalf("particle %d has the id %d", len(times), word(RunIDLow))
			}
			for i := range count {
				phase := math.Float32frombits(word(RunPhase)) + math.Float32frombits(word(RunGap))*float32(i/word(RunBatch))
				times = append(times, (float64(step)+float64(phase))/fps)
			}
		}
	}
	return times
}

func within(tolerance float64) func(a, b float64) bool {
	return func(a, b float64) bool { return math.Abs(a-b) <= tolerance }
}

func TestBirthsFallAtTheSameTimesAtAnyFrameRate(t *testing.T) {
	for name, c := range map[string]struct {
		timing timing
		want   []float64
	}{
		"a stream":           {timing{rate: 4, until: forever, batch: 1}, []float64{0, 0.25, 0.5, 0.75, 1}},
		"a stream that ends": {timing{rate: 10, from: 0.3, until: 0.6, batch: 1}, []float64{0.3, 0.4, 0.5}},
		"batches":            {timing{rate: 2, until: 1, batch: 2}, []float64{0, 0, 0.5, 0.5}},
		"a burst":            {timing{burst: 3, from: 0.21, until: forever, batch: 1}, []float64{0.21, 0.21, 0.21}},
		"repeated bursts":    {timing{burst: 1, repeat: 0.3, until: 0.9, batch: 1}, []float64{0, 0.3, 0.6}},
		"bursts in a stream": {timing{rate: 2, burst: 1, repeat: 0.7, until: 1, batch: 1}, []float64{0, 0, 0.5, 0.7}},
		"a negative rate":    {timing{rate: -5, until: forever, batch: 1}, nil},
	} {
		for _, fps := range []float64{1, 7, 60} {
			got := birthTimes(t, NewSchedule("emitter", 0, 0, newPass(c.timing.store)), fps, 1)
			if !slices.EqualFunc(got, c.want, within(1e-6)) {
				t.Errorf("%s at %v frames a second: births at %v, want %v", name, fps, got, c.want)
			}
		}
	}
}

func TestARateIsTakenAsItWasTyped(t *testing.T) {
	got := birthTimes(t, NewSchedule("emitter", 0, 0, newPass(timing{rate: 0.7, until: forever, batch: 1}.store)), 60, 1000)
	if len(got) != 701 || math.Abs(got[700]-1000) > 1e-6 {
		t.Errorf("%d births, the last at %v; want 701, the last at 1000", len(got), got[len(got)-1])
	}
}

func TestARisingRateIsIntegrated(t *testing.T) {
	// The integral of 20t is 10t².
	rising := withRate(func(t kernel.Float) kernel.Float { return t.MulConst(20) })
	var want []float64
	for n := range 23 {
		want = append(want, math.Sqrt(float64(n)/10))
	}
	whole := birthTimes(t, rising, 30, 1.5)
	if !slices.EqualFunc(whole, want, within(1e-4)) {
		t.Fatalf("births at %v, want %v", whole, want)
	}
	if partial := birthTimes(t, rising, 30, 1.05); !slices.EqualFunc(partial, whole[:12], within(1e-7)) {
		t.Errorf("a run that stops within a step has births at %v, want %v", partial, whole[:12])
	}
}

func TestAJumpInTheRateIsExactAtABreak(t *testing.T) {
	jumping := withRate(func(t kernel.Float) kernel.Float { return t.Above(0.33).Keep(t.Builder().Const(5)) })
	jumping.Breaks = []float64{0.66}
	got, want := birthTimes(t, jumping, 2, 1), []float64{0.33, 0.53, 0.73, 0.93}
	if !slices.EqualFunc(got, want, within(1e-6)) {
		t.Errorf("births at %v, want %v", got, want)
	}
}
