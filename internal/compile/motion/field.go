package motion

import (
	"mote/internal/kernel"
)

// Whirl turns a particle about an axis.
type Whirl struct {
	Axis, Out kernel.Vec3  // the axis is a unit vector, and Out runs from it to the particle
	Rate      kernel.Float // radians a second
}

// Velocity is that of the particle.
func (w Whirl) Velocity() kernel.Vec3 { return w.Axis.Cross(w.Out).Scale(w.Rate) }

// Move returns how far the particle goes in a time.
func (w Whirl) Move(seconds kernel.Float) kernel.Vec3 {
	sin, cos := w.Rate.Mul(seconds).MulConst(0.5).SinCos()
	return w.Axis.Cross(w.Out).Scale(cos).Sub(w.Out.Scale(sin)).Scale(sin.MulConst(2))
}

// Field gives a velocity at a share of some time, and an offset from a point.
type Field func(share kernel.Float, offset kernel.Vec3) kernel.Vec3

// slopeAlong returns how a quantity changes, for each whole of h, as seen by a point that the field carries.
func (f Field) slopeAlong(h kernel.Float, quantity Field) Field {
	return func(share kernel.Float, offset kernel.Vec3) kernel.Vec3 {
		b, move := h.Builder(), f(share, offset).Scale(h)
		_, slopes := b.Slopes(b.Const(0), func(further kernel.Float) []kernel.Float {
			there := quantity(share.Add(further), offset.Add(move.Scale(further)))
			return there[:]
		})
		return kernel.Vec3(slopes)
	}
}

// Follow returns how far a field carries a point in h seconds.
//
// The velocity's first two derivatives give the helix or spiral on which the point starts out. The field is sampled along
// that, and summed by Simpson's rule, less the error that the rule makes on the helix itself. So any steady whirl, spiral or
// sink is exact at any speed, and other fields have an error of the fifth order.
func Follow(h kernel.Float, f Field) kernel.Vec3 {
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
	across = across.Scale(size.Builder().Const(1).DivOr(turning, 0))
	return helix{start, first, across, complexFloat{growth.AtMost(mostGrowth), turning}}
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
