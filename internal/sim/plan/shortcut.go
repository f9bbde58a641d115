package plan

import (
	"mote/internal/kernel"
	"mote/internal/sim"
)

// shortcut joins the type's passes into one kernel for an uneventful whole step. With the span the same
// for every particle most of it is hoisted, and the offsets never reach memory.
func (t *Type) shortcut() *kernel.Kernel {
	b := kernel.NewBuilder()
	flagged := b.Bool(false)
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
	b.Store(sim.PortStart, b.Const(0))
	b.Store(sim.PortReach, b.Const(1))
	b.Store(sim.PortDead, b.Bool(false))
	b.StoreVec(sim.Contact, b.Vec(0, 0, 0))
	inline(t.Integrator)
	for _, event := range t.Events {
		inline(event.Screen)
		flagged = flagged.Or(b.LoadMask(PortMay))
	}
	inline(t.Handler)
	sim.Advance(b)
	inline(t.Modifier)
	b.Store(sim.PortFlagged, flagged.Or(b.LoadMask(sim.PortDead)))

	kept := map[string]bool{sim.PortFlagged: true}
	for _, attribute := range append([]sim.Attribute{{Name: sim.Position, Kind: sim.Float3}, {Name: sim.Velocity, Kind: sim.Float3}}, t.Attributes...) {
		for _, port := range attribute.Ports() {
			kept[port] = true
		}
	}
	return b.Finish(func(port string) bool { return kept[port] })
}
