package lower

import (
	"slices"
	"strings"

	"mote/internal/compile/motion"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// forces are what a particle feels over the rest of its step, sampled at the middle.
type forces struct {
	acceleration, flow kernel.Vec3
	drag               kernel.Float
	motion.Decay
	own     kernel.Vec3 // the velocity on which they act
	coasted *Particle   // at the middle, if nothing acted
}

func (f forces) kick() kernel.Vec3 {
	return f.own.Scale(f.Lost.Neg()).Add(f.acceleration.Scale(f.Reach))
}

func sumForces(behaviors []Placed, p *Particle) forces {
	b, span := p.B, sim.Span(p.B)
	middle, position, flowBefore := sim.PhaseAt(b.Const(0.5)), p.Position(), carriedFlow(p)
	f := forces{own: p.Velocity().Sub(flowBefore), drag: b.Const(0)}
	f.coasted = p.moved(middle, position.Add(p.Velocity().Scale(span.MulConst(0.5))), p.Velocity())
	for _, pl := range behaviors {
		if pl.Drag != nil {
			q := pl.enter(f.coasted)
			f.drag = f.drag.Add(q.Active.Keep(pl.Drag(q)))
		}
	}
	f.Decay = motion.DecayOver(span, f.drag)
	halfway := position.Add(f.own.Scale(f.Reach).Add(flowBefore.Scale(span)).ScaleConst(0.5))
	accelerate := func(p *Particle, velocity kernel.Vec3) kernel.Vec3 {
		return sum(behaviors, p.moved(middle, halfway, velocity), func(b *Behavior) func(*Particle) kernel.Vec3 { return b.Accelerate })
	}
	if f.acceleration = accelerate(p, p.Velocity()); readsVelocity(p, accelerate) {
		f.acceleration = accelerate(p, p.Velocity().Add(f.kick().ScaleConst(0.5)))
	}
	own := f.own.Scale(f.Reach).Add(f.acceleration.Scale(f.Fall)).Scale(b.Const(1).DivOr(span, 0))
	f.flow = meanFlow(behaviors, p, p.moved(middle, halfway, p.Velocity()), own)
	return f
}

// integrator solves dv/dt = a - k·v exactly over the span, with a sampled at its middle. That is leapfrog:
// constant acceleration is exact, orbits gain no energy, and drag is right at any strength.
func (s *System) integrator(behaviors []Placed) *plan.Pass {
	p := s.newParticle(sim.PortStart)
	f, span := sumForces(behaviors, p), sim.Span(p.B)
	o := sim.Offsets{Move: f.own.Scale(f.Reach).Add(f.acceleration.Scale(f.Fall)).Add(f.flow.Scale(span)), Kick: f.kick(), Drag: f.drag}
	// Under strong drag the true starting slope would make the parabola overshoot its end.
	o.Bend = f.acceleration.Sub(f.own.Scale(f.drag)).Scale(f.Fall.Div(f.drag.Mul(span).AtLeast(1)))
	o = s.Springs().wovenOffsets(p, o)
	for _, pl := range behaviors {
		if pl.SpeedLimit != nil {
			q := pl.enter(f.coasted)
			o = motion.LimitSpeed(o, p.Velocity(), span, pl.SpeedLimit(q)).Where(q.Active, o)
		}
	}
	s.Springs().pinnedOffsets(p, o).Store()
	return p.pass(nil)
}

func sum(behaviors []Placed, p *Particle, term func(b *Behavior) func(*Particle) kernel.Vec3) kernel.Vec3 {
	total := p.B.Vec(0, 0, 0)
	for _, pl := range behaviors {
		if f := term(pl.Behavior); f != nil {
			q := pl.enter(p)
			total = total.Add(pl.Applies(p).KeepVec(f(q)))
		}
	}
	return total
}

// readsVelocity tries the forces on a stand-in velocity.
func readsVelocity(p *Particle, accelerate func(p *Particle, velocity kernel.Vec3) kernel.Vec3) bool {
	const standIn = "@probe"
	a := accelerate(p.Where(p.B.Bool(false)), p.B.LoadVec(standIn))
	return slices.ContainsFunc(a[:], func(x kernel.Float) bool {
		return p.B.Reads(x, func(port string) bool { return strings.HasPrefix(port, standIn) })
	})
}
