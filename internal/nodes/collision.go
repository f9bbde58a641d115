package nodes

import (
	"mote/internal/compile/contact"
	"mote/internal/compile/lower"
	"mote/internal/compile/obstacle"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/sweep"
)

var _ = declare("event.collision", "Collision", "Bounces particles off a shape, and runs actions at each impact. "+
	"The actions can read `hit_point`, `hit_normal` and `hit_speed`. A particle that has come to rest on the "+
	"surface slides along it, and runs no actions.", func(n *definition) {
	n.SearchWords = "trigger collide collider bounce hit impact"
	c := collider{
		obstacle: n.Part("shape", schema.Shape, "What is hit."),
		bounce:   n.Float("bounce", 0.5, "The share of the speed into the surface that is kept.", atLeast(0), slider(0, 1)),
		friction: n.Float("friction", 0,
			"The share of the speed along the surface that an impact takes, and Coulomb's coefficient when sliding.",
			atLeast(0), slider(0, 1)),
		radius:  n.Float("radius", 0, "Each particle collides as a ball of this radius.", unit("m"), atLeast(0), slider(0, 1)),
		actions: n.Parts("actions", schema.Action, "Run after each bounce."),
	}
	n.Behaves(behavior{Motion: true, Trigger: c.trigger, Watch: followWalls, Plane: c.probe, Obstacle: c.obstacle})
})

type collider struct {
	obstacle, actions        lower.PartInput
	bounce, friction, radius lower.FloatInput
}

func (c collider) trigger(p *particle) lower.Trigger {
	shape, ok := obstacle.Linked(c.obstacle, p)
	if !ok {
		return never(p)
	}
	b, springs := p.B, p.System.Springs()
	crusher, crushes := p.System.CrushColliders[p.UseKey]
	hit, surface := shape.SweepPassing(passing(crusher, p), c.radius.At(p))
	if crushes {
		hit.When = ignores(crusher, p, hit).Select(b.Const(sim.Never), hit.When)
		hit.May = hit.May.Or(crusher.Side(p).IsZero().Not())
	}
	speed, isImpact := approach(p, hit, surface)
	// The springs' solver meets surfaces by itself, and leaves the actions for the step's end.
	late := b.Bool(false)
	if springs != nil {
		t := touchOf(p)
		hit.When = springs.Pinned(p).Select(b.Const(sim.Never), hit.When)
		late = t.struck.Get(p).Above(0).And(hit.When.Above(1))
		hit.When = late.Select(b.Const(1), hit.When)
		hit.May = hit.May.Or(t.struck.Get(p).Above(0))
		hit.Touches = hit.Touches.AndNot(late)
		isImpact = isImpact.AndNot(springs.IsWoven(p).And(speed.Below(gentlestImpact)))
		hit.Normal = late.SelectVec(t.normal.Load(b).Vec(), hit.Normal)
		hit.Gap = late.Not().Keep(hit.Gap)
		speed = late.Select(t.struck.Get(p), speed)
	}
	return lower.Trigger{When: hit.When, May: hit.May, Execute: func(p *particle, filtered *kernel.Handover) {
		hit := handedOver(hit, filtered)
		surface := contact.Surface{
			Velocity: filtered.Vec(surface.Velocity), Acceleration: filtered.Vec(surface.Acceleration),
			Travel: filtered.Vec(surface.Travel),
		}
		isImpact, late, friction := filtered.Mask(isImpact), filtered.Mask(late), c.friction.At(p)
		touching, bounces := p.Where(hit.Touches), late.Not()
		if crushes {
			squeeze := squeezeAt(crusher, p, hit, surface)
			isImpact = isImpact.AndNot(squeeze.ongoing().Or(isWaiting(p.B)))
			bounces = bounces.AndNot(squeeze.trapped(p.B))
			squeeze.slide(p, isImpact.And(bounces).Not(), friction)
		} else {
			p.B.StoreVec(sim.Waiting, touching.Active.SelectVec(surface.Travel, p.B.LoadVec(sim.Waiting)))
			rest(touching.Where(isImpact.Not()), hit, surface, friction, p.B.Vec(0, 0, 0))
		}

		p = p.Where(hit.Touches.And(isImpact).Or(late)).Knowing(map[string]value{
			"hit_point":  wire.FromVec(p.Position().Sub(hit.Normal.Scale(c.radius.At(p).Add(hit.Gap)))),
			"hit_normal": wire.FromVec(hit.Normal),
			"hit_speed":  {filtered.Float(speed)},
		})
		if springs != nil {
			touchOf(p).normal.Store(wire.FromVec(hit.Normal), touching.Active)
			touchOf(p).struck.Set(p, p.B.Const(0))
		}
		rebound(p.Where(bounces), hit.Normal, surface.Velocity, c.bounce.At(p), friction)
		p.Run(c.actions)
	}}
}

