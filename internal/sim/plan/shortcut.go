package plan

import (
	"maps"
	"slices"
	"strings"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// shortcut joins the type's passes into one kernel, for the particles to which no event happens in a step. It flags the
// others, and leaves them unchanged. The offsets stay in registers. Except for the newborn, the span of time is the same
// for every particle, so most of the work is done once for all.
func (t *Type) shortcut(newborn bool) *kernel.Kernel {
	b := kernel.NewBuilder()
	flagged, aged := b.Bool(false), b.Bool(false)
	before := map[string]kernel.Int{}
	for _, port := range sim.NewLayout(t.Attributes).Ports {
		before[port] = b.LoadInt(port)
	}
	inline := func(p *Pass) {
		b.Inline(p.Kernel)
		flag := func(port string) { flagged = flagged.Or(b.LoadInt(port).Equal(b.Int(0)).Not()) }
		if len(p.Faults) > 0 {
			flag(PortFault)
		}
		for _, spawn := range p.Spawns {
			flag(spawn.Count)
		}
	}
	if !newborn {
		b.Store(sim.PortStart, b.Const(0))
	}
	b.Store(sim.PortReach, b.Const(1))
	b.Store(sim.PortDead, b.Bool(false))
	b.StoreVec(sim.Contact, b.Vec(0, 0, 0))
	// Only the long way clears the columns of these, so here they would hold whatever another kernel had left.
	for _, port := range slices.Sorted(maps.Keys(t.uses())) {
		if strings.HasPrefix(port, sim.KeptPrefix) {
			b.Store(port, b.Const(0))
		}
	}
	inline(t.Integrator)
	for _, event := range t.Events {
		inline(event.Screen)
		if event.Aging {
			aged = b.LoadMask(PortMay)
		} else {
			flagged = flagged.Or(b.LoadMask(PortMay))
		}
	}
	inline(t.Handler)
	sim.Advance(b)
	inline(t.Modifier)
	flagged = flagged.Or(b.LoadMask(sim.PortDead)).Or(b.LoadVec(sim.Position).Sum().IsFinite().Not())
	b.Store(sim.PortFlagged, flagged.Or(aged))
	b.Store(sim.PortDead, aged.AndNot(flagged))
	for _, port := range sim.NewLayout(t.Attributes).Ports {
		b.Store(port, flagged.SelectInt(before[port], b.LoadInt(port)))
	}
	return b.Finish(func(port string) bool {
		_, stored := before[port]
		return stored || port == sim.PortFlagged || port == sim.PortDead
	})
}

// round returns nil if one of the passes that it would hold spawns or notifies. It also does if the only event is
// death of age, which the shortcut handles.
func (t *Type) round() *sim.Round {
	joinable := slices.ContainsFunc(t.Events, func(e Event) bool { return !e.Aging })
	stage := func(p *Pass) sim.Stage {
		joinable = joinable && len(p.Spawns) == 0 && len(p.Notices) == 0
		return sim.Stage{Kernel: p.Kernel, Faults: p.Faults}
	}
	r := &sim.Round{Integrator: stage(t.Integrator), Handler: stage(t.Handler)}
	for _, event := range t.Events {
		r.Filters = append(r.Filters, stage(event.Filtered))
	}
	if !joinable {
		return nil
	}
	return r
}
