package lower

import (
	"mote/internal/compile/motion"
	"mote/internal/compile/resolve"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// This file moves particles along velocity fields. With one sample a step, a particle would leave a circular field along
// its tangent, and spiral outwards.

// Flow is a velocity that carries a particle, on top of its own. It is the sum of its parts, any of which may be nil.
type Flow struct {
	// Wander is sampled once a step. That serves for noise, which has no path to keep to.
	Wander func(p *Particle) kernel.Vec3
	// Stream is followed along its curves.
	Stream func(p *Particle) kernel.Vec3
	// Whirl is a turn that is known exactly.
	Whirl func(p *Particle) motion.Whirl
}

// Velocity is the sum of the parts at the particle.
func (f Flow) Velocity(p *Particle) kernel.Vec3 {
	total := p.B.Vec(0, 0, 0)
	for _, part := range []func(*Particle) kernel.Vec3{f.Wander, f.Stream} {
		if part != nil {
			total = total.Add(part(p))
		}
	}
	if f.Whirl != nil {
		total = total.Add(f.Whirl(p).Velocity())
	}
	return total
}

// FlowOf returns the flow of one node, which is empty if it has none.
func (b *Behavior) FlowOf(n *resolve.Node) Flow {
	if b.Flow == nil {
		return Flow{}
	}
	return b.Flow(n)
}

// Wandering returns a Behavior.Flow that has only the Wander part.
func Wandering(velocity func(p *Particle) kernel.Vec3) func(*resolve.Node) Flow {
	return func(*resolve.Node) Flow { return Flow{Wander: velocity} }
}

// flowAttribute is the part of a particle's velocity that it owes to velocity fields. Forces act on the rest.
const flowAttribute = "@flow"

func storedFlow(p *Particle) kernel.Vec3 {
	if p.System.Peek(flowAttribute) == nil {
		return p.B.Vec(0, 0, 0)
	}
	return p.BuiltIn(flowAttribute).Vec()
}

// sumFlows adds up one part of every flow.
func sumFlows(behaviors []BehaviorUse, p *Particle, part func(f Flow) func(*Particle) kernel.Vec3) kernel.Vec3 {
	total := p.B.Vec(0, 0, 0)
	for _, use := range behaviors {
		if velocityAt := part(use.FlowOf(use.Node)); velocityAt != nil {
			total = total.Add(use.Applies(p).KeepVec(velocityAt(use.enter(p))))
		}
	}
	return total
}

// renewFlow swaps the flow in a particle's velocity for that at the end of its step.
func renewFlow(behaviors []BehaviorUse, p *Particle) {
	now := sumFlows(behaviors, p, func(f Flow) func(*Particle) kernel.Vec3 { return f.Velocity })
	if now != p.B.Vec(0, 0, 0) {
		p.System.Declare(flowAttribute, sim.Float3, true)
		p.Set(sim.Velocity, wire.FromVec(p.Velocity().Sub(storedFlow(p)).Add(now)))
		p.Set(flowAttribute, wire.FromVec(now))
	}
}

// meanFlow returns the mean velocity that flows add over the rest of the step. middle is the particle about halfway
// through, and own the mean velocity that it has without them. Whirls act for half the time before the rest, and half after.
func meanFlow(behaviors []BehaviorUse, p, middle *Particle, own kernel.Vec3) kernel.Vec3 {
	b, span := p.B, sim.Span(p.B)
	wander := sumFlows(behaviors, middle, func(f Flow) func(*Particle) kernel.Vec3 { return f.Wander })
	drift, displaced := own.Add(wander), b.Vec(0, 0, 0)
	// particleAt is the particle at a share of the span, having been moved so far.
	particleAt := func(share kernel.Float, moved kernel.Vec3) *Particle {
		return p.moved(p.Phase.Lerp(b.Load(sim.PortEnd), share), p.Position().Add(moved), p.Velocity())
	}
	turn := func(share float64, drifted kernel.Vec3) {
		for _, use := range behaviors {
			if whirlAt := use.FlowOf(use.Node).Whirl; whirlAt != nil {
				move := whirlAt(use.enter(particleAt(b.Const(share), displaced.Add(drifted)))).Move(span.MulConst(0.5))
				displaced = displaced.Add(use.Applies(p).KeepVec(move))
			}
		}
	}
	turn(0.25, b.Vec(0, 0, 0))
	displaced = displaced.Add(motion.Follow(span, func(share kernel.Float, moved kernel.Vec3) kernel.Vec3 {
		q := particleAt(share, displaced.Add(moved).Add(drift.Scale(span.Mul(share))))
		return sumFlows(behaviors, q, func(f Flow) func(*Particle) kernel.Vec3 { return f.Stream })
	}))
	turn(0.75, drift.Scale(span))
	return wander.Add(displaced.Scale(b.Const(1).DivOr(span, 0)))
}
