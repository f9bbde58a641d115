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

// Bisect narrows down where a test turns true, given that it is false at 0 and true at high.
func Bisect(high kernel.Float, times int, test func(share kernel.Float) kernel.Mask) (before, after kernel.Float) {
	low := high.Builder().Const(0)
	for range times {
		middle := low.Add(high).MulConst(0.5)
		passed := test(middle)
		low, high = passed.Select(low, middle), passed.Select(middle, high)
	}
	return low, high
}
