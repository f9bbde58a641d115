package nodes

import (
	"math"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// This file follows velocity fields. One sample a step would leave every circle along its tangent, and spiral outwards.

// flow is a velocity that carries a particle, on top of its own. It is the sum of its parts, any of which may be nil.
type flow struct {
	// wander is sampled once a step. That serves for noise, which has no path to keep to.
	wander func(p *particle) kernel.Vec3
	// stream is followed along its curves.
	stream func(p *particle) kernel.Vec3
	// whirl is a turn that is known exactly.
	whirl func(p *particle) whirl
}

// whirl turns a particle about an axis.
type whirl struct {
	axis, out kernel.Vec3  // the axis is a unit vector, and out runs from it to the particle
	rate      kernel.Float // radians a second
}

func (w whirl) velocity() kernel.Vec3 { return w.axis.Cross(w.out).Scale(w.rate) }

func (w whirl) move(seconds kernel.Float) kernel.Vec3 {
	sin, cos := w.rate.Mul(seconds).MulConst(0.5).SinCos()
	return w.axis.Cross(w.out).Scale(cos).Sub(w.out.Scale(sin)).Scale(sin.MulConst(2))
}

func (f flow) velocity(p *particle) kernel.Vec3 {
	total := p.b.Vec(0, 0, 0)
	for _, part := range []func(*particle) kernel.Vec3{f.wander, f.stream} {
		if part != nil {
			total = total.Add(part(p))
		}
	}
	if f.whirl != nil {
		total = total.Add(f.whirl(p).velocity())
	}
	return total
}

func (b *behavior) flowOf(n *node) flow {
	if b.flow == nil {
		return flow{}
	}
	return b.flow(n)
}

// wandering is a behaviour's flow that is all wander.
func wandering(velocity func(p *particle) kernel.Vec3) func(*node) flow {
	return func(*node) flow { return flow{wander: velocity} }
}

// flowAttribute is the part of a particle's velocity that it owes to velocity fields. Forces act on the rest.
const flowAttribute = "@flow"

func carriedFlow(p *particle) kernel.Vec3 {
	if p.system.peek(flowAttribute) == nil {
		return p.b.Vec(0, 0, 0)
	}
	return p.builtIn(flowAttribute).vec()
}

// sumFlows adds up one part of every flow.
func sumFlows(behaviors []placed, p *particle, part func(f flow) func(*particle) kernel.Vec3) kernel.Vec3 {
	total := p.b.Vec(0, 0, 0)
	for _, pl := range behaviors {
		if at := part(pl.flowOf(pl.node)); at != nil {
			total = total.Add(pl.applies(p).KeepVec(at(pl.enter(p))))
		}
	}
	return total
}

// renewFlow swaps the flow in a particle's velocity for that at the end of its step.
func renewFlow(behaviors []placed, p *particle) {
	now := sumFlows(behaviors, p, func(f flow) func(*particle) kernel.Vec3 { return f.velocity })
	if now != p.b.Vec(0, 0, 0) {
		p.system.declare(flowAttribute, sim.Float3, true)
		p.Set(sim.Velocity, vectorValue(p.Velocity().Sub(carriedFlow(p)).Add(now)))
		p.Set(flowAttribute, vectorValue(now))
	}
}

// Streams are followed in substeps of about 1/substepRate seconds, up to mostSubsteps a step.
const substepRate, mostSubsteps = 60, 3

// meanFlow returns the mean velocity that flows add over the rest of the step. middle is the particle about halfway
// through, and own the mean velocity that it has without them. Whirls act for half the time before the rest, and half after.
func meanFlow(behaviors []placed, p, middle *particle, own kernel.Vec3) kernel.Vec3 {
	b, span := p.b, sim.Span(p.b)
	wander := sumFlows(behaviors, middle, func(f flow) func(*particle) kernel.Vec3 { return f.wander })
	drift, carried := own.Add(wander), b.Vec(0, 0, 0)
	// at is the particle at a share of the span, having been moved so far.
	at := func(share float64, moved kernel.Vec3) *particle {
		return p.moved(sim.PhaseAt(b.Const(share)), p.Position().Add(moved), p.Velocity())
	}
	turn := func(share float64, drifted kernel.Vec3) {
		for _, pl := range behaviors {
			if whirlAt := pl.flowOf(pl.node).whirl; whirlAt != nil {
				move := whirlAt(pl.enter(at(share, carried.Add(drifted)))).move(span.MulConst(0.5))
				carried = carried.Add(pl.applies(p).KeepVec(move))
			}
		}
	}
	turn(0.25, b.Vec(0, 0, 0))
	substeps := min(max(math.Round(substepRate/p.c.doc.FPS), 1), mostSubsteps)
	for done := 0.0; done < substeps; done++ {
		carried = carried.Add(follow(span.MulConst(1/substeps), func(share float64, moved kernel.Vec3) kernel.Vec3 {
			share = (done + share) / substeps
			q := at(share, carried.Add(moved).Add(drift.Scale(span.MulConst(share))))
			return sumFlows(behaviors, q, func(f flow) func(*particle) kernel.Vec3 { return f.stream })
		}))
	}
	turn(0.75, drift.Scale(span))
	return wander.Add(carried.Scale(b.Const(1).DivOr(span, 0)))
}

// follow returns how far a field carries a point in h seconds. The field is read at a share of that time, and an offset.
//
// It takes the four samples of the classical Runge-Kutta method, whose result is the start of an exponential's series
// in z, the complex rate at which the samples turn and grow. The rest of that series is added. So a rigid turn, a
// spiral or a sink is exact at any speed, and other fields lose nothing.
func follow(h kernel.Float, field func(share float64, offset kernel.Vec3) kernel.Vec3) kernel.Vec3 {
	b, half := h.Builder(), h.MulConst(0.5)
	k1 := field(0, b.Vec(0, 0, 0))
	if k1 == b.Vec(0, 0, 0) {
		return k1
	}
	k2 := field(0.5, k1.Scale(half))
	k3 := field(0.5, k2.Scale(half))
	k4 := field(1, k3.Scale(h))
	first, second := k2.Sub(k1).ScaleConst(2), k3.Sub(k2).ScaleConst(4)
	classical := k2.Add(k3).ScaleConst(2).Add(k4).Sub(k1.ScaleConst(5)).ScaleConst(1.0 / 6)

	// second is z times first, in the plane that they span.
	size := first.Dot(first)
	measurable := size.Above(1e-20)
	growth := measurable.Keep(first.Dot(second).Div(size))
	across := second.Sub(first.Scale(growth))
	// The bound keeps a field that jumps from throwing a particle far away.
	const mostGrowth = 2
	z := complexFloat{growth.AtMost(mostGrowth), measurable.Keep(across.Dot(across).Div(size).Sqrt())}
	timesFirst := func(c complexFloat) kernel.Vec3 { return first.Scale(c.re).Add(across.Scale(c.im.DivOr(z.im, 0))) }

	// What the field's own curvature adds is trusted only while z is small.
	curvature := classical.Sub(timesFirst(z.polynomial(1.0/2, 1.0/6, 1.0/24)))
	reach := z.norm().MulConst(1.0 / 16)
	trust := reach.Square().Mul(reach).AddConst(1).Inverse()
	return k1.Add(timesFirst(z.expTail())).Add(curvature.Scale(trust)).Scale(h)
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
