package backend

import (
	"time"

	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

type cpu struct {
	stepper     *sim.Stepper
	description *sim.Description
	state       *sim.State
	kept        []*sim.State
	work        int
	stepTime    time.Duration
	effort      []time.Duration
}

// NewCPU returns an engine that works on a stepper's threads, and has finished each step when it returns.
func NewCPU(stepper *sim.Stepper, p *plan.Plan, pushes plan.Pushes) Engine {
	stepper.MaxParticles = p.ParticleLimit()
	return &cpu{stepper: stepper, description: p.Description(pushes), state: sim.NewState()}
}

func (c *cpu) Step(phase float64) error {
	start := time.Now()
	err := c.stepper.StepTo(c.state, c.description, phase)
	c.work, c.stepTime = c.work+c.state.Count(), time.Since(start)
	c.effort = c.stepper.Effort()
	return err
}

func (c *cpu) Peek(phase float64, use func()) error {
	before := *c
	state, err := c.state.Copy()
	if err != nil {
		return err
	}
	c.state = state
	if err := c.Step(phase); err != nil {
		return err
	}
	use()
	*c = before
	return nil
}

func (c *cpu) Wait() error { return nil }

func (c *cpu) Progress() Progress {
	return Progress{Clock: c.state.Clock, Count: c.state.Count(), Work: c.work, StepTime: c.stepTime, Effort: c.effort}
}

func (c *cpu) Count(typeIndex int) int {
	return c.state.Containers[c.description.Types[typeIndex].Name].Count()
}

func (c *cpu) Warnings() []sim.Warning { return c.stepper.Warnings() }

func (c *cpu) State() (*sim.State, error) { return c.state, nil }

func (c *cpu) Copy() (*sim.State, error) { return c.state.Copy() }

func (c *cpu) BeginCopy() error {
	c.kept = append(c.kept, c.stepper.Freeze(c.state))
	return nil
}

func (c *cpu) FinishedCopies() (kept []*sim.State) {
	kept, c.kept = c.kept, nil
	return kept
}

func (c *cpu) Restore(state *sim.State) error {
	c.state = c.stepper.Clone(state)
	return nil
}

func (c *cpu) Records([]look.Layer, *look.DeviceRecords) (bool, error) { return false, nil }

func (c *cpu) Close() {}
