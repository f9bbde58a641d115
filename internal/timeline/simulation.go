// Package timeline answers "give me this frame": a Simulation steps there, Baked reads it from a cache file, and a
// Player does either in the background, with exact checkpoints and a cache of its own.
package timeline

import (
	"fmt"
	"maps"
	"slices"

	"mote/internal/compile"
	"mote/internal/diag"
	"mote/internal/sim"
	"mote/internal/sim/backend"
	"mote/internal/sim/plan"
)

// Simulation is an effect being run. One goroutine at a time may use it.
type Simulation struct {
	effect  *compile.Effect
	plan    *plan.Plan   // the effect's, or one made from it
	stepper *sim.Stepper // the CPU's threads, which also read a GPU's copies
	engine  backend.Engine
	pushes  plan.Pushes
}

// NewSimulation returns the effect before its first frame, on the CPU. 0 threads means one for each core.
func NewSimulation(e *compile.Effect, threads int) *Simulation {
	s := &Simulation{effect: e, plan: e.Plan, stepper: sim.NewStepper(threads), pushes: plan.Pushes{}}
	s.engine = backend.NewCPU(s.stepper, e.Plan, s.pushes)
	return s
}

// StartOn starts again, on a GPU or with nil on the CPU. If the GPU fails, it is left on the CPU.
func (s *Simulation) StartOn(device backend.Device) error {
	s.engine.Close()
	s.engine = backend.NewCPU(s.stepper, s.plan, s.pushes)
	if device == nil {
		return nil
	}
	engine, err := device.NewEngine(s.plan, s.pushes)
	if err == nil {
		s.engine = engine
	}
	return s.failure(err)
}

// startPlan is StartOn with another plan for the effect, such as one that leaves out some families.
func (s *Simulation) startPlan(p *plan.Plan, device backend.Device) error {
	s.plan = p
	return s.StartOn(device)
}

// Close ends its threads, and frees what it holds of a GPU.
func (s *Simulation) Close() {
	s.engine.Close()
	s.stepper.Close()
}

// Frame is the frame reached; it is negative before the first, and while prewarming.
func (s *Simulation) Frame() int { return s.frameOf(s.engine.Progress().Clock) }

func (s *Simulation) frameOf(clock sim.Clock) int { return clock.Step + 1 - s.effect.Prewarm }

// Progress has the counts and the time of the steps that are done.
func (s *Simulation) Progress() backend.Progress { return s.engine.Progress() }

// count is the live particles of one of the plan's types. On a GPU it may lag behind until Wait.
func (s *Simulation) count(typeIndex int) int { return s.engine.Count(typeIndex) }

// Step goes to the next frame. A GPU may still be at work on it until Wait, and report a failure only then.
func (s *Simulation) Step() error { return s.failure(s.engine.Step(1)) }

// Wait returns once every step is done.
func (s *Simulation) Wait() error { return s.failure(s.engine.Wait()) }

// stepError is an engine's error, worded as a problem of the effect's.
type stepError struct {
	diag.Problem
	cause error
}

func (e stepError) Unwrap() []error { return []error{e.Problem, e.cause} }

func (s *Simulation) failure(err error) error {
	if err == nil {
		return nil
	}
	return stepError{s.effect.Failure(err), err}
}

// MostSteps bounds a run.
const MostSteps = 1 << 30

// RunTo goes on to a time, and waits. If that lies between two frames, the simulation can go no further.
func (s *Simulation) RunTo(seconds float64) error {
	if !(seconds >= 0 && seconds*s.effect.Plan.FPS < MostSteps) {
		return fmt.Errorf("the time %v is out of range: it must be from 0 to %d steps", seconds, MostSteps)
	}
	if err := s.plan.Overcrowding(seconds + float64(s.effect.Prewarm)/s.plan.FPS); err != nil {
		return s.failure(err)
	}
	frame, phase := sim.Locate(seconds, s.effect.Plan.FPS)
	for s.Frame() < frame {
		if err := s.Step(); err != nil {
			return err
		}
	}
	if phase > 0 {
		if err := s.engine.Step(phase); err != nil {
			return s.failure(err)
		}
	}
	return s.Wait()
}

