package kernel

import "math"

const degreesPerRadian = 180 / math.Pi

// SinCosTurns returns the sine and cosine of an angle in turns. Quarter turns are exact.
func (x Float) SinCosTurns() (sin, cos Float) {
	x = x.withinTurn()
	quarters := x.MulConst(4).AddConst(0.5).Floor()
	r := x.Sub(quarters.MulConst(0.25)).MulConst(2 * math.Pi)
	// Taylor series reach float32's precision within an eighth of a turn.
	s := r.Square().Polynomial(1, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880).Mul(r)
	c := r.Square().Polynomial(1, -1.0/2, 1.0/24, -1.0/720, 1.0/40320)
	quadrant := quarters.ToInt()
	even := quadrant.And(x.b.Int(1)).Equal(x.b.Int(0))
	flip := func(f Float, by Int) Float { return f.Bits().Xor(by.ShiftRight(1).ShiftLeft(31)).AsFloat() }
	return flip(even.Select(s, c), quadrant), flip(even.Select(c, s), quadrant.AddConst(1))
}

// SinTurns returns the sine of an angle in turns.
func (x Float) SinTurns() Float {
	sin, _ := x.SinCosTurns()
	return sin
}

// SinCos returns the sine and cosine of an angle in radians.
func (x Float) SinCos() (sin, cos Float) { return x.MulConst(1 / (2 * math.Pi)).SinCosTurns() }

// Exp2 returns 2^x: 0 below 2^-126, and exact for whole x.
func (x Float) Exp2() Float {
	x = x.Narrow()
	// The constant comes first, so that NaN passes through.
	clamped := x.b.Const(129).Min(x.b.Const(-127).Max(x))
	whole := clamped.AddConst(0.5).Floor()
	series := clamped.Sub(whole).MulConst(math.Ln2).Polynomial(1, 1, 1.0/2, 1.0/6, 1.0/24, 1.0/120, 1.0/720, 1.0/5040)
	// Two factors, since 2^128 is no float although some of its multiples are.
	half := whole.MulConst(0.5).Floor()
	power := func(n Float) Float { return n.ToInt().AddConst(127).ShiftLeft(23).AsFloat() }
	return x.Below(-126).Select(x.b.Const(0), series.Mul(power(half)).Mul(power(whole.Sub(half))))
}

// Exp returns e^x.
func (x Float) Exp() Float { return x.Narrow().MulConst(math.Log2E).Exp2() }

// Log2 returns the base-2 logarithm: -∞ at 0 and NaN below.
func (x Float) Log2() Float {
	b, x := x.b, x.Narrow()
	// x = 2^exponent · m, with m between √½ and √2, where the series in (m-1)/(m+1) is short.
	root := b.Const(math.Sqrt2 / 2).Bits()
	shifted := x.Bits().Add(b.Int(oneBits).Sub(root))
	exponent := shifted.ShiftRight(23).ToFloat().AddConst(-127)
	m := shifted.And(b.Int(1<<23 - 1)).Add(root).AsFloat()
	b.noteMantissa(m, x)
	z := m.AddConst(-1).Div(m.AddConst(1))
	log := z.Square().Polynomial(1, 1.0/3, 1.0/5, 1.0/7, 1.0/9).Mul(z).MulConst(2 * math.Log2E).Add(exponent)
	atEdge := x.IsZero().Select(b.Const(math.Inf(-1)), x.Sqrt())
	return x.Above(0).And(x.IsFinite()).Select(log, atEdge)
}

// Log returns the natural logarithm.
func (x Float) Log() Float { return x.Log2().MulConst(math.Ln2) }

// Pow returns x^y. A negative x needs a whole y, or gives NaN; x^0 is 1.
// Small whole powers are exact products.
func (x Float) Pow(y Float) Float {
	b, wide := x.b, x
	x, y = x.Narrow(), y.Narrow()
	size := y.Mul(x.Abs().Log2()).Exp2()
	odd := y.MulConst(0.5).Fract().Above(0)
	ofNegative := y.Floor().Equal(y).Select(odd.Select(size.Neg(), size), b.Const(math.NaN()))
	result := x.Below(0).Select(ofNegative, size)
	for n, exact := range []Float{b.Const(1), wide, x.Square(), x.Square().Mul(x), x.Square().Square()} {
		result = y.Equal(b.Const(float64(n))).Select(exact, result)
	}
	return result
}

// Atan2 returns the angle of the point (across, x) in radians, from -π to π; 0 at the origin.
func (x Float) Atan2(across Float) Float {
	b, x, across := x.b, x.Narrow(), across.Narrow()
	rise, run := x.Abs(), across.Abs()
	steep := run.Less(rise)
	ratio := steep.Select(run, rise).DivOr(steep.Select(rise, run), 0)
	// Measuring from the diagonal keeps the series within tan(π/8).
	wide := ratio.Above(math.Sqrt2 - 1)
	z := wide.Select(ratio.AddConst(-1).Div(ratio.AddConst(1)), ratio)
	angle := z.Square().Polynomial(1, -1.0/3, 1.0/5, -1.0/7, 1.0/9, -1.0/11, 1.0/13, -1.0/15).Mul(z)
	angle = angle.Add(wide.Keep(b.Const(math.Pi / 4)))
	angle = steep.Select(b.Const(math.Pi/2).Sub(angle), angle)
	angle = across.Below(0).Select(b.Const(math.Pi).Sub(angle), angle)
	return x.Below(0).Select(angle.Neg(), angle)
}
