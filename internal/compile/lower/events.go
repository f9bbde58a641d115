package lower

import (
	"mote/internal/kernel"
	"mote/internal/sim"
)

// Once lets a trigger fire a single time for each particle.
func (t Trigger) Once(p *Particle, execute func(p *Particle)) Trigger {
	done := p.Note("done")
	waiting := done.Get(p).IsZero()
	return Trigger{waiting.Select(t.When, p.B.Const(sim.Never)), t.May.And(waiting), func(p *Particle, _ *Handover) {
		done.Set(p, p.B.Const(1))
		execute(p.OnlyOnce())
	}}
}

// Killing returns a trigger that only kills.
func Killing(when kernel.Float, may kernel.Mask) Trigger {
	return Trigger{when, may, func(p *Particle, _ *Handover) { p.Kill() }}
}
