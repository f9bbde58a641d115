package nearby

import (
	"mote/internal/kernel"
)

// Member is the particle on which its neighbours act.
type Member struct {
	Velocity kernel.Vec3
	Whim     kernel.Vec3  // a random direction of its own, for when nothing else decides
	Step     kernel.Float // in seconds
}

// settling returns what to multiply a difference by, for the acceleration that makes it decay at a rate. It never overshoots.
func (m Member) settling(rate kernel.Float) kernel.Float {
	return rate.Mul(m.Step).Neg().Exp().OneMinus().Div(m.Step)
}

// parting is NearPush, with a nudge for particles at one point, which have no direction to push each other in.
func (m Member) parting(f Found) kernel.Vec3 {
	stacked := f.Any.And(f.Distance.Less(f.Radius.MulConst(1e-4)))
	return f.NearPush.Add(stacked.KeepVec(m.Whim.ScaleConst(0.1)))
}

func noLongerThan(v kernel.Vec3, most float64) kernel.Vec3 {
	return v.Scale(v.Length().MulConst(1 / most).AtLeast(1).Inverse())
}

// Flock has the weights of Reynolds's three rules, and a cruising speed.
type Flock struct{ Separation, Alignment, Cohesion, Speed kernel.Float }

// What a weight of 1 means. They are rates, so that a flock keeps its character at any size.
const (
	separationRate = 6  // in radii/s², from a neighbour at no distance
	cohesionRate   = 10 // in 1/s²
	alignmentRate  = 12 // in 1/s
	cruiseRate     = 3  // in 1/s
)

// Acceleration steers one member of the flock. own is the part of its velocity that is held to the cruising speed.
func (k Flock) Acceleration(f Found, m Member, own kernel.Vec3) kernel.Vec3 {
	const usualRadiiPerSecond, longestStep, gentlest = 3, 0.12, 0.5
	pace := k.Speed.Div(f.Radius).MulConst(1.0 / usualRadiiPerSecond)
	// A fast flock's rules run on a faster clock, as far as a step can follow, or its members would be out of each
	// other's sight before they had turned. A slow one pushes more gently, or they would be thrown out of sight.
	haste := pace.Min(m.Step.Inverse().MulConst(longestStep)).AtLeast(1)
	separation := k.Separation.Mul(pace.AtLeast(gentlest).AtMost(1))
	apart := noLongerThan(m.parting(f), 2).Scale(separation.Mul(f.Radius).MulConst(separationRate))
	together := f.Center.Sub(f.From).Scale(k.Cohesion.MulConst(cohesionRate))
	along := f.Velocity.Sub(m.Velocity).Scale(m.settling(k.Alignment.Mul(haste).MulConst(alignmentRate)))
	cruise := own.UnitOr(m.Whim).Scale(k.Speed).Sub(own).Scale(m.settling(haste.MulConst(cruiseRate)))
	return f.Any.KeepVec(apart.Add(together).Scale(haste.Square()).Add(along)).Add(cruise)
}

// Fluid describes a liquid. With w = 1 - distance/radius, each pair of particles pushes apart by w² and pulls together
// by a share of w. Both feel the same, so a drop cannot propel itself.
type Fluid struct{ Stiffness, Cohesion, Viscosity kernel.Float }

const (
	// firmest is the push of a neighbour at no distance, in radii a step squared. With more, a deep pool would boil.
	firmest = 0.4
	// clingiest is the largest share of w. From a third, a large drop would collapse.
	clingiest = 0.3
	// crowded is the Density from which the forces are shared out, since so many springs together would be too stiff.
	crowded = 5
)

// Acceleration is what a particle of the fluid feels. It is stable only if the particle then moves at its new velocity.
func (k Fluid) Acceleration(f Found, m Member) kernel.Vec3 {
	const usualStepsPerSecond = 60
	push := m.parting(f).Sub(f.Push.Scale(k.Cohesion.MulConst(clingiest)))
	push = noLongerThan(push.Scale(f.Density.MulConst(1.0/crowded).AtLeast(1).Inverse()), 1)
	spring := k.Stiffness.MulConst(usualStepsPerSecond * usualStepsPerSecond).Min(m.Step.Square().Inverse())
	// A neighbour at the very edge drags on nothing, and two that each went further than half way would swap velocities.
	contact := f.Density.MulConst(4).AtMost(1)
	drag := m.settling(k.Viscosity.MulConst(2)).MulConst(0.5).Mul(contact)
	return push.Scale(spring.Mul(f.Radius).MulConst(firmest)).Add(f.Velocity.Sub(m.Velocity).Scale(drag))
}
