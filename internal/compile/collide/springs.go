package collide

import (
	"strconv"

	"mote/internal/compile/attribute"
	"mote/internal/compile/lower"
	"mote/internal/compile/obstacle"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/weave"
)

// touch is what a particle held by springs remembers of one collider.
type touch struct {
	normal *attribute.Attribute
	struck lower.Note // the speed of an impact that the solver met, until its actions have run
}

func touchOf(p *lower.Particle) touch {
	t := touch{p.System.Declare("@touch."+strconv.FormatUint(uint64(p.UseKey), 16), sim.Float3, true), p.Note("struck")}
	t.normal.Changes, t.struck.A.Changes = true, true
	return t
}

// gentlestImpact is in metres a second. Springs jostle what lies on a surface by less.
const gentlestImpact = 0.1

// probe finds the plane that a woven particle is about to meet. It also looks towards the surface that it
// last touched, since springs may pull it there. What it misses, the collision's own sweep still finds.
func (c Collider) probe(p *lower.Particle, acceleration, expected kernel.Vec3) (weave.Plane, bool) {
	const reach = 0.01 // metres
	shape, ok := obstacle.Linked(c.Obstacle, p)
	if !ok {
		return weave.Plane{}, false
	}
	b, span, t := p.B, sim.Span(p.B), touchOf(p)
	coasted := p.Velocity().Scale(span)
	free := coasted.Add(acceleration.Scale(span.Square().MulConst(0.5)))
	move := free.Sub(t.normal.Load(b).Vec().Scale(coasted.Length().MulConst(0.5).AddConst(reach)))
	sim.Offsets{Move: move, Kick: b.Vec(0, 0, 0), Bend: b.Vec(0, 0, 0), Drag: b.Const(0)}.Store()
	hit, surface := shape.Sweep(c.Radius.At(p))
	until := hit.When.Mul(span)
	impact := surface.Velocity.Sub(p.Velocity()).Sub(expected.Scale(until)).Dot(hit.Normal)
	plane := weave.Plane{
		Found: hit.When.LessEq(b.Const(1)).And(hit.Touches), Normal: hit.Normal, Velocity: surface.Velocity,
		Height: surface.Velocity.Scale(until).Sub(move.Scale(hit.When)).Dot(hit.Normal).Add(hit.Gap.Sub(hit.Skin)),
		Impact: impact.Above(gentlestImpact).Keep(impact), Bounce: c.Bounce.At(p), Friction: c.Friction.At(p), Touched: t.normal.Name,
	}
	if len(c.Actions.Linked(p.Node)) > 0 {
		plane.Struck = t.struck.A.Name
	}
	return plane, true
}
