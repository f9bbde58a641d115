package export

import (
	"context"
	"fmt"

	"mote/internal/diag"
	"mote/internal/runner"
	"mote/internal/sim"
	"mote/internal/timeline"
)

// NewReader starts a pass over the effect, for a format that needs other times than whole frames, or a second pass.
// It is the cache if the job names one, and is closed when the job ends.
func (t *Task) NewReader() (runner.FrameReader, error) {
	if t.Cache != "" {
		baked, err := timeline.OpenBaked(t.Cache, t.Effect, t.Threads)
		if err != nil {
			return nil, err
		}
		t.closers = append(t.closers, baked.Close, func() { t.Warn(t.cacheWarnings(baked)...) })
		baked.Simulate = t.newSimulation
		return baked, nil
	}
	return t.newSimulation()
}

// cacheWarnings leaves out the advice to bake again where that would not help.
func (t *Task) cacheWarnings(baked *timeline.Baked) diag.Problems {
	for typeIndex := range t.Effect.Plan.Types {
		if t.Effect.HasLineage(typeIndex) && len(baked.Warnings()) > 0 {
			return diag.Problems{{File: t.Cache,
				Cause: "a cache does not say what spawned each particle, so the loop was simulated"}}
		}
	}
	return baked.Warnings()
}

func (t *Task) newSimulation() (runner.FrameReader, error) {
	simulation := runner.NewSimulation(t.Effect.Program, t.Threads)
	t.closers = append(t.closers, simulation.Close, func() { t.Warn(simulation.Warnings()...) })
	if !t.GPU {
		return stoppable{simulation, t}, nil
	}
	device, err := t.Graphics.Device()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.File, err)
	}
	return stoppable{simulation, t}, simulation.StartOn(device)
}

func (t *Task) needReader() (err error) {
	if t.reader != nil {
		return nil
	}
	t.reader, err = t.NewReader()
	if err != nil {
		t.reader = nil
		return err
	}
	return t.needFrame(t.Last)
}

// needFrame fails if the job reads a cache that ends before a frame.
func (t *Task) needFrame(frame int) error {
	if baked, ok := t.reader.(*timeline.Baked); ok && baked.LastFrame() < frame {
		return fmt.Errorf("%s: the cache ends at frame %d, and has nothing for frame %d", t.Cache, baked.LastFrame(), frame)
	}
	return nil
}

// stoppable is a simulation that can be cancelled while it steps towards a distant first frame.
type stoppable struct {
	simulation *runner.Simulation
	task       *Task
}

func (s stoppable) approach(seconds float64) error {
	for frame, _ := sim.Locate(seconds, s.task.Document.FPS); s.simulation.Frame() < frame; {
		if err := context.Cause(s.task.Context); err != nil {
			return err
		}
		if err := s.simulation.Step(); err != nil {
			return err
		}
	}
	return nil
}

func (s stoppable) At(seconds float64) (runner.Snapshot, error) {
	if err := s.approach(seconds); err != nil {
		return runner.Snapshot{}, err
	}
	return s.simulation.At(seconds)
}

func (s stoppable) DrawAt(seconds float64, frame *runner.Frame) error {
	if err := s.approach(seconds); err != nil {
		return err
	}
	return s.simulation.DrawAt(seconds, frame)
}

func (s stoppable) Visit(seconds float64, use func(runner.Snapshot) error) error {
	if err := s.approach(seconds); err != nil {
		return err
	}
	return s.simulation.Visit(seconds, use)
}
