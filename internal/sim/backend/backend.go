// Package backend is the interface of whatever steps a plan: the CPU, which is here,
// or the GPU of package gpu. It needs no OpenGL itself.
package backend

import (
	"time"

	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// Engine holds one plan's particles and steps them. One goroutine at a time may use it.
//
// It may still be at work after a call returns, so an error can be that of an earlier step: Progress then has that
// step's clock. After an error only Restore and Close are of use.
type Engine interface {
	// Step goes to a phase of the next step. Unless that is 1, no step can follow.
	Step(phase float64) error
	// Peek takes a partial step, calls use, and takes the step back. The engine must not be moved meanwhile.
	Peek(phase float64, use func()) error
	// Wait returns once every step is done.
	Wait() error
	Progress() Progress
	// Count is the live particles of one of the plan's types. It may lag behind until Wait.
	Count(typeIndex int) int
	// Warnings lists the faults that steps worked around, in a fixed order.
	Warnings() []sim.Warning

	// State returns the particles. They are valid until the engine next moves.
	State() (*sim.State, error)
	// Copy is State, but the result is the caller's to keep.
	Copy() (*sim.State, error)
	// BeginCopy starts an exact copy of the state, and FinishedCopies hands over the copies that are finished.
	// A copy that was begun may never finish.
	BeginCopy() error
	FinishedCopies() []*sim.State
	// Restore resumes from a copy, which it leaves alone.
	Restore(state *sim.State) error

	// Records evaluates layers into the GPU's memory, in the buffer given if there is one.
	// It reports false if they have to be evaluated from State instead.
	Records(layers []look.Layer, into *look.DeviceRecords) (bool, error)

	Close()
}

// Progress is how far an engine has got. All but the clock may lag behind until Wait.
type Progress struct {
	Clock    sim.Clock // of the last step asked for
	Count    int       // live particles
	Work     int       // the sum of Count over all steps
	StepTime time.Duration
	Effort   []time.Duration // by type: the threads' work in the last step; nil if the engine cannot tell
}

// Device makes engines on a GPU. It belongs to the goroutine that opened it.
type Device interface {
	Name() string
	// Prepare reports whether an effect's programs are compiled. If not, it has that done in the
	// background, in place of any earlier request, and then calls ready from there.
	Prepare(p *plan.Plan, layers []look.Layer, ready func()) bool
	// NewEngine waits for whatever is not compiled yet.
	NewEngine(p *plan.Plan, pushes plan.Pushes) (Engine, error)
	// Close also ends the buffers of Engine.Records. Close the engines first.
	Close()
}

// Opener opens a device for the goroutine that calls it.
type Opener func() (Device, error)

// DeviceError is a failure of the GPU rather than of the effect, which the CPU can still run.
type DeviceError struct{ Cause error }

func (e *DeviceError) Error() string { return "the GPU back end failed: " + e.Cause.Error() }
func (e *DeviceError) Unwrap() error { return e.Cause }
