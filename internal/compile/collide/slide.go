package collide

import (
	"mote/internal/compile/contact"
	"mote/internal/compile/lower"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/sweep"
)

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
func rest(p *lower.Particle, hit contact.Hit, surface contact.Surface, friction kernel.Float, drift kernel.Vec3) kernel.Mask {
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
