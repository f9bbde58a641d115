package lower

import (
	"mote/internal/compile/direction"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// This file follows the path of an emitter that is linked to its system, for the strands through its particles.

// track returns a schedule's Track, given the emitter's next particle.
func (s *System) track(p *Particle) *kernel.Kernel {
	if !s.drawsStrands() {
		return nil
	}
	b := p.B
	jumps, side := b.Load(plan.RunJumps), b.Load(plan.RunSide)
	jumped, way := emitterJumps(p, b.Const(0), b.Const(1)), strandWay(p.AtPhase(b.Const(1)))
	// A game may teleport any instance.
	if jumped != b.Bool(false) || p.Instance().Live() {
		s.DeclareDrawn(legAttribute, sim.Int, 0)
		jumps = jumps.Add(jumped.Float())
	}
	if s.drawsTubes() {
		s.DeclareDrawn(tangentAttribute, sim.Int, 0)
	}
	// Strands that all set off one way need no side.
	if s.drawsTubes() && wire.FromVec(way).Varies() {
		s.DeclareDrawn(sideAttribute, sim.Int, 0)
		side = direction.CarrySide(side, way)
	}
	if s.tiles() {
		mileage := scheduledMileage(p, b.Const(1))
		return b.Extract(jumps, side, mileage[0], mileage[1])
	}
	if jumps == b.Load(plan.RunJumps) && side == b.Load(plan.RunSide) {
		return nil
	}
	return b.Extract(jumps, side)
}

// readTrack gives a scheduled birth its leg and its frame, from what the schedule's Track has counted.
func (birth *Birth) readTrack(kc *kernelContext) {
	if birth.pushed || !birth.system.drawsStrands() {
		return
	}
	b, p := kc.B, birth.begin(kc)
	// Part of a step can show a jump too small to show over the whole step. The schedule only counts the latter.
	beyond := emitterJumps(p, b.Const(0), b.Const(1)).And(emitterJumps(p, b.Const(0), birth.Phase))
	birth.kept = map[string]wire.Value{
		legAttribute:     {b.Load(plan.RunJumps).Add(beyond.Float())},
		sideAttribute:    {direction.CarrySide(b.Load(plan.RunSide), strandWay(p))},
		tangentAttribute: {direction.PackTangent(strandWay(p))},
	}
	if birth.system.tiles() {
		birth.kept[mileageAttribute] = scheduledMileage(p, birth.Phase)
	}
}

// emitterJumps reports whether the emitter of a particle to be has jumped between two phases of the step.
func emitterJumps(p *Particle, from, to kernel.Float) kernel.Mask {
	earlier, later := p.AtPhase(from), p.AtPhase(to)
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
	for _, req := range trailsOf(p) {
		req.end(p.Active, nil)
		req.jump(p.Active)
	}
}
