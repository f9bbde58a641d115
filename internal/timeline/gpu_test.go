package timeline

import (
	"errors"
	"slices"
	"sync"
	"testing"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/nodes"
	"mote/internal/sim"
	"mote/internal/sim/backend"
	"mote/internal/sim/plan"
)

// fakeDevice steps on the CPU. It compiles, and breaks, when the test says so.
type fakeDevice struct {
	stepper *sim.Stepper
	mutex   sync.Mutex
	held    bool
	ready   func()
	broken  error
}

func (d *fakeDevice) set(change func()) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	change()
}

func (d *fakeDevice) Name() string { return "fake" }
func (d *fakeDevice) Close()       { d.stepper.Close() }

func (d *fakeDevice) Prepare(_ *plan.Plan, _ []look.Layer, ready func()) (compiled bool) {
	d.set(func() { d.ready, compiled = ready, !d.held })
	return compiled
}

func (d *fakeDevice) NewEngine(p *plan.Plan, pushes plan.Pushes) (backend.Engine, error) {
	return fakeEngine{backend.NewCPU(d.stepper, p, pushes), d}, nil
}

type fakeEngine struct {
	backend.Engine
	device *fakeDevice
}

func (e fakeEngine) Wait() (err error) {
	e.device.set(func() { err = e.device.broken })
	return err
}

func playerOnFake(t *testing.T) (watchedPlayer, *fakeDevice) {
	t.Helper()
	device := &fakeDevice{stepper: sim.NewStepper(1)}
	p := newPlayerWith(t, Options{Uncached: true, GPU: func() (backend.Device, error) { return device, nil }})
	p.UseGPU(true)
	return p, device
}

func TestTheLastGoodProgramsPlayWhileNewOnesCompile(t *testing.T) {
	p, device := playerOnFake(t)
	before, after := fountain(t), fountain(t, "jet.rate=50")
	p.SetEffect(before)
	p.settled(t)
	device.set(func() { device.held = true })
	p.SetEffect(after)
	p.Seek(30)
	if got := p.settled(t); !slices.Equal(sorted(got.Records), straightRun(t, before, 30)) ||
		!p.Status().Compiling || !p.Status().OnGPU {
		t.Fatalf("while compiling: %+v", p.Status())
	}
	var ready func()
	device.set(func() { device.held, ready = false, device.ready })
	ready()
	if got := p.settled(t); !slices.Equal(sorted(got.Records), straightRun(t, after, 30)) || p.Status().Compiling {
		t.Fatalf("once compiled: %+v", p.Status())
	}
}

func TestALostGPUGivesItsCauseAndTheCPUGoesOn(t *testing.T) {
	p, device := playerOnFake(t)
	e := fountain(t)
	p.SetEffect(e)
	p.settled(t)
	device.set(func() { device.broken = &backend.DeviceError{Cause: errors.New("it was reset")} })
	p.Seek(45)
	got, status := p.settled(t), p.Status()
	if !slices.Equal(sorted(got.Records), straightRun(t, e, 45)) || status.OnGPU ||
		status.GPUFailure != "it was reset" || status.Problems != nil {
		t.Fatalf("frame %d, status %+v", got.Number, status)
	}
}

func TestPushesLastThroughSeeksUntilFrameZero(t *testing.T) {
	doc, err := effect.Parse("gun", []byte(`{"format": 1, "nodes": {
		"gun": {"type": "emitter.pushed", "inputs": {"rate": 0, "lifetime": 100}},
		"shots": {"type": "system", "inputs": {"emitters": [{"link": "gun"}]}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	e, _ := compile.Compile(nodes.All, doc, compile.Options{})
	p := newPlayer(t)
	p.SetEffect(e)
	at := func(frame, particles, pushed int) {
		t.Helper()
		p.Seek(frame)
		if got := p.settled(t); got.Particles != particles || p.Status().Pushed != pushed {
			t.Fatalf("frame %d has %d particles and %d pushes, want %d and %d",
				frame, got.Particles, p.Status().Pushed, particles, pushed)
		}
	}
	at(100, 0, 0)
	at(20, 0, 0)
	p.Push(plan.Push{}, plan.Push{})
	at(100, 2, 2)
	at(20, 0, 2)
	at(21, 2, 2)
	p.filled(t)
	at(90, 2, 2)
	p.Seek(0)
	at(100, 0, 0)
}