// never stands in for an event that has a fault.
func never(p *particle) lower.Trigger {
	return lower.Trigger{When: p.B.Const(sim.Never), May: p.B.Bool(false), Execute: func(*particle, *kernel.Handover) {}}
}

func handedOver(c contact.Hit, h *kernel.Handover) contact.Hit {
	return contact.Hit{
		Touches: h.Mask(c.Touches), Normal: h.Vec(c.Normal), Gap: h.Float(c.Gap),
		Curvature: h.Float(c.Curvature), Skin: h.Float(c.Skin), Side: h.Float(c.Side), Part: h.Float(c.Part), Moves: h.Mask(c.Moves),
	}
}

// approach returns the speed into the surface, and whether that is an impact. It is not if whatever presses
// the particle there would keep it from hopping half a millimetre. So bouncing ends after the same
// number of impacts at any frame rate, and a slow drift into a wall still counts.
func approach(p *particle, hit contact.Hit, surface contact.Surface) (speed kernel.Float, isImpact kernel.Mask) {
	const lowestHop, grazing = 5e-4, 1e-3
	offsets := sim.LoadOffsets(p.B)
	velocity := p.Velocity().Add(offsets.Kicked(hit.When.Saturate())).Sub(surface.Velocity)
	speed, squared := velocity.Dot(hit.Normal).Neg(), velocity.Dot(velocity)
	pressing := hit.Curvature.Mul(squared).Add(pressure(p.B, hit.Normal, surface))
	gentlest := pressing.MulConst(2 * lowestHop).Max(squared.MulConst(grazing * grazing)).AtLeast(1e-12)
	return speed, gentlest.Sqrt().Less(speed)
}

// pressure is the acceleration into a surface, including any that another one is bearing.
func pressure(b *kernel.Builder, normal kernel.Vec3, surface contact.Surface) kernel.Float {
	return b.LoadVec(sim.Contact).Add(surface.Acceleration).Dot(normal).Sub(b.LoadVec(sim.Kick).Dot(normal).DivOr(sim.Span(b), 0))
}

func rebound(p *particle, normal, surfaceVelocity kernel.Vec3, bounce, friction kernel.Float) {
	velocity := p.Velocity().Sub(surfaceVelocity)
	inward := velocity.Dot(normal)
	after := velocity.Across(normal).Scale(friction.AtMost(1).OneMinus()).Sub(normal.Scale(inward.Mul(bounce)))
	// Another collision at this very instant may have turned it round already.
	p.Where(inward.Below(0)).Set(sim.Velocity, wire.FromVec(after.Add(surfaceVelocity)))
	p.Replan()
}

// slide is the rest of a step's motion along a surface, relative to it.
type slide struct{ move, bend, start, end kernel.Vec3 }

func (s slide) each(f func(kernel.Vec3) kernel.Vec3) slide {
	return slide{f(s.move), f(s.bend), f(s.start), f(s.end)}
}

func (s slide) where(mask kernel.Mask, other slide) slide {
	return slide{
		mask.SelectVec(s.move, other.move), mask.SelectVec(s.bend, other.bend),
		mask.SelectVec(s.start, other.start), mask.SelectVec(s.end, other.end),
	}
}

