// Package collide writes what a collision does to a particle: it bounces, slides along the surface, or is squeezed between two.
package collide

import (
	"mote/internal/compile/contact"
	"mote/internal/compile/lower"
	"mote/internal/compile/obstacle"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// Collider is the inputs of a collision.
type Collider struct {
	Obstacle, Actions        lower.PartInput
	Bounce, Friction, Radius lower.FloatInput
}

// Behavior returns the collision as a system runs it.
func (c Collider) Behavior() lower.Behavior {
	return lower.Behavior{Motion: true, Trigger: c.trigger, Watch: followWalls, Plane: c.probe, Obstacle: c.Obstacle}
}

func (c Collider) trigger(p *lower.Particle) lower.Trigger {
	shape, ok := obstacle.Linked(c.Obstacle, p)
	if !ok {
		return lower.NoTrigger(p)
	}
	b, springs := p.B, p.System.Springs()
	crusher, crushes := p.System.CrushColliders[p.UseKey]
	hit, surface := shape.SweepPassing(passing(crusher, p), c.Radius.At(p))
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
	return lower.Trigger{When: hit.When, May: hit.May, Execute: func(p *lower.Particle, filtered *kernel.Handover) {
		hit := handedOver(hit, filtered)
		surface := contact.Surface{
			Velocity: filtered.Vec(surface.Velocity), Acceleration: filtered.Vec(surface.Acceleration),
			Travel: filtered.Vec(surface.Travel),
		}
		isImpact, late, friction := filtered.Mask(isImpact), filtered.Mask(late), c.Friction.At(p)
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

		p = p.Where(hit.Touches.And(isImpact).Or(late)).Knowing(map[string]wire.Value{
			"hit_point":  wire.FromVec(p.Position().Sub(hit.Normal.Scale(c.Radius.At(p).Add(hit.Gap)))),
			"hit_normal": wire.FromVec(hit.Normal),
			"hit_speed":  {filtered.Float(speed)},
		})
		if springs != nil {
			touchOf(p).normal.Store(wire.FromVec(hit.Normal), touching.Active)
			touchOf(p).struck.Set(p, p.B.Const(0))
		}
		rebound(p.Where(bounces), hit.Normal, surface.Velocity, c.Bounce.At(p), friction)
		p.Run(c.Actions)
	}}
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
func approach(p *lower.Particle, hit contact.Hit, surface contact.Surface) (speed kernel.Float, isImpact kernel.Mask) {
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

func rebound(p *lower.Particle, normal, surfaceVelocity kernel.Vec3, bounce, friction kernel.Float) {
	velocity := p.Velocity().Sub(surfaceVelocity)
	inward := velocity.Dot(normal)
	after := velocity.Across(normal).Scale(friction.AtMost(1).OneMinus()).Sub(normal.Scale(inward.Mul(bounce)))
	// Another collision at this very instant may have turned it round already.
	p.Where(inward.Below(0)).Set(sim.Velocity, wire.FromVec(after.Add(surfaceVelocity)))
	p.Replan()
}
