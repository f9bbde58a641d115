package nodes

import (
	"mote/internal/kernel"
	"mote/internal/mesh/sweep"
	"mote/internal/sim"
)

const collisionType = "event.collision"

// collisionInputs is set when the type is declared.
var collisionInputs collider

var _ = declare(collisionType, "Collision", "Bounces particles off a shape, and runs actions at each impact. "+
	"The actions can read `hit_point`, `hit_normal` and `hit_speed`. A particle that has come to rest on the "+
	"surface slides along it, and runs no actions.", func(n *definition) {
	c := collider{
		obstacle: n.part("shape", Shape, "What is hit."),
		bounce:   n.float("bounce", 0.5, "The share of the speed into the surface that is kept.", atLeast(0), slider(0, 1)),
		friction: n.float("friction", 0, "The share of the speed along the surface that an impact takes, and Coulomb's coefficient when sliding.", atLeast(0), slider(0, 1)),
		radius:   n.float("radius", 0, "Each particle collides as a ball of this radius.", unit("m"), atLeast(0), slider(0, 1)),
		actions:  n.parts("actions", Action, "Run after each bounce."),
	}
	collisionInputs = c
	n.behaves(behavior{motion: true, trigger: c.trigger, watch: followWalls, plane: c.probe})
})

type collider struct {
	obstacle, actions        partInput
	bounce, friction, radius floatInput
}

func (c collider) trigger(p *particle) trigger {
	shape, ok := c.obstacle.One(p)
	if !ok {
		return never(p)
	}
	b, sprung := p.b, p.system.weaving() != nil
	jaw, crushes := p.system.jaws[p.site]
	hit, surface := shape.sweepFrom(jaw.side(p), c.radius.At(p))
	if crushes {
		hit.when, hit.may = jaw.ignores(p, hit).Select(b.Const(sim.Never), hit.when), hit.may.Or(jaw.side(p).IsZero().Not())
	}
	speed, isImpact := approach(p, hit, surface)
	// The springs' solver meets surfaces by itself, and leaves the actions for the step's end.
	late := b.Bool(false)
	if sprung {
		t := p.touch()
		hit.when = p.pinned().Select(b.Const(sim.Never), hit.when)
		late = t.struck.get(p).Above(0).And(hit.when.Above(1))
		hit.when, hit.may, hit.touches = late.Select(b.Const(1), hit.when), hit.may.Or(t.struck.get(p).Above(0)), hit.touches.AndNot(late)
		isImpact = isImpact.AndNot(p.woven().And(speed.Below(gentlestImpact)))
		hit.normal, hit.gap, speed = late.SelectVec(t.normal.load(b).vec(), hit.normal), late.Not().Keep(hit.gap), late.Select(t.struck.get(p), speed)
	}
	return trigger{when: hit.when, may: hit.may, execute: func(p *particle, filtered *handover) {
		hit, surface := hit.handedOver(filtered), motion{filtered.vec(surface.velocity), filtered.vec(surface.acceleration), filtered.vec(surface.travel)}
		isImpact, late, friction := filtered.mask(isImpact), filtered.mask(late), c.friction.At(p)
		touching, bounces := p.where(hit.touches), late.Not()
		if crushes {
			squeeze := jaw.squeeze(p, hit, surface)
			isImpact, bounces = isImpact.AndNot(squeeze.ongoing().Or(isWaiting(p.b))), bounces.AndNot(squeeze.trapped(p.b))
			squeeze.slide(p, isImpact.And(bounces).Not(), friction)
		} else {
			p.b.StoreVec(sim.Waiting, touching.active.SelectVec(surface.travel, p.b.LoadVec(sim.Waiting)))
			rest(touching.where(isImpact.Not()), hit, surface, friction, p.b.Vec(0, 0, 0))
		}

		p = p.where(hit.touches.And(isImpact).Or(late)).knowing(map[string]value{
			"hit_point":  vectorValue(p.Position().Sub(hit.normal.Scale(c.radius.At(p).Add(hit.gap)))),
			"hit_normal": vectorValue(hit.normal),
			"hit_speed":  {filtered.float(speed)},
		})
		if sprung {
			p.touch().normal.store(vectorValue(hit.normal), touching.active)
			p.touch().struck.set(p, p.b.Const(0))
		}
		rebound(p.where(bounces), hit.normal, surface.velocity, c.bounce.At(p), friction)
		p.run(c.actions)
	}}
}

// never stands in for an event that has a fault.
func never(p *particle) trigger {
	return trigger{when: p.b.Const(sim.Never), may: p.b.Bool(false), execute: func(*particle, *handover) {}}
}

func (c contact) handedOver(h *handover) contact {
	return contact{
		touches: h.mask(c.touches), normal: h.vec(c.normal), gap: h.float(c.gap),
		curvature: h.float(c.curvature), skin: h.float(c.skin), side: h.float(c.side),
	}
}