// rest lays the remaining offsets along the surface. It moves nothing itself: the new path is swept
// like any other, so no surface can push a particle through a second one. drift is how far that second one
// moves against this. It reports where the particle is wedged between the two.
func rest(p *particle, hit contact.Hit, surface contact.Surface, friction kernel.Float, drift kernel.Vec3) kernel.Mask {
	b, normal, span := p.B, hit.Normal, sim.Span(p.B)
	offsets, velocity := sim.LoadOffsets(b), p.Velocity().Sub(surface.Velocity)
	riding := stuckTo(surface, span)
	kick := offsets.Kick.Sub(riding.Kick)
	free := slide{offsets.Move.Sub(riding.Move), offsets.Bend.Sub(riding.Bend), velocity, velocity.Add(kick)}
	s := free.each(func(v kernel.Vec3) kernel.Vec3 { return v.Across(normal) })

	// If the offsets lie along another surface, the force that it was bearing now pulls along this one.
	earlier := b.LoadVec(sim.Contact)
	pull := earlier.Across(normal).Scale(span.Neg())
	drop := pull.Scale(span.MulConst(0.5))
	s = slide{s.move.Add(drop), s.bend.Add(drop), s.start, s.end.Add(pull)}

	// Wedged between the two, it can only follow the crease. A second touch of one curve is no wedge.
	crease := normal.Cross(earlier.Unit())
	distinct := hit.Curvature.IsZero().Or(normal.Dot(earlier.Unit()).Below(0.95)).And(crease.Dot(crease).Above(1e-6))
	wedged := distinct.And(s.move.Sub(drift).Dot(earlier).Below(0))
	s = s.each(func(v kernel.Vec3) kernel.Vec3 { return crease.Unit().Scale(v.Dot(crease.Unit())) }).where(wedged, s)
	curvature := wedged.Not().Keep(hit.Curvature)

	// On a curve the forces act along the tangent at mid-span, or a bead in a bowl would gain energy.
	s.end = s.end.Add(s.move.Scale(kick.Dot(normal).Mul(curvature).MulConst(0.5)))
	support := curvature.Mul(s.start.Dot(s.move)).Sub(free.end.Dot(normal)).AtLeast(0)
	sink := curvature.Mul(s.move.Dot(s.move)).MulConst(0.5).Sub(free.move.Dot(normal)).AtLeast(0)
	s = s.braked(friction.Mul(support), friction.Mul(sink), span).curved(normal, curvature)

	laid := sim.Offsets{
		Move: s.move.Add(normal.Scale(lift(hit))).Add(riding.Move), Kick: s.end.Sub(s.start).Add(riding.Kick),
		Bend: s.bend.Add(riding.Bend), Drag: b.Const(0),
	}
	p.Set(sim.Velocity, wire.FromVec(s.start.Add(surface.Velocity)))
	p.SetContact(normal.Scale(pressure(b, normal, surface).AtLeast(lightestContact)))
	laid.Where(p.Active, offsets).Store()
	return wedged
}

// lightestContact is an acceleration too small to matter, stored only to record which way a surface faces.
const lightestContact = 1e-6

// lift is how far a resting particle is eased out.
func lift(c contact.Hit) kernel.Float {
	return c.Gap.Less(c.Skin.MulConst(sweep.Settled)).Keep(c.Skin.Sub(c.Gap))
}

// stuckTo returns the offsets of a particle that sticks to the surface.
func stuckTo(m contact.Surface, span kernel.Float) sim.Offsets {
	kick := m.Acceleration.Scale(span)
	bend := kick.Scale(span.MulConst(0.5))
	return sim.Offsets{Move: m.Velocity.Scale(span).Add(bend), Kick: kick, Bend: bend}
}

// braked applies Coulomb friction, which takes up to the given speed and distance and never reverses.
func (s slide) braked(speed, distance, span kernel.Float) slide {
	before, after, heading := s.start.Length(), s.end.Length(), s.end.Unit()
	lag := heading.Scale(distance)
	slowed := slide{s.move.Sub(lag), s.bend.Sub(lag), s.start, s.end.Sub(heading.Scale(speed))}
	lasts := before.Div(speed.Sub(after).Add(before)).Saturate()
	skid := s.start.Scale(span.Mul(lasts).MulConst(0.5))
	stopped := slide{skid, skid.ScaleConst(-1), s.start, skid.ScaleConst(0)}
	return stopped.where(after.Less(speed), slowed)
}

// curved bends a straight slide onto a circle, by the rational form of a rotation.
func (s slide) curved(normal kernel.Vec3, curvature kernel.Float) slide {
	length := s.move.Length()
	tangent := curvature.Mul(length).MulConst(0.5)
	scale := tangent.Square().AddConst(1).Inverse()
	move := s.move.Add(normal.Scale(tangent.Mul(length))).Scale(scale)
	end := s.end.Scale(tangent.Square().OneMinus()).Add(normal.Scale(tangent.Mul(s.end.Length()).MulConst(2))).Scale(scale)
	// Inside a ball the chord is clear of the surface. Outside, the parabola that starts along the tangent is.
	bend := curvature.Below(0).KeepVec(move.Sub(s.move))
	return s.where(curvature.IsZero(), slide{move, bend, s.start, end})
}
