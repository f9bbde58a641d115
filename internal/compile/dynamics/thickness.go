package dynamics

import (
	"slices"

	"mote/internal/compile/lower"
	"mote/internal/compile/nearby"
	"mote/internal/sim"
	"mote/internal/sim/weave"
)

// These distances are in thicknesses.
const (
	// lookout bounds the speed at which two layers can meet: they may close what is beyond the thickness in one step.
	lookout = 4
	// Within cushion, two points push each other. That is how one layer's weight reaches the next.
	cushion = 1.3
	// They push no harder once they are so deep in it.
	deepest = 0.5
	// Points that will stay further apart than heeded get no plane, since one lags behind cloth that speeds up.
	heeded = 1.5
)

const (
	// mended is the share of an overlap, or of a slip, that one touch takes away in a step.
	// The touches of two layers add up to eight, and must not overshoot together.
	mended = 0.12
	// clothFriction is Coulomb's coefficient between layers.
	clothFriction = 0.6
)

// keepApart stops cloth from passing through itself. Between two points that are about to touch it puts a plane,
// and each stays half the thickness away from it.
func keepApart(f *lower.Springs, p *lower.Particle, body *weave.Body) {
	b, in := p.B, &lower.WeaveInputs
	thickness, most := b.Const(0), 0.0
	for _, w := range f.Weaves {
		if q := w.Enter(p); in.Thickness.IsSet(q) {
			own := q.Constant(lower.IntInput(in.Thickness))
			thickness, most = thickness.Max(q.Active.Keep(b.Param(w.Node.ID+"#thickness", own))), max(most, own)
		}
	}
	if most <= 0 {
		return
	}
	fps := b.Load(sim.PortFPS)
	step := fps.Inverse()
	var planes []weave.Plane
	pull, weights := b.Vec(0, 0, 0), b.Const(0)
	for _, other := range nearby.Touching(p, lookout*most, step) {
		distance := other.Offset.Length()
		found := distance.Above(0).And(thickness.Above(0))
		normal := other.Offset.Scale(b.Const(-1).DivOr(distance, 0))
		move := other.Velocity.Sub(p.Velocity()).Scale(step)
		closed, slip := move.Dot(normal), move.Across(normal)
		depth := thickness.MulConst(cushion).Sub(distance.Sub(closed)).AtLeast(0).Min(thickness.MulConst(deepest))
		grip := depth.MulConst(clothFriction).Div(slip.Length().AtLeast(1e-20)).AtMost(1)
		push := normal.Scale(depth).Add(slip.Scale(grip))
		body.Acceleration = body.Acceleration.Add(found.KeepVec(push.Scale(fps.Square().MulConst(mended))))
		urgency := found.Keep(thickness.MulConst(heeded).Sub(distance.Sub(closed.MulConst(2).AtLeast(0))).AtLeast(0))
		pull, weights = pull.Add(move.Scale(urgency)), weights.Add(urgency)
		planes = append(planes, weave.Plane{
			Found: urgency.Above(0), Normal: normal, Velocity: other.Velocity, Height: distance.Sub(thickness).MulConst(0.5),
			Impact: b.Const(0), Bounce: b.Const(0), Friction: b.Const(clothFriction),
		})
	}
	// A point never counts on the other to give way, as a floor may hold that up. It is pushed only as fast as all its touches
	// agree on, since planes that closed in on it would shoot it out from between them. The closest has the last word.
	agreed := p.Velocity().Add(pull.Scale(fps.MulConst(0.5).DivOr(weights, 0)))
	for _, plane := range slices.Backward(planes) {
		speed := plane.Velocity.Dot(plane.Normal).Min(agreed.Dot(plane.Normal).AtLeast(0))
		plane.Velocity = agreed.Across(plane.Normal).Add(plane.Normal.Scale(speed))
		body.Planes = append(body.Planes, plane)
	}
}
