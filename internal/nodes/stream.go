package nodes

import (
	"math"

	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/compile/stream"
	"mote/internal/kernel"
)

var _ = declare("modifier.trace", "Trace", "Leaves motionless copies of the particle along its path, the first at its birth. "+
	"Copies in its own system leave none.", func(n *definition) {
	n.SearchWords = "trail history streak"
	n.SpawnsInto()
	rate := n.Float("rate", 60, "Copies a second.", unit("/s"), atLeast(0), slider(0, 500))
	perMeter := n.Float("per_meter", 0, "Further copies for each metre travelled through the world.",
		unit("/m"), atLeast(0), slider(0, 100))
	lifetime := n.Float("lifetime", 1, "How long each copy lasts.", unit("s"), atLeast(0), slider(0, 10))
	stream.Emits(n, func(p *particle) (*lower.SpawnRequest, bool) {
		if p.Compiler.Target(p.Node) == p.System {
			// Copies that left copies would multiply without end.
			p = p.Where(lower.BehaviorUse{Origin: p.Node}.Applies(p).Not())
		}
		req, ok := p.NewSpawnRequest()
		if !ok {
			return nil, false
		}
		req.Birth.Trace = &lifetime
		for _, a := range p.System.All() {
			if b, _ := schema.FindBuiltIn(a.Name); !a.Private() && !b.ReadOnly && !b.Motion && a.Name != schema.LifetimeAttribute {
				req.Birth.Inherited = append(req.Birth.Inherited, a.Name)
			}
		}
		return req, true
	}, func(req *lower.SpawnRequest, middle *particle) lower.Timing {
		b, zero := middle.B, middle.B.Const(0)
		return lower.Timing{
			Rate: req.Parent.MeanAhead(rate.At), PerMeter: perMeter.At(middle),
			Start: zero, Stop: b.Const(math.Inf(1)), Burst: zero, Repeat: zero, Batch: b.Const(1),
		}
	})
})

var _ = declare("modifier.sub_emitter", "Sub-emitter", "Gives each particle a running emitter of its own, "+
	"whose `start` and `stop` count from the particle's birth.", func(n *definition) {
	n.SearchWords = "child secondary trail"
	n.Fires("What each particle carries.")
	stream.Emits(n, func(p *particle) (*lower.SpawnRequest, bool) {
		req, ok := p.NewSpawnRequest()
		if ok {
			req.Birth.Running = true
		}
		return req, ok
	}, func(req *lower.SpawnRequest, middle *particle) lower.Timing {
		p := req.Parent
		first, next := req.Preview(middle, p.B.Int(0)), req.Preview(middle, p.Counter("emitted").Get(p))
		rate := p.MeanAhead(func(p *particle) kernel.Float { return lower.EmitterInputs.Rate.At(req.Preview(p, p.B.Int(0))) })
		return lower.TimingOf(rate, first, first, next)
	})
})
