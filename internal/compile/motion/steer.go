package motion

import (
	"math"

	"mote/internal/kernel"
)

const (
	// atRest is the speed, in m/s, below which a particle has no heading to keep.
	atRest = 1e-4
	// settled is the distance, in metres, at which a particle that slows down has no further to go.
	settled = 1e-5
	// mostPerStep is the largest share of the way that it can cover in each step without overshooting.
	mostPerStep = 0.33
)

// Pilot steers to a target, within limits.
type Pilot struct {
	Speed        kernel.Float
	Acceleration kernel.Float // the most by which the speed changes in a second
	TurnRate     kernel.Float // in degrees a second
	Slowing      kernel.Float // the distance within which it slows down, or 0
	Radius       kernel.Float // how near is near enough
}

// Target is what a Pilot steers to, as seen from the particle.
type Target struct{ Offset, Velocity kernel.Vec3 }

// Steer returns what a velocity has become after a span of time. step is the length of a whole step.
func (p Pilot) Steer(velocity kernel.Vec3, target Target, span, step kernel.Float) kernel.Vec3 {
	rate, slows := p.TurnRate.MulConst(math.Pi/180), p.Slowing.Above(0)
	wanted := slows.SelectVec(p.approach(target, rate, step), p.intercept(target))
	speed, wantedSpeed := velocity.Length(), slows.Select(wanted.Length().Min(p.Speed), p.Speed)
	heading := speed.Above(atRest).SelectVec(velocity.Unit(), wanted.Unit())
	aim := wanted.UnitOr(heading)

	side, _ := heading.Basis()
	across := aim.Across(heading)
	side = across.Length().Above(1e-6).SelectVec(across.Unit(), side)
	angle := across.Length().Atan2(aim.Dot(heading)).Min(rate.Mul(span))
	// It would circle for ever round a target that is within its tightest turn. So once past, it flies on until there is room.
	tightest := speed.DivOr(rate, 0)
	cramped := target.Offset.Sub(side.Scale(tightest)).Length().Less(tightest.Sub(p.Radius.MulConst(0.5)))
	fliesOn := cramped.And(target.Offset.Dot(heading).Below(0)).AndNot(slows)
	sin, cos := fliesOn.Not().Keep(angle).SinCos()

	most := p.Acceleration.Mul(span)
	speed = speed.Add(wantedSpeed.Sub(speed).Min(most).Max(most.Neg()))
	return heading.Scale(cos).Add(side.Scale(sin)).Scale(speed)
}

// approach returns the velocity with which to come to rest on the target, slowly enough both to turn and to brake.
func (p Pilot) approach(target Target, rate, step kernel.Float) kernel.Vec3 {
	distance := target.Offset.Length()
	perMeter := p.Speed.DivOr(p.Slowing, 0).Min(rate.MulConst(0.5)).Min(step.Inverse().MulConst(mostPerStep))
	speed := distance.Mul(perMeter).Min(p.Acceleration.Mul(distance).Sqrt()).Min(p.Speed)
	return target.Offset.Unit().Scale(distance.Above(settled).Keep(speed)).Add(target.Velocity)
}

// intercept returns a direction that meets the target if that keeps its velocity. It matches the target's sideways motion,
// with at most a share of its speed, and closes in with the rest.
func (p Pilot) intercept(target Target) kernel.Vec3 {
	const mostSideways = 0.8
	line := target.Offset.Unit()
	sideways := target.Velocity.Across(line)
	share := sideways.Length().DivOr(p.Speed, 0).AtMost(mostSideways)
	return sideways.Unit().Scale(share).Add(line.Scale(share.Square().OneMinus().Sqrt()))
}
