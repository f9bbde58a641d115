// Package runner steps a compiled program and evaluates its looks. A Simulation goes forward through time, a Snapshot
// is its particles at one time, and a Frame is what a renderer draws of them.
//
// It needs no compiler, document or OpenGL, so it builds for WebAssembly too.
package runner

import (
	"fmt"
	"maps"
	"slices"

	"mote/internal/diag"
	"mote/internal/program"
	"mote/internal/sim"
	"mote/internal/sim/backend"
	"mote/internal/sim/plan"
)

// Simulation is an effect being run. One goroutine at a time may use it.
type Simulation struct {
	program *program.Program
	plan    *plan.Plan   // the program's, or one made from it
	stepper *sim.Stepper // the CPU's threads; they also read particles that were copied from a GPU
	engine  backend.Engine
	pushes  plan.Pushes
}

// NewSimulation returns the effect before its first frame, on the CPU. 0 threads means one for each core.
func NewSimulation(p *program.Program, threads int) *Simulation {
	s := &Simulation{program: p, plan: p.Plan, stepper: sim.NewStepper(threads), pushes: plan.Pushes{}}
	s.engine = backend.NewCPU(s.stepper, p.Plan, s.pushes)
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

// StartPlan is StartOn with another plan for the effect, such as one that leaves out some families.
func (s *Simulation) StartPlan(p *plan.Plan, device backend.Device) error {
	s.plan = p
	return s.StartOn(device)
}

// Close ends its threads, and frees what it holds of a GPU.
func (s *Simulation) Close() {
	s.engine.Close()
	s.stepper.Close()
}

// Frame is the frame reached; it is negative before the first, and while prewarming.
func (s *Simulation) Frame() int { return s.FrameOf(s.engine.Progress().Clock) }

// FrameOf is the frame that a state with this clock has reached.
func (s *Simulation) FrameOf(clock sim.Clock) int { return clock.Step + 1 - s.program.Prewarm }

// Progress has the counts and the time of the steps that are done.
func (s *Simulation) Progress() backend.Progress { return s.engine.Progress() }

// Count is the live particles of one of the plan's types. On a GPU it may lag behind until Wait.
func (s *Simulation) Count(typeIndex int) int { return s.engine.Count(typeIndex) }

// Step goes to the next frame. A GPU may still be at work on it until Wait, and report a failure only then.
func (s *Simulation) Step() error { return s.failure(s.engine.Step(1)) }

// Wait returns once every step is done.
func (s *Simulation) Wait() error { return s.failure(s.engine.Wait()) }

// StepError is an engine's error, with the file and the node that it is about.
type StepError struct {
	diag.Problem
	cause error
}

func (e StepError) Unwrap() []error { return []error{e.Problem, e.cause} }

func (s *Simulation) failure(err error) error {
	if err == nil {
		return nil
	}
	return StepError{s.program.Failure(err), err}
}

// MostSteps is the most steps that a run may take.
const MostSteps = 1 << 30

// RunTo goes on to a time, and waits. If that lies between two frames, the simulation can go no further.
func (s *Simulation) RunTo(seconds float64) error {
	if !(seconds >= 0 && seconds*s.program.Plan.FPS < MostSteps) {
		return fmt.Errorf("the time %v is out of range: it must be from 0 to %d steps", seconds, MostSteps)
	}
	if err := s.plan.PredictOverflow(seconds + float64(s.program.Prewarm)/s.plan.FPS); err != nil {
		return s.failure(err)
	}
	frame, phase := sim.Locate(seconds, s.program.Plan.FPS)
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
	s.pushes[frame+s.program.Prewarm] = append(s.pushes[frame+s.program.Prewarm], pushes...)
}

// FirstPush returns the earliest frame that has a push, if any has.
func (s *Simulation) FirstPush() (frame int, found bool) {
	if len(s.pushes) == 0 {
		return 0, false
	}
	return slices.Min(slices.Collect(maps.Keys(s.pushes))) - s.program.Prewarm, true
}

// Pushes returns those of every step, past or to come. The caller must not change them.
func (s *Simulation) Pushes() plan.Pushes { return s.pushes }

// ClearPushes forgets them all. It empties the map in place, because the engine holds it too.
func (s *Simulation) ClearPushes() { clear(s.pushes) }

// StepWarnings is Warnings as the engine gives them, without the file's name.
func (s *Simulation) StepWarnings() []sim.Warning { return s.engine.Warnings() }

// Warnings lists what has gone wrong so far without stopping it.
func (s *Simulation) Warnings() diag.Problems {
	var problems diag.Problems
	for _, warning := range s.StepWarnings() {
		problems = append(problems, s.program.Problem(warning))
	}
	return problems
}

// Snapshot returns the present particles, on the CPU. It is valid until the simulation next moves.
func (s *Simulation) Snapshot() (Snapshot, error) {
	state, err := s.engine.State()
	return NewSnapshot(s.program, state, s.stepper), s.failure(err)
}

// Draw evaluates the looks into a frame, and reuses its memory. A GPU's particles stay there.
func (s *Simulation) Draw(frame *Frame) error {
	if err := s.Wait(); err != nil {
		return err
	}
	if err := checkRecords(s.program, s.engine.Count, max(cap(frame.Records), frame.buffer.Most*5/4)); err != nil {
		return err
	}
	onDevice, err := s.engine.Records(s.program.Look.Layers, &frame.buffer)
	if err != nil {
		return s.failure(err)
	}
	if onDevice {
		frame.describe(s.program, s.engine.Progress().Clock, s.engine.Count)
		frame.Device = frame.buffer
		if frame.ToSample == nil {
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

// CopyState waits for the steps, and returns an exact state that the caller may keep.
func (s *Simulation) CopyState() (*sim.State, error) {
	state, err := s.engine.Copy()
	return state, s.failure(err)
}

// CopyStateWith is CopyState into a copier's memory.
func (s *Simulation) CopyStateWith(copier *sim.Copier) (*sim.State, error) {
	state, err := s.engine.State()
	if err == nil {
		state, err = copier.Copy(state)
	}
	return state, s.failure(err)
}

// BeginCheckpoint is CopyState without waiting for a GPU. The copy comes from FinishedCheckpoints, or not at all.
func (s *Simulation) BeginCheckpoint() error { return s.failure(s.engine.BeginCopy()) }

// FinishedCheckpoints hands over the copies that have been completed since the last call.
func (s *Simulation) FinishedCheckpoints() []*sim.State { return s.engine.FinishedCopies() }

// Restore goes back or forward to a checkpoint, or to the beginning if that is nil.
func (s *Simulation) Restore(checkpoint *sim.State) error {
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

// Replace swaps the program. Unless the new one simulates the same particles, StartPlan must follow.
func (s *Simulation) Replace(p *program.Program) {
	s.program = p
	s.stepper.Forget()
}
