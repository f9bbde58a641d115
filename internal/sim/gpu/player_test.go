package gpu

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"mote/assets"
	"mote/internal/compile"
	"mote/internal/compile/resolve"
	"mote/internal/effect"
	"mote/internal/kernel/kerneltest"
	"mote/internal/look"
	"mote/internal/nodes"
	"mote/internal/platform"
	"mote/internal/platform/gltest"
	"mote/internal/runner"
	"mote/internal/sim"
	"mote/internal/sim/backend"
	"mote/internal/sim/plan"
	"mote/internal/timeline"
)

func example(t *testing.T, name string, settings ...string) *compile.Effect {
	t.Helper()
	text, _ := assets.Example(name)
	doc := must(effect.Parse(name, text))
	for _, setting := range settings {
		input, value, _ := strings.Cut(setting, "=")
		doc = must(resolve.Override(nodes.All, doc, input, value))
	}
	compiled, problems := compile.Compile(nodes.All, doc, compile.Options{File: name})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return compiled
}

// gpuPlayer runs a player on contexts that share the test's, as the editor does.
func gpuPlayer(t *testing.T, adjust func(d *Device)) *timeline.Player {
	t.Helper()
	return gpuPlayerWith(t, true, adjust)
}

func gpuPlayerWith(t *testing.T, uncached bool, adjust func(d *Device)) *timeline.Player {
	t.Helper()
	context := gltest.Open(t)
	work, compile := must(context.Share()), must(context.Share())
	p := timeline.NewPlayer(timeline.Options{Threads: 1, Uncached: uncached, GPU: func() (backend.Device, error) {
		opened, err := Opener(work, compile)()
		if d, ok := opened.(*Device); ok {
			report, release := gltest.Watch(t), d.release
			d.release = func() { report(); release() }
			adjust(d)
		}
		return opened, err
	}})
	t.Cleanup(func() { p.Close(); work.Close(); compile.Close() })
	p.UseGPU(true)
	return p
}

func settled(t *testing.T, p *timeline.Player) *runner.Frame {
	t.Helper()
	for deadline := time.Now().Add(5 * time.Minute); p.Status().Pending || p.Status().Compiling; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the player never caught up")
		}
	}
	return p.Frame()
}

// recordsOf returns a frame's records in a fixed order, wherever they are.
func recordsOf(frame *runner.Frame) []look.Record {
	records := slices.Clone(frame.Records)
	if device := buffer(frame.Device.Buffer); device != 0 {
		var count [1]uint32
		device.read(0, count[:])
		records = make([]look.Record, count[0])
		device.read(look.HeaderWords,
			unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*look.RecordWords))
	}
	slices.SortFunc(records, func(a, b look.Record) int {
		return cmp.Or(slices.Compare(a.ID[:], b.ID[:]), cmp.Compare(a.Size, b.Size))
	})
	return records
}

func sameAsCPU(t *testing.T, got *runner.Frame, e *compile.Effect, frame int) {
	t.Helper()
	s := runner.NewSimulation(e.Program, 1)
	defer s.Close()
	var want runner.Frame
	if err := errors.Join(s.RunTo(float64(frame)/e.Plan.FPS), s.Draw(&want)); err != nil {
		t.Fatal(err)
	}
	sameRecords(t, got, &want, frame)
}

func sameRecords(t *testing.T, got, want *runner.Frame, frame int) {
	t.Helper()
	numbers := func(r look.Record) []float32 {
		return slices.Concat(r.Position[:], r.Color[:], r.Shape[:], []float32{r.Size, r.Radius, r.Bias, r.Age, r.Aspect})
	}
	alike := func(a, b look.Record) bool {
		x, y := numbers(a), numbers(b)
		return a.ID == b.ID && a.Style == b.Style && slices.EqualFunc(x, y, kerneltest.Agree)
	}
	if got.Number != frame || got.Particles != want.Particles || !slices.EqualFunc(recordsOf(got), recordsOf(want), alike) {
		t.Fatalf("frame %d came back as %d with %d particles, want %d; or its records differ",
			frame, got.Number, got.Particles, want.Particles)
	}
}

func TestAnyOrderOfSeeksAndEditsOnTheGPUGivesTheCPUsFrames(t *testing.T) {
	effects := []*compile.Effect{example(t, "fountain"), example(t, "fountain", "spark.size=0.7"), example(t, "fireworks")}
	p, r, current := gpuPlayer(t, func(*Device) {}), rand.New(rand.NewPCG(6, 6)), effects[0]
	p.SetEffect(current)
	for range 16 {
		frame := r.IntN(150)
		if r.IntN(3) == 0 {
			current = effects[r.IntN(len(effects))]
			p.SetEffect(current)
		}
		p.Seek(frame)
		got := settled(t, p)
		if status := p.Status(); !status.OnGPU || status.Device == "" || got.Device.Buffer == 0 || len(got.Records) > 0 {
			t.Fatalf("the frame did not stay on the GPU: %+v", status)
		}
		sameAsCPU(t, got, current, frame)
	}
	p.UseGPU(false)
	p.Seek(40)
	if got := settled(t, p); p.Status().OnGPU || got.Device.Buffer != 0 {
		t.Error("the switch left it on the GPU")
	}
}

