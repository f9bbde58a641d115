package dynamics

import (
	"math"

	"mote/internal/compile/lower"
	"mote/internal/compile/motion"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/weave"
)

// Solver describes the system's particles to package weave.
func (Writer) Solver(s *lower.System) *weave.Solver {
	f, behaviors := s.Springs(), s.Behaviors()
	if f == nil {
		return nil
	}
	p := s.NewParticle(sim.PortStart)
	b := p.B
	external := sumForces(behaviors, p)
	d := motion.DecayOver(weave.SubstepLength(b, f.Substeps), external.drag)
	body := weave.Body{
		Mass: p.Mass(), Acceleration: external.acceleration, Lost: d.Lost, Reach: d.Reach,
		Flow: external.flow, FlowBefore: storedFlow(p),
	}
	body.Pinned = f.Pinned(p)
	body.PinVelocity = f.PinMove(p).Scale(b.Const(1).DivOr(sim.Span(b), 0))
	for _, offset := range f.Rules {
		body.Springs = append(body.Springs, spring(f, p, offset))
	}
	for _, w := range f.Weaves {
		body.Tears = body.Tears || lower.WeaveInputs.Tear.IsSet(w.Enter(p))
	}
	// Colliders come later, so they have the last word.
	keepApart(f, p, &body)
	// The share of the acceleration that springs held back in the last step, they will most likely hold back again.
	expected := external.acceleration.Scale(b.Load(weave.HeldAttribute).OneMinus())
	for _, use := range behaviors {
		if use.Plane == nil {
			continue
		}
		if plane, ok := use.Plane(use.Enter(p), external.acceleration, expected); ok {
			plane.Found = plane.Found.And(use.Applies(p)).And(s.CrushColliders[use.UseKey].Side(use.Enter(p)).IsZero())
			body.Planes = append(body.Planes, plane)
		}
	}
	return weave.Build(f.Grids, f.Rules, f.Substeps, body)
}

// spring adds up the weaves that have a rule, as springs side by side do.
func spring(f *lower.Springs, p *lower.Particle, offset weave.Offset) weave.Spring {
	b, in := p.B, &lower.WeaveInputs
	endless := func() kernel.Float { return b.Const(math.Inf(1)) }
	total := weave.Spring{Stiffness: b.Const(0), Damping: b.Const(0), Tear: endless()}
	for _, w := range f.Weaves {
		rule, has := w.Rules[offset]
		if !has {
			continue
		}
		q := w.Enter(p)
		share := [...]kernel.Float{
			schema.StretchSpring: b.Const(1), schema.ShearSpring: in.Shear.At(q),
			schema.BendSpring: in.Bend.Or(q, func() kernel.Float { return b.Const(1) }),
		}[rule.Kind]
		ofRule := func(own *float64, input lower.FloatInput) kernel.Float {
			if own != nil {
				return q.Active.Keep(b.Param(w.Node.ID+".rules#"+input.Name, *own))
			}
			return q.Active.Keep(input.At(q).Mul(share))
		}
		total.Stiffness = total.Stiffness.Add(ofRule(rule.Stiffness, in.Stiffness))
		total.Damping = total.Damping.Add(ofRule(rule.Damping, in.Damping))
		total.Tear = q.Active.Select(in.Tear.Or(q, endless).Min(total.Tear), total.Tear)
	}
	return total
}

// wovenOffsets replaces the offsets of particles whose move the solver has found.
func wovenOffsets(f *lower.Springs, p *lower.Particle, free sim.Offsets) sim.Offsets {
	if f == nil {
		return free
	}
	b, none := p.B, p.B.Vec(0, 0, 0)
	solved := sim.Offsets{Move: b.LoadVec(weave.MoveAttribute), Kick: none, Bend: none, Drag: b.Const(0)}
	return solved.Where(b.Load(weave.ReadyAttribute).Above(0), free)
}

// pinnedOffsets replaces the offsets of pinned particles with their emitter's move.
func pinnedOffsets(f *lower.Springs, p *lower.Particle, free sim.Offsets) sim.Offsets {
	if f == nil {
		return free
	}
	b, move, span := p.B, f.PinMove(p), sim.Span(p.B)
	kick := span.Above(0).KeepVec(move.Scale(span.Inverse()).Sub(p.Velocity()))
	return sim.Offsets{Move: move, Kick: kick, Bend: b.Vec(0, 0, 0), Drag: b.Const(0)}.Where(f.Pinned(p), free)
}
