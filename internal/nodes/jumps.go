package nodes

import "mote/internal/kernel"

// This file finds the jumps that ribbons and tubes must not draw across.

// emitterJumps reports whether the emitter of a particle to be has jumped between two phases of the step.
func (p *particle) emitterJumps(from, to kernel.Float) kernel.Mask {
	earlier, later := p.atPhase(from), p.atPhase(to)
	if p.birth.trace != nil {
		return later.jumpsBetween(earlier, (*particle).parentPosition)
	}
	moved := later.jumpsBetween(earlier, func(p *particle) kernel.Vec3 { return p.placeBirth(p.birth.placeOfEmitter(p)) })

	// A turn is judged by where it puts a particle in flight, so one that changes no particle is no jump.
	const flight = 0.37 // seconds; not round, or an inward speed could just cancel a radius
	in := &emitterInputs
	point, normal := p.birth.emitter.def.emitter.place(later, p.b.Int(0))
	flown := point.Add(in.velocity.At(later).Add(normal.Scale(in.speed.At(later))).ScaleConst(flight))
	return moved.Or(later.jumpsBetween(earlier, func(p *particle) kernel.Vec3 {
		return p.fromFrame(kernel.Euler(in.rotation.At(p)).Apply(flown))
	}))
}

// smallestTeleport is in metres.
const smallestTeleport = 1e-3

// teleport ends the active particles' trails, and starts new legs.
func (p *particle) teleport() {
	for _, l := range p.trails() {
		l.end(p.active, nil)
		l.jump(p.active)
	}
}
