package gpu

import (
	"slices"
	"testing"

	"mote/internal/look"
	"mote/internal/runner"
	"mote/internal/sim/backend"
	"mote/internal/sim/plan"
)

func TestAPeekShowsAPartialStepAndLeavesNoTrace(t *testing.T) {
	d, e := openDevice(t), example(t, "fireworks")
	records := func(engine backend.Engine) []look.Record {
		var frame runner.Frame
		must(engine.Records(e.Look.Layers, &frame.Device))
		return recordsOf(&frame)
	}
	step := func(engine backend.Engine, phase float64) {
		if err := engine.Step(phase); err != nil {
			t.Fatal(err)
		}
	}
	peeking, straight := must(d.NewEngine(e.Plan, plan.Pushes{})), must(d.NewEngine(e.Plan, plan.Pushes{}))
	defer peeking.Close()
	defer straight.Close()
	var seen []look.Record
	// The buffers grow on the way, in partial steps first.
	for range 150 {
		step(peeking, 1)
		step(straight, 1)
		if err := peeking.Peek(0.9, func() { seen = records(peeking) }); err != nil {
			t.Fatal(err)
		}
	}
	if want := records(straight); len(want) == 0 || !slices.Equal(records(peeking), want) {
		t.Error("peeking changed the run")
	}
	step(straight, 0.9)
	if !slices.Equal(seen, records(straight)) {
		t.Error("the peek is not the partial step")
	}
}
