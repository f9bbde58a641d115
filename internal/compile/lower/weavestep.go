package lower

import (
	"math"

	"mote/internal/compile/motion"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/weave"
)

// solver describes the system's particles to package weave.
func (s *System) solver(behaviors []BehaviorUse) *weave.Solver {
	f := s.Springs()
	if f == nil {
		return nil
	}
	p := s.NewParticle(sim.PortStart)
	b := p.B
	external := sumForces(behaviors, p)
	d := motion.DecayOver(weave.SubstepLength(b, f.substeps), external.drag)
	body := weave.Body{
		Mass: p.Mass(), Acceleration: external.acceleration, Lost: d.Lost, Reach: d.Reach,
		Flow: external.flow, FlowBefore: storedFlow(p),
	}
	body.Pinned = f.Pinned(p)
	body.PinVelocity = f.pinMove(p).Scale(b.Const(1).DivOr(sim.Span(b), 0))
	for _, offset := range f.Rules {
		body.Springs = append(body.Springs, f.spring(p, offset))
	}
	for _, w := range f.Weaves {
		body.Tears = body.Tears || WeaveInputs.tear.IsSet(w.enter(p))
	}
	// The share of the acceleration that springs held back in the last step, they will most likely hold back again.
	expected := external.acceleration.Scale(b.Load(weave.HeldAttribute).OneMinus())
	for _, use := range behaviors {
		if use.Plane == nil {
			continue
		}
		if plane, ok := use.Plane(use.enter(p), external.acceleration, expected); ok {
			plane.Found = plane.Found.And(use.Applies(p)).And(s.CrushColliders[use.useKey].Side(use.enter(p)).IsZero())
			body.Planes = append(body.Planes, plane)
		}
	}
	return weave.Build(f.grids, f.Rules, f.substeps, body)
}

// spring adds up the weaves that have a rule, as springs side by side do.
func (f *Springs) spring(p *Particle, offset weave.Offset) weave.Spring {
	b, in := p.B, &WeaveInputs
	endless := func() kernel.Float { return b.Const(math.Inf(1)) }
	total := weave.Spring{Stiffness: b.Const(0), Damping: b.Const(0), Tear: endless()}
	for _, w := range f.Weaves {
		rule, has := w.Rules[offset]
		if !has {
			continue
		}
		q := w.enter(p)
		share := [...]kernel.Float{
			schema.StretchSpring: b.Const(1), schema.ShearSpring: in.shear.At(q),
			schema.BendSpring: in.bend.Or(q, func() kernel.Float { return b.Const(1) }),
		}[rule.Kind]
		ofRule := func(own *float64, input FloatInput) kernel.Float {
			if own != nil {
				return q.Active.Keep(b.Param(w.Node.ID+".rules#"+input.Name, *own))
			}
			return q.Active.Keep(input.At(q).Mul(share))
		}
		total.Stiffness = total.Stiffness.Add(ofRule(rule.Stiffness, in.stiffness))
		total.Damping = total.Damping.Add(ofRule(rule.Damping, in.damping))
		total.Tear = q.Active.Select(in.tear.Or(q, endless).Min(total.Tear), total.Tear)
	}
	return total
}

// IsWoven reports whether the particle is part of a weave.
func (f *Springs) IsWoven(p *Particle) kernel.Mask {
	if f == nil {
		return p.B.Bool(false)
	}
	return weave.IsWoven(p.B)
}

// Pinned reports whether the particle only moves with its emitter.
func (f *Springs) Pinned(p *Particle) kernel.Mask {
	pinned := p.B.Bool(false)
	if f == nil {
		return pinned
	}
	born := p.Knowing(map[string]wire.Value{sim.Position: p.BuiltIn(weave.RestAttribute)})
	born.Scope, born.Active, born.lerpAlways = nil, p.B.Bool(true), false
	for _, w := range f.Weaves {
		q := w.enter(born)
		pinned = pinned.Or(q.Active.And(WeaveInputs.pinned.At(q)))
	}
	return pinned.And(f.IsWoven(p))
}

// pinMove is how far the emitter carries the particle's cell in the rest of the step.
func (f *Springs) pinMove(p *Particle) kernel.Vec3 {
	move := p.B.Vec(0, 0, 0)
	for _, w := range f.Weaves {
		if !p.System.drives(w.Origin) {
			continue
		}
		place := func(then *Particle) kernel.Vec3 {
			q := then.Entering(w.Origin)
			q.lerpAlways = true
			cell := Birth{system: p.System, Emitter: w.Origin, Member: p.B.LoadInt(weave.MemberAttribute)}
			return q.Instance().carry(cell.position(q))
		}
		move = w.Applies(p).SelectVec(place(p.AtPhase(p.B.Load(sim.PortEnd))).Zip(place(p), kernel.Float.Change), move)
	}
	return move
}

// wovenOffsets replaces the offsets of particles whose move the solver has found.
func (f *Springs) wovenOffsets(p *Particle, free sim.Offsets) sim.Offsets {
	if f == nil {
		return free
	}
	b, none := p.B, p.B.Vec(0, 0, 0)
	solved := sim.Offsets{Move: b.LoadVec(weave.MoveAttribute), Kick: none, Bend: none, Drag: b.Const(0)}
	return solved.Where(b.Load(weave.ReadyAttribute).Above(0), free)
}

// pinnedOffsets replaces the offsets of pinned particles with their emitter's move.
func (f *Springs) pinnedOffsets(p *Particle, free sim.Offsets) sim.Offsets {
	if f == nil {
		return free
	}
	b, move, span := p.B, f.pinMove(p), sim.Span(p.B)
	kick := span.Above(0).KeepVec(move.Scale(span.Inverse()).Sub(p.Velocity()))
	return sim.Offsets{Move: move, Kick: kick, Bend: b.Vec(0, 0, 0), Drag: b.Const(0)}.Where(f.Pinned(p), free)
}
