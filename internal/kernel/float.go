package kernel

import "math"

// Float is a float32 in a kernel under construction.
type Float struct{ value }

// Add returns x + y.
func (x Float) Add(y Float) Float {
	if x.IsWide() || y.IsWide() {
		return wideSum(x, y)
	}
	return Float{x.apply(OpAdd, y.ref, 0)}
}

// Sub returns x - y.
func (x Float) Sub(y Float) Float {
	if x.IsWide() || y.IsWide() {
		return wideSum(x, y.Neg())
	}
	return Float{x.apply(OpSub, y.ref, 0)}
}

// Mul returns x · y.
func (x Float) Mul(y Float) Float {
	if x.IsWide() || y.IsWide() {
		return wideProduct(x, y)
	}
	return Float{x.apply(OpMul, y.ref, 0)}
}

// Div returns x / y.
func (x Float) Div(y Float) Float {
	if x.IsWide() {
		return wideQuotient(x, y.Narrow())
	}
	return Float{x.apply(OpDiv, y.ref, 0)}
}

// Min returns the smaller, or y if either is NaN.
func (x Float) Min(y Float) Float {
	if x.IsWide() || y.IsWide() {
		return wideExtreme(OpMin, x, y, x.Less(y))
	}
	return Float{x.apply(OpMin, y.ref, 0)}
}

// Max returns the larger, or y if either is NaN.
func (x Float) Max(y Float) Float {
	if x.IsWide() || y.IsWide() {
		return wideExtreme(OpMax, x, y, y.Less(x))
	}
	return Float{x.apply(OpMax, y.ref, 0)}
}

// Sqrt returns the square root: NaN below zero.
func (x Float) Sqrt() Float { return Float{x.apply(OpSqrt, 0, 0)} }

// Floor rounds down.
func (x Float) Floor() Float {
	if x.IsWide() {
		coarse, _ := x.Parts()
		return Wide(coarse.Floor(), x.withinTurn().Floor())
	}
	return Float{x.apply(OpFloor, 0, 0)}
}

// Less returns x < y.
func (x Float) Less(y Float) Mask { return x.compare(OpLess, y) }

// LessEq returns x <= y.
func (x Float) LessEq(y Float) Mask { return x.compare(OpLessEq, y) }

// Equal returns x == y.
func (x Float) Equal(y Float) Mask { return x.compare(OpEqual, y) }

// Below returns x < c.
func (x Float) Below(c float64) Mask { return x.Less(x.b.Const(c)) }

// Above returns x > c.
func (x Float) Above(c float64) Mask { return x.b.Const(c).Less(x) }

// IsZero returns x == 0.
func (x Float) IsZero() Mask { return x.Equal(x.b.Const(0)) }

// IsFinite reports that x is neither NaN nor infinite.
func (x Float) IsFinite() Mask { return x.Narrow().Abs().Bits().Less(x.b.Const(math.Inf(1)).Bits()) }

// ToInt rounds towards zero.
func (x Float) ToInt() Int { return Int{x.apply(OpToInt, 0, 0)} }

// Bits reinterprets x.
func (x Float) Bits() Int { return Int(x.Narrow()) }

// AddConst returns x + c.
func (x Float) AddConst(c float64) Float { return x.Add(x.b.Const(c)) }

// MulConst returns x · c.
func (x Float) MulConst(c float64) Float {
	if x.IsWide() {
		return x.scaledExactly(c)
	}
	return x.Mul(x.b.Const(c))
}

// AtLeast returns x, or c if x is smaller or NaN.
func (x Float) AtLeast(c float64) Float { return x.Max(x.b.Const(c)) }

// AtMost returns x, or c if x is larger or NaN.
func (x Float) AtMost(c float64) Float { return x.Min(x.b.Const(c)) }

// Saturate clamps to [0, 1]; NaN gives 0.
func (x Float) Saturate() Float { return x.Narrow().AtLeast(0).AtMost(1) }

// OneMinus returns 1 - x.
func (x Float) OneMinus() Float { return x.b.Const(1).Sub(x) }

// Inverse returns 1 / x.
func (x Float) Inverse() Float { return x.b.Const(1).Div(x) }

// Square returns x · x.
func (x Float) Square() Float { return x.Mul(x) }

// Neg returns -x.
func (x Float) Neg() Float { return x.MulConst(-1) }

// Abs returns |x|.
func (x Float) Abs() Float {
	if x.IsWide() {
		return x.Max(x.Neg())
	}
	return x.Bits().And(x.b.Int(^signBit)).AsFloat()
}

// Fract returns x - floor(x).
func (x Float) Fract() Float {
	x = x.withinTurn()
	return x.Sub(x.Floor())
}

// Round returns the nearest whole number, with halves away from zero.
func (x Float) Round() Float {
	size := x.Abs()
	whole := size.Floor().Add(size.Fract().Below(0.5).Not().Float())
	return x.Below(0).Select(whole.Neg(), whole)
}

// Lerp returns x at t = 0 and y at t = 1.
func (x Float) Lerp(y, t Float) Float { return y.Sub(x).Mul(t).Add(x) }

// Ease returns 3x² - 2x³, which leaves 0 and reaches 1 with no slope.
func (x Float) Ease() Float { return x.Square().Mul(x.MulConst(-2).AddConst(3)) }

// DivOr returns x / y, or the fallback where y is zero.
func (x Float) DivOr(y Float, fallback float64) Float {
	return y.IsZero().Select(x.b.Const(fallback), x.Div(y))
}

// Polynomial returns c[0] + c[1]·x + c[2]·x² + …
func (x Float) Polynomial(c ...float64) Float {
	sum := x.b.Const(c[len(c)-1])
	for i := len(c) - 2; i >= 0; i-- {
		sum = sum.Mul(x).AddConst(c[i])
	}
	return sum
}

// Change returns x - before, and no code at all if both are the same value.
func (x Float) Change(before Float) Float {
	if x.ref == before.ref {
		return x.b.Const(0)
	}
	return x.Sub(before)
}

// Constant returns x's bits if it is part of the code, and otherwise 0 and false.
func (x Float) Constant() (uint32, bool) {
	if bits, ok := x.b.constantAt(x.ref); ok {
		return bits, true
	}
	return 0, false
}
