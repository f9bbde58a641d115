// Package plan is a step made wholly of kernels. The node compiler writes a Plan; the CPU runs it as a
// sim.Description, and because it is plain data, other back ends can run the same one.
package plan

import (
	"cmp"
	"slices"

	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/weave"
)

// Plan is one effect's step.
type Plan struct {
	FPS       float64
	Types     []*Type
	Sources   []Source
	Schedules []*Schedule
	Triggered []*Schedule // each makes one emission for each push
	// MaxParticles is the most live particles allowed, or 0 for sim.DefaultMaxParticles.
	MaxParticles int
}

// ParticleLimit is the most live particles that an engine allows.
func (p *Plan) ParticleLimit() int { return cmp.Or(p.MaxParticles, sim.DefaultMaxParticles) }

// Type is a sim.Type whose parts are passes.
type Type struct {
	Name       string
	Family     int // the same for types that spawn into each other; families count from 0, in the order of their first types
	Attributes []sim.Attribute
	Limit      int
	Integrator *Pass
	Events     []Event
	Handler    *Pass
	Modifier   *Pass
	Springs    *weave.Solver // or nil
}

// Source is a sim.Source whose creator is a pass.
type Source struct {
	Name    string
	Type    int
	Carried []string
	Creator *Pass
}

// Event is a sim.Event of two passes, and the cheap test that lets most particles skip them.
type Event struct {
	Screen   *Pass // sets PortMay at least for the particles that Filtered would trigger
	Filtered *Pass
	Executed *Pass
	Motion   bool
	Aging    bool // it does nothing but kill at the end of the lifetime
}

// Filter implements sim.Event.
func (e Event) Filter(b *sim.Batch) { e.Filtered.run(b) }

// Execute implements sim.Event.
func (e Event) Execute(b *sim.Batch) { e.Executed.run(b) }

// NeedsMotion implements sim.Event.
func (e Event) NeedsMotion() bool { return e.Motion }

// Description returns the plan as the CPU runs it.
func (p *Plan) Description(pushes Pushes) *sim.Description {
	d := &sim.Description{FPS: p.FPS, Emitters: p.Emitters(pushes), Grids: p.Grids()}
	for _, t := range p.Types {
		described := &sim.Type{
			Name: t.Name, Attributes: t.Attributes, Limit: t.Limit, Integrator: t.Integrator,
			Handlers: []sim.OffsetHandler{t.Handler}, Modifiers: []sim.Modifier{t.Modifier},
			Shortcut: t.shortcut(false), FirstShortcut: t.shortcut(true), Round: t.round(), Uses: t.uses(),
		}
		if t.Springs != nil {
			described.Coupling = func() sim.Coupling { return t.Springs.OnCPU(d.Instances) }
		}
		for _, event := range t.Events {
			described.Events = append(described.Events, event)
		}
		d.Types = append(d.Types, described)
	}
	for _, s := range p.Sources {
		d.Sources = append(d.Sources, sim.Source{Name: s.Name, Type: s.Type, Carried: s.Carried, Creator: s.Creator})
	}
	return d
}

// Passes returns every pass that runs on particles.
func (p *Plan) Passes() []*Pass {
	var passes []*Pass
	for _, t := range p.Types {
		passes = append(passes, t.Passes()...)
	}
	for _, s := range p.Sources {
		passes = append(passes, s.Creator)
	}
	return passes
}

// Kernels returns those of the passes, the schedules and the springs. Some may be nil.
func (p *Plan) Kernels() (kernels []*kernel.Kernel) {
	for _, pass := range p.Passes() {
		kernels = append(kernels, pass.Kernel)
	}
	for _, s := range slices.Concat(p.Schedules, p.Triggered) {
		kernels = append(kernels, s.Timing.Kernel, s.Track, s.Switch)
	}
	for _, t := range p.Types {
		if t.Springs != nil {
			for _, pass := range t.Springs.Passes() {
				kernels = append(kernels, pass.Kernel)
			}
		}
	}
	return kernels
}

// Passes returns those that step the type's particles.
func (t *Type) Passes() []*Pass {
	passes := []*Pass{t.Integrator, t.Handler, t.Modifier}
	for _, e := range t.Events {
		passes = append(passes, e.Screen, e.Filtered, e.Executed)
	}
	return passes
}

// Relocated returns a copy with firstSource added to the source of every spawn, for joining plans into one.
func (t *Type) Relocated(firstSource int) *Type {
	return t.withSpawns(func(spawn *Spawn) { spawn.Source += firstSource })
}

// withSpawns returns a copy whose spawns have been changed.
func (t *Type) withSpawns(change func(spawn *Spawn)) *Type {
	copied := *t
	copied.Events = slices.Clone(t.Events)
	passes := []**Pass{&copied.Integrator, &copied.Handler, &copied.Modifier}
	for i := range copied.Events {
		passes = append(passes, &copied.Events[i].Screen, &copied.Events[i].Filtered, &copied.Events[i].Executed)
	}
	for _, pass := range passes {
		if len((*pass).Spawns) > 0 {
			own := **pass
			own.Spawns, *pass = slices.Clone(own.Spawns), &own
			for i := range own.Spawns {
				change(&own.Spawns[i])
			}
		}
	}
	return &copied
}

func (t *Type) uses() map[string]sim.Use {
	uses := map[string]sim.Use{}
	for _, pass := range t.Passes() {
		for _, port := range pass.Kernel.Inputs {
			uses[port] = max(uses[port], sim.Read)
		}
		for _, out := range pass.Kernel.Outputs {
			uses[out.Port] = sim.Changed
		}
	}
	return uses
}
