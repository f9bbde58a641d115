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
	jumped, way := emitterJumps(p, b.Const(0), b.Const(1)), strandWay(p.atPhase(b.Const(1)))
	if jumped != b.Bool(false) {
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
	if jumps == b.Load(plan.RunJumps) && side == b.Load(plan.RunSide) {
		return nil
	}
	return b.Extract(jumps, side)
}

// readTrack gives a scheduled birth its leg and its frame.
func (birth *Birth) readTrack(st *stage) {
	if birth.pushed || !birth.system.drawsStrands() {
		return
	}
	b, p := st.B, birth.begin(st)
	// A smaller jump shows over a part of the step than over the whole, by which the schedule counts.
	beyond := emitterJumps(p, b.Const(0), b.Const(1)).And(emitterJumps(p, b.Const(0), birth.Phase))
	birth.kept = map[string]wire.Value{
		legAttribute:     {b.Load(plan.RunJumps).Add(beyond.Float())},
		sideAttribute:    {direction.CarrySide(b.Load(plan.RunSide), strandWay(p))},
		tangentAttribute: {direction.PackTangent(strandWay(p))},
	}
}
