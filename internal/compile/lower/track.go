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
	if !s.DrawsStrands() {
		return nil
	}
	b := p.B
	jumps, side := b.Load(plan.RunJumps), b.Load(plan.RunSide)
	jumped, way := EmitterJumps(p, b.Const(0), b.Const(1)), StrandWay(p.AtPhase(b.Const(1)))
	// A game may teleport any instance.
	if jumped != b.Bool(false) || p.Instance().Live() {
		s.DeclareDrawn(LegAttribute, sim.Int, 0)
		jumps = jumps.Add(jumped.Float())
	}
	if s.DrawsTubes() {
		s.DeclareDrawn(TangentAttribute, sim.Int, 0)
	}
	// Strands that all set off one way need no side.
	if s.DrawsTubes() && wire.FromVec(way).Varies() {
		s.DeclareDrawn(SideAttribute, sim.Int, 0)
		side = direction.CarrySide(side, way)
	}
	if s.Tiles() {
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
	if birth.pushed || !birth.System.DrawsStrands() {
		return
	}
	b, p := kc.B, birth.begin(kc)
	// Part of a step can show a jump too small to show over the whole step. The schedule only counts the latter.
	beyond := EmitterJumps(p, b.Const(0), b.Const(1)).And(EmitterJumps(p, b.Const(0), birth.Phase))
	birth.Kept = map[string]wire.Value{
		LegAttribute:     {b.Load(plan.RunJumps).Add(beyond.Float())},
		SideAttribute:    {direction.CarrySide(b.Load(plan.RunSide), StrandWay(p))},
		TangentAttribute: {direction.PackTangent(StrandWay(p))},
	}
	if birth.System.Tiles() {
		birth.Kept[MileageAttribute] = scheduledMileage(p, birth.Phase)
	}
}

// EmitterJumps reports whether the emitter of a particle to be has jumped between two phases of the step.
func EmitterJumps(p *Particle, from, to kernel.Float) kernel.Mask {
	earlier, later := p.AtPhase(from), p.AtPhase(to)
	if p.Birth.Trace != nil {
		return JumpsBetween(earlier, later, func(p *Particle) kernel.Vec3 { return p.Space().parentPosition() })
	}
	moved := JumpsBetween(earlier, later, func(p *Particle) kernel.Vec3 { return p.Space().placeBirth(p.Birth.PlaceOfEmitter(p)) })

	// A turn is judged by where it puts a particle in flight, so one that changes no particle is no jump.
	const flight = 0.37 // seconds; not round, or an inward speed could just cancel a radius
	in := &EmitterInputs
	point, normal := CodeOf(p.Birth.Emitter).Emitter.Place(later, p.B.Int(0))
	flown := point.Add(in.Velocity.At(later).Add(normal.Scale(in.speed.At(later))).ScaleConst(flight))
	return moved.Or(JumpsBetween(earlier, later, func(p *Particle) kernel.Vec3 {
		return p.Space().fromFrame(kernel.Euler(in.rotation.At(p)).Apply(flown))
	}))
}
