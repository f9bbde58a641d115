package lower

import (
	"mote/internal/compile/resolve"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// This file follows velocity fields. One sample a step would leave every circle along its tangent, and spiral outwards.

// Flow is a velocity that carries a particle, on top of its own. It is the sum of its parts, any of which may be nil.
type Flow struct {
	// Wander is sampled once a step. That serves for noise, which has no path to keep to.
	Wander func(p *Particle) kernel.Vec3
	// Stream is followed along its curves.
	Stream func(p *Particle) kernel.Vec3
	// Whirl is a turn that is known exactly.
	Whirl func(p *Particle) Whirl
}

// Whirl turns a particle about an axis.
type Whirl struct {
	Axis, Out kernel.Vec3  // the axis is a unit vector, and out runs from it to the particle
	Rate      kernel.Float // radians a second
}

func (w Whirl) velocity() kernel.Vec3 { return w.Axis.Cross(w.Out).Scale(w.Rate) }

func (w Whirl) move(seconds kernel.Float) kernel.Vec3 {
	sin, cos := w.Rate.Mul(seconds).MulConst(0.5).SinCos()
	return w.Axis.Cross(w.Out).Scale(cos).Sub(w.Out.Scale(sin)).Scale(sin.MulConst(2))
}

// Velocity is the sum of the parts at the particle.
func (f Flow) Velocity(p *Particle) kernel.Vec3 {
	total := p.B.Vec(0, 0, 0)
	for _, part := range []func(*Particle) kernel.Vec3{f.Wander, f.Stream} {
		if part != nil {
			total = total.Add(part(p))
		}
	}
	if f.Whirl != nil {
		total = total.Add(f.Whirl(p).velocity())
	}
	return total
}

// FlowOf returns the flow of one node, which is empty if it has none.
func (b *Behavior) FlowOf(n *resolve.Node) Flow {
	if b.Flow == nil {
		return Flow{}
	}
	return b.Flow(n)
}

// Wandering is a behaviour's flow that is all wander.
func Wandering(velocity func(p *Particle) kernel.Vec3) func(*resolve.Node) Flow {
	return func(*resolve.Node) Flow { return Flow{Wander: velocity} }
}

// flowAttribute is the part of a particle's velocity that it owes to velocity fields. Forces act on the rest.
const flowAttribute = "@flow"

func carriedFlow(p *Particle) kernel.Vec3 {
	if p.System.peek(flowAttribute) == nil {
		return p.B.Vec(0, 0, 0)
	}
	return p.BuiltIn(flowAttribute).Vec()
}

// sumFlows adds up one part of every flow.
func sumFlows(behaviors []Placed, p *Particle, part func(f Flow) func(*Particle) kernel.Vec3) kernel.Vec3 {
	total := p.B.Vec(0, 0, 0)
	for _, pl := range behaviors {
		if at := part(pl.FlowOf(pl.Node)); at != nil {
			total = total.Add(pl.Applies(p).KeepVec(at(pl.enter(p))))
		}
	}
	return total
}

// renewFlow swaps the flow in a particle's velocity for that at the end of its step.
func renewFlow(behaviors []Placed, p *Particle) {
	now := sumFlows(behaviors, p, func(f Flow) func(*Particle) kernel.Vec3 { return f.Velocity })
	if now != p.B.Vec(0, 0, 0) {
		p.System.Declare(flowAttribute, sim.Float3, true)
		p.Set(sim.Velocity, VectorValue(p.Velocity().Sub(carriedFlow(p)).Add(now)))
		p.Set(flowAttribute, VectorValue(now))
	}
}

// meanFlow returns the mean velocity that flows add over the rest of the step. middle is the particle about halfway
// through, and own the mean velocity that it has without them. Whirls act for half the time before the rest, and half after.
func meanFlow(behaviors []Placed, p, middle *Particle, own kernel.Vec3) kernel.Vec3 {
	b, span := p.B, sim.Span(p.B)
	wander := sumFlows(behaviors, middle, func(f Flow) func(*Particle) kernel.Vec3 { return f.Wander })
	drift, carried := own.Add(wander), b.Vec(0, 0, 0)
	// at is the particle at a share of the span, having been moved so far.
	at := func(share kernel.Float, moved kernel.Vec3) *Particle {
		return p.moved(p.Phase.Lerp(b.Load(sim.PortEnd), share), p.Position().Add(moved), p.Velocity())
	}
	turn := func(share float64, drifted kernel.Vec3) {
		for _, pl := range behaviors {
			if whirlAt := pl.FlowOf(pl.Node).Whirl; whirlAt != nil {
				move := whirlAt(pl.enter(at(b.Const(share), carried.Add(drifted)))).move(span.MulConst(0.5))
				carried = carried.Add(pl.Applies(p).KeepVec(move))
			}
		}
	}
	turn(0.25, b.Vec(0, 0, 0))
	carried = carried.Add(follow(span, func(share kernel.Float, moved kernel.Vec3) kernel.Vec3 {
		q := at(share, carried.Add(moved).Add(drift.Scale(span.Mul(share))))
		return sumFlows(behaviors, q, func(f Flow) func(*Particle) kernel.Vec3 { return f.Stream })
	}))
	turn(0.75, drift.Scale(span))
	return wander.Add(carried.Scale(b.Const(1).DivOr(span, 0)))
}

// field gives a velocity at a share of some time, and an offset from a point.
type field func(share kernel.Float, offset kernel.Vec3) kernel.Vec3

// slopeAlong returns how a quantity changes, for each whole of h, as seen by a point that the field carries.
func (f field) slopeAlong(h kernel.Float, quantity field) field {
	return func(share kernel.Float, offset kernel.Vec3) kernel.Vec3 {
		b, move := h.Builder(), f(share, offset).Scale(h)
		_, slopes := b.Slopes(b.Const(0), func(further kernel.Float) []kernel.Float {
			return VectorValue(quantity(share.Add(further), offset.Add(move.Scale(further))))
		})
		return kernel.Vec3(slopes)
	}
}

// follow returns how far a field carries a point in h seconds.
//
// The velocity's first two derivatives give the helix or spiral on which the point starts out. The field is sampled along
// that, and summed by Simpson's rule, less the error that the rule makes on the helix itself. So any steady whirl, spiral or
// sink is exact at any speed, and other fields have an error of the fifth order.
func follow(h kernel.Float, f field) kernel.Vec3 {
	b := h.Builder()
	now, here := b.Const(0), b.Vec(0, 0, 0)
	start := f(now, here)
	if start == here {
		return here
	}
	slope := f.slopeAlong(h, f)
	path := newHelix(start, slope(now, here), f.slopeAlong(h, slope)(now, here))
	halfway, expectedMiddle := path.at(0.5)
	whole, expectedEnd := path.at(1)
	middle, end := f(b.Const(0.5), halfway.Scale(h)), f(b.Const(1), whole.Scale(h))
	simpson := func(middle, end kernel.Vec3) kernel.Vec3 {
		return start.Add(middle.ScaleConst(4)).Add(end).ScaleConst(1.0 / 6)
	}

	// At a sharp edge the derivatives mislead, and the samples alone are safer.
	squared := func(v kernel.Vec3) kernel.Float { return v.Dot(v) }
	missed := squared(middle.Sub(expectedMiddle)).Add(squared(end.Sub(expectedEnd)))
	doubt := missed.DivOr(squared(start).Add(squared(middle)).Add(squared(end)), 0).MulConst(4)
	correction := whole.Sub(simpson(expectedMiddle, expectedEnd)).Scale(doubt.Square().AddConst(1).Inverse())
	return simpson(middle, end).Add(correction).Scale(h)
}

// helix is a velocity whose change turns and grows at a steady complex rate.
type helix struct {
	start, change kernel.Vec3
	across        kernel.Vec3 // the change turned a quarter, within the plane in which it turns
	rate          complexFloat
}

// newHelix takes a velocity and its first two derivatives. It leaves out those that are not finite.
func newHelix(start, first, second kernel.Vec3) helix {
	// The bound keeps a sharp edge in a field from throwing a sample out of range.
	const mostGrowth = 2
	size := first.Dot(first)
	measurable := size.Above(1e-20).And(size.Add(second.Dot(second)).IsFinite())
	first, second = measurable.KeepVec(first), measurable.KeepVec(second)
	growth := measurable.Keep(first.Dot(second).Div(size))
	across := second.Sub(first.Scale(growth))
	turning := measurable.Keep(across.Dot(across).Div(size).Sqrt())
	return helix{start, first, across.Scale(size.Builder().Const(1).DivOr(turning, 0)), complexFloat{growth.AtMost(mostGrowth), turning}}
}

// at returns the integral of the velocity up to a share of the way, and the velocity there.
func (x helix) at(share float64) (moved, velocity kernel.Vec3) {
	scaled := func(c complexFloat) kernel.Vec3 { return x.change.Scale(c.re).Add(x.across.Scale(c.im)) }
	z := complexFloat{x.rate.re.MulConst(share), x.rate.im.MulConst(share)}
	tail := z.expTail()
	moved = x.start.Add(scaled(tail).ScaleConst(share)).ScaleConst(share)
	return moved, x.start.Add(x.change.Add(scaled(tail.times(z))).ScaleConst(share))
}

type complexFloat struct{ re, im kernel.Float }

func (z complexFloat) times(w complexFloat) complexFloat {
	return complexFloat{z.re.Mul(w.re).Sub(z.im.Mul(w.im)), z.re.Mul(w.im).Add(z.im.Mul(w.re))}
}

// norm returns |z|².
func (z complexFloat) norm() kernel.Float { return z.re.Square().Add(z.im.Square()) }

func (z complexFloat) polynomial(c ...float64) complexFloat {
	b := z.re.Builder()
	sum := complexFloat{b.Const(c[len(c)-1]), b.Const(0)}
	for i := len(c) - 2; i >= 0; i-- {
		sum = sum.times(z)
		sum.re = sum.re.AddConst(c[i])
	}
	return sum
}

// expTail returns (e^z - 1 - z) / z², from its series where that would cancel.
func (z complexFloat) expTail() complexFloat {
	series := z.polynomial(1.0/2, 1.0/6, 1.0/24, 1.0/120, 1.0/720, 1.0/5040)
	sin, cos := z.im.SinCos()
	grown, inverse := z.re.Exp(), complexFloat{z.re.Div(z.norm()), z.im.Div(z.norm()).Neg()}
	closed := complexFloat{grown.Mul(cos).AddConst(-1).Sub(z.re), grown.Mul(sin).Sub(z.im)}.times(inverse.times(inverse))
	small := z.norm().Below(0.25)
	return complexFloat{small.Select(series.re, closed.re), small.Select(series.im, closed.im)}
}