// approach returns the speed into the surface, and whether that is an impact. It is not if whatever presses
// the particle there would keep it from hopping half a millimetre. So bouncing ends after the same
// number of impacts at any frame rate, and a slow drift into a wall still counts.
func approach(p *particle, hit contact, surface motion) (speed kernel.Float, isImpact kernel.Mask) {
	const lowestHop, grazing = 5e-4, 1e-3
	offsets := sim.LoadOffsets(p.b)
	velocity := p.Velocity().Add(offsets.Kicked(hit.when.Saturate())).Sub(surface.velocity)
	speed, squared := velocity.Dot(hit.normal).Neg(), velocity.Dot(velocity)
	pressing := hit.curvature.Mul(squared).Add(pressure(p.b, hit.normal, surface))
	gentlest := pressing.MulConst(2 * lowestHop).Max(squared.MulConst(grazing * grazing)).AtLeast(1e-12)
	return speed, gentlest.Sqrt().Less(speed)
}

// pressure is the acceleration into a surface, including any that another one is bearing.
func pressure(b *kernel.Builder, normal kernel.Vec3, surface motion) kernel.Float {
	return b.LoadVec(sim.Contact).Add(surface.acceleration).Dot(normal).Sub(b.LoadVec(sim.Kick).Dot(normal).DivOr(sim.Span(b), 0))
}

func rebound(p *particle, normal, surfaceVelocity kernel.Vec3, bounce, friction kernel.Float) {
	velocity := p.Velocity().Sub(surfaceVelocity)
	inward := velocity.Dot(normal)
	after := velocity.Across(normal).Scale(friction.AtMost(1).OneMinus()).Sub(normal.Scale(inward.Mul(bounce)))
	// Another collision at this very instant may have turned it round already.
	p.where(inward.Below(0)).Set(sim.Velocity, vectorValue(after.Add(surfaceVelocity)))
	p.Replan()
}

func (p *particle) setContact(support kernel.Vec3) {
	p.b.StoreVec(sim.Contact, p.active.SelectVec(support, p.b.LoadVec(sim.Contact)))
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
func rest(p *particle, hit contact, surface motion, friction kernel.Float, drift kernel.Vec3) kernel.Mask {
	b, normal, span := p.b, hit.normal, sim.Span(p.b)
	offsets, velocity := sim.LoadOffsets(b), p.Velocity().Sub(surface.velocity)
	carried := surface.carried(span)
	kick := offsets.Kick.Sub(carried.Kick)
	free := slide{offsets.Move.Sub(carried.Move), offsets.Bend.Sub(carried.Bend), velocity, velocity.Add(kick)}
	s := free.each(func(v kernel.Vec3) kernel.Vec3 { return v.Across(normal) })

	// If the offsets lie along another surface, the force that it was bearing now pulls along this one.
	earlier := b.LoadVec(sim.Contact)
	pull := earlier.Across(normal).Scale(span.Neg())
	drop := pull.Scale(span.MulConst(0.5))
	s = slide{s.move.Add(drop), s.bend.Add(drop), s.start, s.end.Add(pull)}

	// Wedged between the two, it can only follow the crease. A second touch of one curve is no wedge.
	crease := normal.Cross(earlier.Unit())
	distinct := hit.curvature.IsZero().Or(normal.Dot(earlier.Unit()).Below(0.95)).And(crease.Dot(crease).Above(1e-6))
	wedged := distinct.And(s.move.Sub(drift).Dot(earlier).Below(0))
	s = s.each(func(v kernel.Vec3) kernel.Vec3 { return crease.Unit().Scale(v.Dot(crease.Unit())) }).where(wedged, s)
	curvature := wedged.Not().Keep(hit.curvature)

	// On a curve the forces act along the tangent at mid-span, or a bead in a bowl would gain energy.
	s.end = s.end.Add(s.move.Scale(kick.Dot(normal).Mul(curvature).MulConst(0.5)))
	support := curvature.Mul(s.start.Dot(s.move)).Sub(free.end.Dot(normal)).AtLeast(0)
	sink := curvature.Mul(s.move.Dot(s.move)).MulConst(0.5).Sub(free.move.Dot(normal)).AtLeast(0)
	s = s.braked(friction.Mul(support), friction.Mul(sink), span).curved(normal, curvature)

	laid := sim.Offsets{
		Move: s.move.Add(normal.Scale(hit.lift())).Add(carried.Move), Kick: s.end.Sub(s.start).Add(carried.Kick),
		Bend: s.bend.Add(carried.Bend), Drag: b.Const(0),
	}
	p.Set(sim.Velocity, vectorValue(s.start.Add(surface.velocity)))
	p.setContact(normal.Scale(pressure(b, normal, surface).AtLeast(lightestContact)))
	laid.Where(p.active, offsets).Store()
	return wedged
}

// lightestContact is an acceleration that only tells which way a surface faces.
const lightestContact = 1e-6

// lift is how far a resting particle is eased out.
func (c contact) lift() kernel.Float {
	return c.gap.Less(c.skin.MulConst(sweep.Settled)).Keep(c.skin.Sub(c.gap))
}

// carried returns the offsets of a particle that sticks to the surface.
func (m motion) carried(span kernel.Float) sim.Offsets {
	kick := m.acceleration.Scale(span)
	bend := kick.Scale(span.MulConst(0.5))
	return sim.Offsets{Move: m.velocity.Scale(span).Add(bend), Kick: kick, Bend: bend}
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
