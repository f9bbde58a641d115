package lower

import (
	"strconv"

	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// Trigger is an event's filter for one particle, and what follows.
type Trigger struct {
	When    kernel.Float // a share of the offsets, or sim.Never
	May     kernel.Mask  // cheaper to work out, and set at least wherever When is not sim.Never
	Execute func(p *Particle, filtered *kernel.Handover)
}

func (s *System) event(use BehaviorUse) plan.Event {
	filter := use.Enter(s.NewParticle(sim.PortStart))
	execute := use.Enter(s.NewParticle(sim.PortStart))
	t := use.Trigger(filter)
	filter.B.Store(sim.PortWhen, filter.Active.Select(t.When, filter.B.Const(sim.Never)))
	filter.B.Store(plan.PortMay, filter.Active.And(t.May))

	execute.Active = execute.B.LoadMask(sim.PortFired)
	data := kernel.NewHandover("@data."+strconv.Itoa(len(s.plan.Events))+".", execute.B)
	execute.Heading().steer(func() { t.Execute(execute, data) })
	executed := execute.Finish()
	data.Send(executed.Kernel, "")
	return plan.Event{
		Screen:   filter.pass(func(port string) bool { return port == plan.PortMay }),
		Filtered: filter.pass(func(port string) bool { return port != plan.PortMay }),
		Executed: executed, Motion: use.Motion && s.CrushColliders == nil, Aging: use.Node == s.Node,
	}
}

// Replan has the rest of the active particles' step integrated anew.
func (p *Particle) Replan() {
	p.B.Store(sim.PortReplan, p.B.LoadMask(sim.PortReplan).Or(p.Active))
	p.SetContact(p.B.Vec(0, 0, 0))
}

// AtAge triggers when a particle reaches an age, or at once if it is older.
func (p *Particle) AtAge(seconds kernel.Float) Trigger {
	b := p.B
	steps := seconds.Mul(b.Load(sim.PortFPS))
	due := sim.AgeInSteps(b.Load(sim.PortEnd)).Less(sim.Due(steps)).Not()
	share := steps.Sub(p.ageSteps).Div(b.Load(sim.PortEnd).Sub(p.Phase)).Saturate()
	return Trigger{When: due.Select(share, b.Const(sim.Never)), May: due}
}

func dieOfAge(p *Particle) Trigger {
	t := p.AtAge(p.Lifetime())
	return Killing(t.When, t.May)
}

// Once lets a trigger fire a single time for each particle.
func (t Trigger) Once(p *Particle, execute func(p *Particle)) Trigger {
	done := p.Note("done")
	waiting := done.Get(p).IsZero()
	return Trigger{waiting.Select(t.When, p.B.Const(sim.Never)), t.May.And(waiting), func(p *Particle, _ *kernel.Handover) {
		done.Set(p, p.B.Const(1))
		execute(p.OnlyOnce())
	}}
}

// Killing returns a trigger that only kills.
func Killing(when kernel.Float, may kernel.Mask) Trigger {
	return Trigger{when, may, func(p *Particle, _ *kernel.Handover) { p.Kill() }}
}

// NoTrigger stands in for an event that has a fault.
func NoTrigger(p *Particle) Trigger {
	return Trigger{When: p.B.Const(sim.Never), May: p.B.Bool(false), Execute: func(*Particle, *kernel.Handover) {}}
}
