package nodes

import (
	"mote/internal/compile/lower"
	"mote/internal/kernel"
	"mote/internal/sim"
)

var _ = declare("action.spawn", "Spawn", "Fires one emission of an emitter, placed relative to the particle, at the event's "+
	"exact time. The emitter's `batch` says how many particles; its rate and bursts are not used.", func(n *definition) {
	n.SearchWords = "emit child burst"
	n.Fires("What is emitted.")
	n.Acts(func(p *particle) {
		req, ok := p.NewSpawnRequest()
		if !ok {
			return
		}
		if lower.EmitterInputs.Burst.Of(req.Birth.Emitter).Number > 1 && !p.Compiler.Driven[req.Birth.Emitter] {
			p.Compiler.Warn(req.Birth.Emitter, lower.EmitterInputs.Burst.Name, 0,
				"a spawn fires one emission, whatever this is; set batch for more particles")
		}
		ordinal := p.B.Int(0)
		if !p.Once {
			fired := p.Counter("fired")
			ordinal = fired.Get(p)
			fired.Add(p, p.B.Int(1))
		}
		req.Request(lower.EmissionSize(req.Preview(p, ordinal)), func(b *lower.Birth, h *kernel.Handover) {
			b.Phase = b.Parent.Phase
			b.Ordinal = h.Integer(ordinal)
			b.Member = h.To.LoadInt(sim.PortIndex)
			b.ID = req.BaseID(b.Parent).Add(b.Ordinal).Mix(h.To.Int(0)).Add(b.Member)
		})
	})
})
