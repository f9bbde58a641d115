package nodes

import (
	"mote/internal/kernel"
	"mote/internal/sim/plan"
)

// This file finds the jumps that ribbons and tubes must not draw across.

// emitterJumps reports whether the emitter of a particle to be has jumped between two phases of the step.
func (p *particle) emitterJumps(from, to kernel.Float) kernel.Mask {
	return p.atPhase(to).jumpsBetween(p.atPhase(from), func(p *particle) kernel.Vec3 {
		if p.birth.trace != nil {
			return p.parentPosition()
		}
		return p.placeBirth(p.birth.placeOfEmitter(p))
	})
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

// setEachStep runs a modifier that may set the position. That is one way to move a particle, so it is a teleport
// only if neither the value's own speed, nor the particle's, nor the moves of the last steps come near it.
func (p *particle) setEachStep(set func(p *particle)) {
	before := p.moved(p.phase, p.Position(), p.Velocity())
	placed := func(p *particle) kernel.Vec3 {
		trial := p.knowing(nil)
		trial.unborn, trial.standIn, trial.active = true, true, p.b.Bool(true)
		// A trial must not raise a warning.
		fault := p.b.LoadInt(plan.PortFault)
		set(trial)
		if len(p.faults) > 0 {
			p.b.Store(plan.PortFault, fault)
		}
		return trial.Position()
	}
	set(p)
	if p.unborn || p.Position() == before.Position() || len(p.trails()) == 0 {
		return
	}
	recent, move := p.note("moved"), p.Position().Sub(before.Position()).Length()
	speed := before.rateOf(placed).Length().Max(before.atPhase(p.b.Const(0)).rateOf(placed).Length())
	usual := p.seconds(speed.Add(p.Velocity().Length())).Add(recent.get(p).MulConst(2))
	before.where(usual.MulConst(2).AddConst(smallestTeleport).Less(move)).teleport()
	recent.set(p, move.Max(recent.get(p).MulConst(0.5)))
}
