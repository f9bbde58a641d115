package lower

import (
	"mote/internal/compile/motion"
	"mote/internal/compile/resolve"
	"mote/internal/kernel"
)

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

// FlowAttribute is the part of a particle's velocity that it owes to velocity fields. Forces act on the rest.
const FlowAttribute = "@flow"
