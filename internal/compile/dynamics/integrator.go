// Package dynamics writes the kernels that turn a system's forces, velocity fields and springs into motion.
// Package motion has the maths that they use.
package dynamics

import (
	"slices"
	"strings"

	"mote/internal/compile/lower"
	"mote/internal/compile/motion"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// Writer implements lower.Dynamics.
type Writer struct{}

// forces are what a particle feels over the rest of its step, sampled at the middle.
type forces struct {
	acceleration, flow kernel.Vec3
	drag               kernel.Float
	motion.Decay
	own     kernel.Vec3     // the velocity that forces act on: the particle's, less its flow
	coasted *lower.Particle // where the particle would be at the middle if no force acted
}

func (f forces) kick() kernel.Vec3 {
	return f.own.Scale(f.Lost.Neg()).Add(f.acceleration.Scale(f.Reach))
}

func sumForces(behaviors []lower.BehaviorUse, p *lower.Particle) forces {
	b, span := p.B, sim.Span(p.B)
	middle, position, flowBefore := sim.PhaseAt(b.Const(0.5)), p.Position(), storedFlow(p)
	f := forces{own: p.Velocity().Sub(flowBefore), drag: b.Const(0)}
	f.coasted = p.Moved(middle, position.Add(p.Velocity().Scale(span.MulConst(0.5))), p.Velocity())
	for _, use := range behaviors {
		if use.Drag != nil {
			q := use.Enter(f.coasted)
			f.drag = f.drag.Add(q.Active.Keep(use.Drag(q)))
		}
	}
	f.Decay = motion.DecayOver(span, f.drag)
	halfway := position.Add(f.own.Scale(f.Reach).Add(flowBefore.Scale(span)).ScaleConst(0.5))
	accelerate := func(p *lower.Particle, velocity kernel.Vec3) kernel.Vec3 {
		return sumAccelerations(behaviors, p.Moved(middle, halfway, velocity))
	}
	f.acceleration = accelerate(p, p.Velocity())
	if readsVelocity(p, accelerate) {
		f.acceleration = accelerate(p, p.Velocity().Add(f.kick().ScaleConst(0.5)))
	}
	for _, use := range behaviors {
		if use.Steer != nil {
			f.acceleration = f.acceleration.Add(use.Applies(p).KeepVec(use.Steer(use.Enter(p), f.own)))
		}
	}
	own := f.own.Scale(f.Reach).Add(f.acceleration.Scale(f.Fall)).Scale(b.Const(1).DivOr(span, 0))
	f.flow = meanFlow(behaviors, p, p.Moved(middle, halfway, p.Velocity()), own)
	return f
}

// Integrator solves dv/dt = a - k·v exactly over the span, with a sampled at its middle. That is leapfrog:
// constant acceleration is exact, orbits gain no energy, and drag is right at any strength.
func (Writer) Integrator(s *lower.System) *plan.Pass {
	behaviors := s.Behaviors()
	p := s.NewParticle(sim.PortStart)
	f, span := sumForces(behaviors, p), sim.Span(p.B)
	move := f.own.Scale(f.Reach).Add(f.acceleration.Scale(f.Fall)).Add(f.flow.Scale(span))
	o := sim.Offsets{Move: move, Kick: f.kick(), Drag: f.drag}
	// Under strong drag the true starting slope would make the parabola overshoot its end.
	o.Bend = f.acceleration.Sub(f.own.Scale(f.drag)).Scale(f.Fall.Div(f.drag.Mul(span).AtLeast(1)))
	for _, use := range behaviors {
		if use.Stiff != nil {
			straight := sim.Offsets{Move: f.own.Add(o.Kick).Add(f.flow).Scale(span), Kick: o.Kick, Bend: p.B.Vec(0, 0, 0), Drag: o.Drag}
			o = straight.Where(use.Applies(p).And(use.Stiff(use.Enter(p))), o)
		}
	}
	o = wovenOffsets(s.Springs(), p, o)
	for _, use := range behaviors {
		if use.SpeedLimit != nil {
			q := use.Enter(f.coasted)
			o = motion.LimitSpeed(o, p.Velocity(), span, use.SpeedLimit(q)).Where(q.Active, o)
		}
	}
	pinnedOffsets(s.Springs(), p, o).Store()
	return p.Finish()
}

func sumAccelerations(behaviors []lower.BehaviorUse, p *lower.Particle) kernel.Vec3 {
	total := p.B.Vec(0, 0, 0)
	for _, use := range behaviors {
		if use.Accelerate != nil {
			q := use.Enter(p)
			total = total.Add(use.Applies(p).KeepVec(use.Accelerate(q)))
		}
	}
	return total
}

// readsVelocity reports whether the forces depend on the velocity. It gives them a dummy port, and sees if they read it.
func readsVelocity(p *lower.Particle, accelerate func(p *lower.Particle, velocity kernel.Vec3) kernel.Vec3) bool {
	const probe = "@probe"
	a := accelerate(p.Where(p.B.Bool(false)), p.B.LoadVec(probe))
	return slices.ContainsFunc(a[:], func(x kernel.Float) bool {
		return p.B.Reads(x, func(port string) bool { return strings.HasPrefix(port, probe) })
	})
}
