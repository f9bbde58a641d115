package nodes

import (
	"mote/internal/compile/lower"
	"mote/internal/kernel"
	"mote/internal/sim"
)

var _ = declare("action.spawn", "Spawn", "Fires one emission of an emitter, placed relative to the particle, at the event's exact time. "+
	"The emitter's `batch` says how many particles; its rate and bursts are not used.", func(n *definition) {
	n.SearchWords = "emit child burst"
	n.Fires("What is emitted.")
	n.Acts(func(p *particle) {
		l, ok := p.NewSpawnRequest()
		if !ok {
			return
		}
		if lower.EmitterInputs.Burst.Of(l.Birth.Emitter).Number > 1 && !p.Compiler.Driven[l.Birth.Emitter] {
			p.Compiler.Warn(l.Birth.Emitter, lower.EmitterInputs.Burst.Name, 0, "a spawn fires one emission, whatever this is; set batch for more particles")
		}
		ordinal := p.B.Int(0)
		if !p.Once {
			fired := p.Counter("fired")
			ordinal = fired.Get(p)
			fired.Add(p, p.B.Int(1))
		}
		l.Request(lower.EmissionSize(l.Preview(p, ordinal)), func(b *lower.Birth, carried *kernel.Handover) {
			b.Phase, b.Ordinal, b.Member = b.Parent.Phase, carried.Integer(ordinal), carried.To.LoadInt(sim.PortIndex)
			b.ID = l.BaseID(b.Parent).Add(b.Ordinal).Mix(carried.To.Int(0)).Add(b.Member)
		})
	})
})
