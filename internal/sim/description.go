// Package sim stores particles and steps them, on all cores.
//
// A State holds a named container for each particle type; a Description says what happens in a step. The
// two are independent: a step adds whatever containers and attributes the state lacks. The description's
// parts are interfaces that work on a Batch of particles, so any physics can plug in; package plan
// implements them with kernels.
//
// Within a step, the integrator gives each particle offsets and moves nothing. Events say when along
// those offsets they trigger; the particle moves to the earliest, which executes; and so on to the
// step's end. Results depend on neither the number of threads nor the order of slots.
package sim

import (
	"mote/internal/kernel"
	"mote/internal/sim/neighbor"
)

// Limits of one step.
const (
	// MaxEvents is how often a particle is interrupted before it waits where it is for the next step.
	MaxEvents = 10
	// MaxRounds ends a step even for a waiting particle whose events keep triggering each other.
	MaxRounds = 2 * MaxEvents
	// MaxWaves is how many generations can be born.
	MaxWaves = 16
)

// Description is everything that a step does. It is not changed once in use, and its parts must be safe
// to call from many goroutines.
type Description struct {
	FPS      float64
	Types    []*Type
	Sources  []Source
	Emitters []Emitter
	Grids    []neighbor.Grid // those that its kernels search

	// Instances, if set, says that the state holds many copies of the effect.
	Instances *Instances
	// Single promises that only Instances.Only has particles in the state. That is faster, as its live values are uniforms.
	Single bool
}

// Type is one kind of particle.
type Type struct {
	Name       string
	Attributes []Attribute // besides id, birth time, position and velocity
	Limit      int         // births beyond this many live particles are dropped; see Unlimited
	Integrator Integrator
	Events     []Event // those that trigger at the same instant execute in this order
	Handlers   []OffsetHandler
	Modifiers  []Modifier

	// Uses, if set, has every port that the parts above use, so that no other attribute need be copied for them.
	Uses map[string]Use

	// Layout, if set, is the one for Attributes that all of the type's containers have.
	Layout *Layout
	// Kernels lists those that the parts above run, for Stepper.Retain.
	Kernels []*kernel.Kernel

	// Coupling, if set, is called once by each stepper.
	Coupling func() Coupling

	// Shortcut, if set, does the whole step for particles to which nothing happens, in one pass. It leaves
	// the others as they are and sets their PortFlagged, and they take the long way: the parts above, in turn.
	// If dying is all that happens to one, it sets PortDead too. It must not change any result.
	Shortcut *kernel.Kernel
	// FirstShortcut is Shortcut for the newborn, from their PortStart.
	FirstShortcut *kernel.Kernel
	// Round, if set, makes the long way quicker, except for Instances. Uses must be set too.
	Round *Round
}

// Round has the kernels of a type whose integrator, filters and one handler do nothing but run them, and report faults.
// The stepper joins them. No event's Execute may read PortWhen.
type Round struct {
	Integrator, Handler Stage
	Filters             []Stage // by event; there is at least one
}

// Stage is a kernel of a Round, with the warnings that its PortFault stands for.
type Stage struct {
	Kernel *kernel.Kernel
	Faults []Warning
}

// Use is what a step does with a port.
type Use int

// The values of Use.
const (
	Read Use = iota + 1
	Changed
)

// Unlimited is the Limit of a type that has none. NoRoom is that of one which admits no particle.
const (
	Unlimited = 0
	NoRoom    = -1
)

// Emitter decides, once a step, how many particles are born.
type Emitter interface {
	// Name keys the emitter's memory in the state.
	Name() string
	Emit(clock Clock, memory *EmitterMemory, births *Births)
}

// Source makes the particles that an emitter, event or handler asks for.
type Source struct {
	Name    string   // the emitter to blame for too many
	Type    int      // an index into Description.Types
	Carried []string // a port for each word that comes with a request
	Creator Creator
}

// Creator fills in new particles from PortIndex and the carried words. It writes the id, PortBirthPhase
// and any attributes, and may set PortDead to call a birth off. It may run twice for the same births.
type Creator interface {
	Create(b *Batch)
}

// Coupling lets a type's particles act on each other. It sees them all before a step moves any, and may change
// attributes other than position.
type Coupling interface {
	// Couple fails with a *TooManyError if its memory would not fit.
	Couple(c *Container, clock Clock, threads Threads) error
	// Fits returns a *TooManyError if its memory would not fit after so many more births from a source.
	Fits(source string, births int) error
}

// Threads lets a Coupling work on a stepper's threads.
type Threads interface {
	Count() int
	// Run calls do for each of at most Count parts, and waits. A thread gets the same part each time if it is
	// awake, which keeps that part in its cache.
	Run(parts int, do func(thread, part int))
}

// Integrator writes the offsets for the time from PortStart to the step's end.
type Integrator interface {
	Integrate(b *Batch)
}

// Event interrupts particles part-way along their offsets.
type Event interface {
	// Filter writes PortWhen for every particle. It may leave data for Execute in ports of its own.
	Filter(b *Batch)
	// Execute acts on Batch.Fired, which have moved to that point. It may change attributes or the
	// remaining offsets, set PortReplan or PortDead, and ask for births.
	Execute(b *Batch)
	// NeedsMotion reports that the event cannot happen to a particle that is waiting.
	NeedsMotion() bool
}

// OffsetHandler sees each piece of movement before it is made: PortReach of the offsets. It may change
// attributes other than position and velocity, and ask for births.
type OffsetHandler interface {
	Watch(b *Batch)
}

// Modifier changes attributes at the end of each step.
type Modifier interface {
	Modify(b *Batch)
}

// Warning is a fault that a step worked around.
type Warning struct {
	Origin string // the type, or whatever else the description names
	Cause  string
}
