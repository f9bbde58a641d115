package lower

import "mote/internal/kernel"

// This file finds the jumps that ribbons and tubes must not draw across.

// emitterJumps reports whether the emitter of a particle to be has jumped between two phases of the step.
func emitterJumps(p *Particle, from, to kernel.Float) kernel.Mask {
	earlier, later := p.atPhase(from), p.atPhase(to)
	if p.Birth.Trace != nil {
		return jumpsBetween(earlier, later, func(p *Particle) kernel.Vec3 { return p.Space().parentPosition() })
	}
	moved := jumpsBetween(earlier, later, func(p *Particle) kernel.Vec3 { return p.Space().placeBirth(p.Birth.PlaceOfEmitter(p)) })

	// A turn is judged by where it puts a particle in flight, so one that changes no particle is no jump.
	const flight = 0.37 // seconds; not round, or an inward speed could just cancel a radius
	in := &EmitterInputs
	point, normal := CodeOf(p.Birth.Emitter).Emitter.Place(later, p.B.Int(0))
	flown := point.Add(in.Velocity.At(later).Add(normal.Scale(in.speed.At(later))).ScaleConst(flight))
	return moved.Or(jumpsBetween(earlier, later, func(p *Particle) kernel.Vec3 {
		return p.Space().fromFrame(kernel.Euler(in.rotation.At(p)).Apply(flown))
	}))
}

// teleport ends the active particles' trails, and starts new legs.
func teleport(p *Particle) {
	for _, l := range trailsOf(p) {
		l.end(p.Active, nil)
		l.jump(p.Active)
	}
}