func TestTheGPUFillsTheCacheAndStepsBetweenFrames(t *testing.T) {
	doc := must(effect.Parse("rain", []byte(`{"format": 1, "duration": 1, "nodes": {
		"jet": {"type": "emitter.point", "inputs": {"rate": 2000, "speed": 3}},
		"box": {"type": "cull.box", "inputs": {"extent": 2}}, "look": {"type": "render.billboard"},
		"rain": {"type": "system",
			"inputs": {"emitters": [{"link": "jet"}], "behaviors": [{"link": "box"}], "renderers": [{"link": "look"}]}}}}`)))
	e, _ := compile.Compile(nodes.All, doc, compile.Options{})
	p := gpuPlayerWith(t, false, func(*Device) {})
	// A cache rounds, so the GPU's is held to the CPU's.
	onCPU := timeline.NewPlayer(timeline.Options{Threads: 1})
	defer onCPU.Close()
	for _, player := range []*timeline.Player{p, onCPU} {
		player.SetEffect(e)
		settled(t, player)
		for player.Status().Filling {
			time.Sleep(time.Millisecond)
		}
	}
	if status := p.Status(); !status.OnGPU || len(status.Cached) != 4 {
		t.Fatalf("%+v", status)
	}
	p.Seek(50)
	onCPU.Seek(50)
	sameRecords(t, settled(t, p), settled(t, onCPU), 50)
	p.SeekBetween(40, 0.5)
	s := runner.NewSimulation(e.Program, 1)
	defer s.Close()
	if got, want := settled(t, p).Particles, must(s.At(40.5/60)).Count(0); got != want {
		t.Errorf("%d particles between frames, want %d", got, want)
	}
}

func TestAGPUThatIsTooSmallGivesWayToTheCPU(t *testing.T) {
	p, e := gpuPlayer(t, func(d *Device) { d.Limits.BlockWords = 1 << 14 }), example(t, "fountain", "jet.rate=20000")
	p.SetEffect(e)
	settled(t, p)
	p.Seek(60)
	sameAsCPU(t, settled(t, p), e, 60)
	if status := p.Status(); status.OnGPU || !strings.Contains(status.GPUFailure, "too many particles") ||
		len(status.Problems) > 0 {
		t.Errorf("status: %+v", status)
	}
	small := example(t, "fountain", "jet.rate=20")
	p.SetEffect(small)
	p.UseGPU(true)
	sameAsCPU(t, settled(t, p), small, 60)
	if !p.Status().OnGPU || p.Status().GPUFailure != "" {
		t.Errorf("after asking again: %+v", p.Status())
	}
}

func TestAFailedStepOnTheGPUEndsTheEffectAtTheRightFrame(t *testing.T) {
	p := gpuPlayer(t, func(*Device) {})
	p.SetEffect(example(t, "fountain", "jet.rate=1e15", "jet.start=1.001"))
	settled(t, p)
	p.Seek(500)
	if frame, status := settled(t, p), p.Status(); frame.Number != 60 || !status.OnGPU ||
		len(status.Problems) != 1 || status.Problems[0].Node != "jet" {
		t.Errorf("frame %d, status %+v", frame.Number, status)
	}
}

func TestCheckpointsArriveWithoutAStallAndResumeExactly(t *testing.T) {
	d, e := openDevice(t), example(t, "fireworks")
	engine := must(d.NewEngine(e.Plan, plan.Pushes{}))
	defer engine.Close()
	steps := func(count int) {
		for range count {
			if err := engine.Step(1); err != nil {
				t.Fatal(err)
			}
		}
	}
	records := func() []look.Record {
		var frame runner.Frame
		must(engine.Records(e.Look.Layers, &frame.Device))
		return recordsOf(&frame)
	}
	steps(200)
	var kept []*sim.State
	for len(kept) == 0 && engine.Progress().Clock.Step < 300 {
		stalls := d.Stats().Stalls
		if err := engine.BeginCopy(); err != nil || d.Stats().Stalls != stalls {
			t.Fatalf("keeping gave %v and %d stalls", err, d.Stats().Stalls-stalls)
		}
		steps(2 * mostInFlight)
		kept = engine.FinishedCopies()
	}
	last, want := engine.Progress().Clock.Step, records()
	if err := engine.Restore(kept[0]); err != nil {
		t.Fatal(err)
	}
	steps(last - kept[0].Clock.Step)
	if len(want) == 0 || !slices.Equal(records(), want) {
		t.Error("the resumed run differs")
	}
}

func TestAShaderThatFailsIsNamedWithTheDriversLog(t *testing.T) {
	// A plain context, since the test provokes the error that gltest forbids.
	defer must(platform.OpenHeadless()).Close()
	d, e := must(Open(nil)), example(t, "fountain")
	defer d.Close()
	d.print(e.Plan).steps[0] = newProgram("step of sparks", "#version 430 core\nvoid main() { misspelt(); }", nil)
	_, err := d.NewEngine(e.Plan, nil)
	if _, ok := errors.AsType[*backend.DeviceError](err); !ok || !strings.Contains(err.Error(), "step of sparks") ||
		!strings.Contains(err.Error(), "misspelt") {
		t.Errorf("the error is %v", err)
	}
}
