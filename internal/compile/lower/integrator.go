package lower

import (
	"slices"
	"strings"

	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// forces are what a particle feels over the rest of its step, sampled at the middle.
type forces struct {
	acceleration, flow kernel.Vec3
	drag               kernel.Float
	decay
	own     kernel.Vec3 // the velocity on which they act
	coasted *Particle   // at the middle, if nothing acted
}

func (f forces) kick() kernel.Vec3 {
	return f.own.Scale(f.lost.Neg()).Add(f.acceleration.Scale(f.reach))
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
	f.decay = decayOver(span, f.drag)
	halfway := position.Add(f.own.Scale(f.reach).Add(flowBefore.Scale(span)).ScaleConst(0.5))
	accelerate := func(p *Particle, velocity kernel.Vec3) kernel.Vec3 {
		return sum(behaviors, p.moved(middle, halfway, velocity), func(b *Behavior) func(*Particle) kernel.Vec3 { return b.Accelerate })
	}
	if f.acceleration = accelerate(p, p.Velocity()); readsVelocity(p, accelerate) {
		f.acceleration = accelerate(p, p.Velocity().Add(f.kick().ScaleConst(0.5)))
	}
	own := f.own.Scale(f.reach).Add(f.acceleration.Scale(f.fall)).Scale(b.Const(1).DivOr(span, 0))
	f.flow = meanFlow(behaviors, p, p.moved(middle, halfway, p.Velocity()), own)
	return f
}

// integrator solves dv/dt = a - k·v exactly over the span, with a sampled at its middle. That is leapfrog:
// constant acceleration is exact, orbits gain no energy, and drag is right at any strength.
func (s *System) integrator(behaviors []Placed) *plan.Pass {
	p := s.newParticle(sim.PortStart)
	f, span := sumForces(behaviors, p), sim.Span(p.B)
	o := sim.Offsets{Move: f.own.Scale(f.reach).Add(f.acceleration.Scale(f.fall)).Add(f.flow.Scale(span)), Kick: f.kick(), Drag: f.drag}
	// Under strong drag the true starting slope would make the parabola overshoot its end.
	o.Bend = f.acceleration.Sub(f.own.Scale(f.drag)).Scale(f.fall.Div(f.drag.Mul(span).AtLeast(1)))
	o = p.wovenOffsets(o)
	for _, pl := range behaviors {
		if pl.SpeedLimit != nil {
			q := pl.enter(f.coasted)
			o = limitSpeed(o, p.Velocity(), span, pl.SpeedLimit(q)).Where(q.Active, o)
		}
	}
	p.pinnedOffsets(o).Store()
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

// decay describes motion over a span h under drag k.
type decay struct {
	lost  kernel.Float // the share of speed lost: 1 - e^(-kh)
	reach kernel.Float // metres per m/s of starting speed: h without drag
	fall  kernel.Float // metres per m/s² of acceleration: h²/2 without drag
}

func decayOver(h, k kernel.Float) decay {
	x := k.Mul(h)
	// The closed forms cancel to nothing for weak drag, where their series is short.
	weak := x.Below(0.5)
	fall := x.Polynomial(1.0/2, -1.0/6, 1.0/24, -1.0/120, 1.0/720, -1.0/5040, 1.0/40320)
	reach := x.Mul(fall).OneMinus()
	lost := weak.Select(x.Mul(reach), x.Neg().Exp().OneMinus())
	reach = weak.Select(reach, lost.Div(x))
	fall = weak.Select(fall, reach.OneMinus().Div(x))
	return decay{lost, reach.Mul(h), fall.Mul(h.Square())}
}

func limitSpeed(o sim.Offsets, velocity kernel.Vec3, span, limit kernel.Float) sim.Offsets {
	shrink := func(v kernel.Vec3, most kernel.Float) kernel.Float { return most.Div(v.Length()).AtMost(1) }
	end := velocity.Add(o.Kick)
	slowed := shrink(o.Move, limit.Mul(span))
	return sim.Offsets{
		Move: o.Move.Scale(slowed), Kick: end.Scale(shrink(end, limit)).Sub(velocity),
		Bend: slowed.Below(1).Not().KeepVec(o.Bend), Drag: o.Drag,
	}
}