// Push adds emissions to the step that leaves a frame, which must not have been passed.
func (s *Simulation) Push(frame int, pushes ...plan.Push) {
	s.pushes[frame+s.effect.Prewarm] = append(s.pushes[frame+s.effect.Prewarm], pushes...)
}

// firstPush returns the earliest frame that has a push, if any has.
func (s *Simulation) firstPush() (frame int, found bool) {
	if len(s.pushes) == 0 {
		return 0, false
	}
	return slices.Min(slices.Collect(maps.Keys(s.pushes))) - s.effect.Prewarm, true
}

// clearPushes empties the map in place, because the engine holds it too.
func (s *Simulation) clearPushes() { clear(s.pushes) }

// stepWarnings is Warnings in the engine's own terms.
func (s *Simulation) stepWarnings() []sim.Warning { return s.engine.Warnings() }

// Warnings lists what has gone wrong so far without stopping it.
func (s *Simulation) Warnings() diag.Problems {
	var problems diag.Problems
	for _, warning := range s.stepWarnings() {
		problems = append(problems, s.effect.Problem(warning))
	}
	return problems
}

// Snapshot returns the present particles, on the CPU. It is valid until the simulation next moves.
func (s *Simulation) Snapshot() (Snapshot, error) {
	state, err := s.engine.State()
	return NewSnapshot(s.effect, state, s.stepper), s.failure(err)
}

// Draw evaluates the looks into a frame, and reuses its memory. A GPU's particles stay there.
func (s *Simulation) Draw(frame *Frame) error {
	if err := s.Wait(); err != nil {
		return err
	}
	if err := checkRecords(s.effect, s.engine.Count, max(cap(frame.Records), frame.buffer.Most*5/4)); err != nil {
		return err
	}
	onDevice, err := s.engine.Records(s.effect.Look.Layers, &frame.buffer)
	if err != nil {
		return s.failure(err)
	}
	if onDevice {
		frame.describe(s.effect, s.engine.Progress().Clock, s.engine.Count)
		frame.Device = frame.buffer
		if frame.toSample == nil {
			return nil
		}
	}
	snapshot, err := s.Snapshot()
	if err == nil && onDevice {
		snapshot.sampleInto(frame)
	} else if err == nil {
		snapshot.Draw(frame)
	}
	return err
}

// copyState waits for the steps, and returns an exact state that the caller may keep.
func (s *Simulation) copyState() (*sim.State, error) {
	state, err := s.engine.Copy()
	return state, s.failure(err)
}

// beginCheckpoint is copyState without waiting for a GPU. The copy comes from finishedCheckpoints, or not at all.
func (s *Simulation) beginCheckpoint() error { return s.failure(s.engine.Keep()) }

// finishedCheckpoints hands over the copies that have been completed since the last call.
func (s *Simulation) finishedCheckpoints() []*sim.State { return s.engine.Kept() }

// restore goes back or forward to a checkpoint, or to the beginning if that is nil.
func (s *Simulation) restore(checkpoint *sim.State) error {
	state := sim.NewState()
	if checkpoint != nil {
		state.Clock, state.Emitters = checkpoint.Clock, checkpoint.Emitters
		// In a preview, the plan may store other attributes than the checkpoint does.
		for _, t := range s.plan.Types {
			if kept := checkpoint.Containers[t.Name]; kept.Count() > 0 {
				state.Containers[t.Name] = kept.In(sim.NewLayout(t.Attributes))
			}
		}
	}
	return s.failure(s.engine.Restore(state))
}

// replace swaps the effect. Unless that simulates the same particles, startPlan must follow.
func (s *Simulation) replace(e *compile.Effect) {
	s.effect = e
	s.stepper.Forget()
}
