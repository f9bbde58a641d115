// Package timeline answers "give me this frame": a Simulation steps there, and a Player does so in the
// background, resuming from exact checkpoints.
package timeline

import (
	"fmt"

	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/sim"
)

// Simulation is an effect being run. One goroutine at a time may use it.
type Simulation struct {
	effect      *nodes.Effect
	description *sim.Description
	stepper     *sim.Stepper
	state       *sim.State
}

// NewSimulation returns the effect before its first frame. 0 threads means one for each core.
func NewSimulation(e *nodes.Effect, threads int) *Simulation {
	return &Simulation{effect: e, description: e.Plan.Description(), stepper: sim.NewStepper(threads), state: sim.NewState()}
}

// Close ends its threads.
func (s *Simulation) Close() { s.stepper.Close() }

// Frame is the frame reached; it is negative before the first, and while prewarming.
func (s *Simulation) Frame() int { return s.state.Frame() - s.effect.Prewarm }

// Count is the number of live particles.
func (s *Simulation) Count() int { return s.state.Count() }

// Step goes to the next frame.
func (s *Simulation) Step() error { return s.stepTo(1) }

func (s *Simulation) stepTo(phase float64) error {
	if err := s.stepper.StepTo(s.state, s.description, phase); err != nil {
		return s.effect.Failure(err)
	}
	return nil
}

// RunTo goes on to a time. If that lies between two frames, the simulation can go no further.
func (s *Simulation) RunTo(seconds float64) error {
	const mostSteps = 1 << 30
	if !(seconds >= 0 && seconds*s.effect.Plan.FPS < mostSteps) {
		return fmt.Errorf("the time %v is out of range: it must be from 0 to %d steps", seconds, mostSteps)
	}
	frame, phase := sim.Locate(seconds, s.effect.Plan.FPS)
	for s.Frame() < frame {
		if err := s.Step(); err != nil {
			return err
		}
	}
	if phase > 0 {
		return s.stepTo(phase)
	}
	return nil
}

// Warnings lists what has gone wrong so far without stopping it.
func (s *Simulation) Warnings() effect.Problems {
	var problems effect.Problems
	for _, warning := range s.stepper.Warnings() {
		problems = append(problems, s.effect.Problem(warning))
	}
	return problems
}

// Snapshot returns the present particles. It is valid until the simulation next moves.
func (s *Simulation) Snapshot() Snapshot { return NewSnapshot(s.effect, s.state, s.stepper) }

// checkpoint returns an exact copy of the state.
func (s *Simulation) checkpoint() *sim.State { return s.state.Clone() }

// restore goes back or forward to a checkpoint, or to the beginning if that is nil.
func (s *Simulation) restore(checkpoint *sim.State) {
	if s.state = sim.NewState(); checkpoint != nil {
		s.state = checkpoint.Clone()
	}
}

// replace swaps the effect, and reports whether it still simulates the same particles.
// If not, the simulation starts again.
func (s *Simulation) replace(e *nodes.Effect) bool {
	same := s.effect.Prewarm == e.Prewarm && s.effect.Plan.Fingerprint() == e.Plan.Fingerprint()
	s.effect = e
	s.stepper.Forget()
	if !same {
		s.description = e.Plan.Description()
		s.restore(nil)
	}
	return same
}
