package dynamics

import (
	"mote/internal/compile/lower"
	"mote/internal/compile/motion"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// This file moves particles along velocity fields. With one sample a step, a particle would leave a circular field along
// its tangent, and spiral outwards.

func storedFlow(p *lower.Particle) kernel.Vec3 {
	if p.System.Peek(lower.FlowAttribute) == nil {
		return p.B.Vec(0, 0, 0)
	}
	return p.BuiltIn(lower.FlowAttribute).Vec()
}

// field gives a velocity at a particle.
type field = func(p *lower.Particle) kernel.Vec3

// sumFlows adds up one part of every flow.
func sumFlows(behaviors []lower.BehaviorUse, p *lower.Particle, part func(f lower.Flow) field) kernel.Vec3 {
	total := p.B.Vec(0, 0, 0)
	for _, use := range behaviors {
		if velocityAt := part(use.FlowOf(use.Node)); velocityAt != nil {
			total = total.Add(use.Applies(p).KeepVec(velocityAt(use.Enter(p))))
		}
	}
	return total
}

// RenewFlow swaps the flow in a particle's velocity for that at the end of its step.
func (Writer) RenewFlow(p *lower.Particle) {
	now := sumFlows(p.System.Behaviors(), p, func(f lower.Flow) field { return f.Velocity })
	if now != p.B.Vec(0, 0, 0) {
		p.System.Declare(lower.FlowAttribute, sim.Float3, true)
		p.Set(sim.Velocity, wire.FromVec(p.Velocity().Sub(storedFlow(p)).Add(now)))
		p.Set(lower.FlowAttribute, wire.FromVec(now))
	}
}

// meanFlow returns the mean velocity that flows add over the rest of the step. middle is the particle about halfway
// through, and own the mean velocity that it has without them. Whirls act for half the time before the rest, and half after.
func meanFlow(behaviors []lower.BehaviorUse, p, middle *lower.Particle, own kernel.Vec3) kernel.Vec3 {
	b, span := p.B, sim.Span(p.B)
	wander := sumFlows(behaviors, middle, func(f lower.Flow) field { return f.Wander })
	drift, displaced := own.Add(wander), b.Vec(0, 0, 0)
	// particleAt is the particle at a share of the span, having been moved so far.
	particleAt := func(share kernel.Float, moved kernel.Vec3) *lower.Particle {
		return p.Moved(p.Phase.Lerp(b.Load(sim.PortEnd), share), p.Position().Add(moved), p.Velocity())
	}
	turn := func(share float64, drifted kernel.Vec3) {
		for _, use := range behaviors {
			if whirlAt := use.FlowOf(use.Node).Whirl; whirlAt != nil {
				move := whirlAt(use.Enter(particleAt(b.Const(share), displaced.Add(drifted)))).Move(span.MulConst(0.5))
				displaced = displaced.Add(use.Applies(p).KeepVec(move))
			}
		}
	}
	turn(0.25, b.Vec(0, 0, 0))
	displaced = displaced.Add(motion.Follow(span, func(share kernel.Float, moved kernel.Vec3) kernel.Vec3 {
		q := particleAt(share, displaced.Add(moved).Add(drift.Scale(span.Mul(share))))
		return sumFlows(behaviors, q, func(f lower.Flow) field { return f.Stream })
	}))
	turn(0.75, drift.Scale(span))
	return wander.Add(displaced.Scale(b.Const(1).DivOr(span, 0)))
}
