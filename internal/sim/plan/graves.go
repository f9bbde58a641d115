package plan

import (
	"slices"
	"strings"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// A grave is a particle that is born where an event kills another, with its id, and lasts for the rest of that step.
// That is how a cache learns exact times of death, from any back end.
const gravePrefix = "@grave."

// GravesOf names the container that holds a type's graves.
func GravesOf(typeName string) string { return gravePrefix + typeName }

// IsGrave reports whether a type's or a source's name is that of graves.
func IsGrave(name string) bool { return strings.HasPrefix(name, gravePrefix) }

func build(code func(b *kernel.Builder)) *Pass {
	b := kernel.NewBuilder()
	code(b)
	return &Pass{Kernel: b.Finish(nil)}
}

var (
	gravePorts = []string{gravePrefix + "low", gravePrefix + "high", gravePrefix + "phase"}
	idle       = build(func(*kernel.Builder) {})
	stayStill  = build(func(b *kernel.Builder) {
		sim.Offsets{Move: b.Vec(0, 0, 0), Kick: b.Vec(0, 0, 0), Bend: b.Vec(0, 0, 0), Drag: b.Const(0)}.Store()
	})
	dig = build(func(b *kernel.Builder) {
		for i, port := range []string{sim.PortIDLow, sim.PortIDHigh, sim.PortBirthPhase} {
			b.Store(port, b.LoadInt(gravePorts[i]))
		}
		b.Store(sim.PortDead, b.Bool(false))
		b.StoreVec(sim.Position, b.Vec(0, 0, 0))
		b.StoreVec(sim.Velocity, b.Vec(0, 0, 0))
	})
	forget = build(func(b *kernel.Builder) {
		b.Store(sim.PortDead, b.LoadInt(sim.PortBirthStep).Equal(b.LoadInt(sim.PortStep)).Not())
	})
)

// WithGraves returns a plan that gives the same particles, and has further types after them for their graves.
// A death of age leaves none, since its time is known.
func (p *Plan) WithGraves() *Plan {
	with := *p
	with.Types, with.Sources = slices.Clone(p.Types), slices.Clone(p.Sources)
	for i, t := range p.Types {
		buried, source := *t, len(with.Sources)
		buried.Events = slices.Clone(t.Events)
		for e, event := range t.Events {
			if event.Executed.kills() && !event.Aging {
				buried.Events[e].Executed, with.Types[i] = event.Executed.burying(source), &buried
			}
		}
		if name := GravesOf(t.Name); with.Types[i] != t {
			with.Sources = append(with.Sources, Source{Name: name, Type: len(with.Types), Carried: gravePorts, Creator: dig})
			with.Types = append(with.Types, &Type{Name: name, Integrator: stayStill, Handler: idle, Modifier: forget})
		}
	}
	return &with
}

func (p *Pass) burying(source int) *Pass {
	spawn := Spawn{Source: source, Count: gravePrefix + "count", Carried: gravePorts}
	pass := build(func(b *kernel.Builder) {
		before := b.LoadMask(sim.PortDead)
		b.Inline(p.Kernel)
		b.Store(spawn.Count, b.LoadMask(sim.PortDead).AndNot(before).SelectInt(b.Int(1), b.Int(0)))
		for i, port := range []string{sim.PortIDLow, sim.PortIDHigh, sim.PortStart} {
			b.Store(gravePorts[i], b.LoadInt(port))
		}
	})
	pass.Spawns, pass.Faults = append(slices.Clone(p.Spawns), spawn), p.Faults
	return pass
}
