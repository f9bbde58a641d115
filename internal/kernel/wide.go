package kernel

import "math"

// A wide Float is the sum of two: a coarse part, which may be huge, and a fine part, which stays small. Time is one, as
// a float32 alone cannot tell 36,000 s from 36,000.001 s.
//
// Sums, products, quotients, Floor, Abs, comparisons and selections keep a Float wide, and move what the coarse part
// loses in rounding to the fine part. Fract, sines and noise use both parts and give an ordinary Float. All else sees
// the rounded sum. A coarse part is usually the same for all particles, so the work on it is hoisted; while it is 0,
// the results are those of ordinary Floats.

// parts are the two halves of a wide Float.
type parts struct{ coarse, fine Ref }

// Wide returns coarse + fine without rounding it.
func Wide(coarse, fine Float) Float {
	b, both := coarse.b, parts{coarse.ref, fine.ref}
	if bits, fixed := coarse.Constant(); fixed && bits&^signBit == 0 {
		return fine
	}
	if b.wideAt[both] == 0 {
		if b.wideAt == nil {
			b.wideAt = map[parts]int32{}
		}
		b.wides = append(b.wides, both)
		b.wideAt[both] = int32(len(b.wides))
	}
	sum := coarse.Add(fine)
	sum.wide = b.wideAt[both]
	return sum
}

// IsWide reports whether x has two parts.
func (x Float) IsWide() bool { return x.wide != 0 }

// Parts returns what Wide was given. An ordinary Float is all fine.
func (x Float) Parts() (coarse, fine Float) {
	if !x.IsWide() {
		return x.b.Const(0), x
	}
	both := x.b.wides[x.wide-1]
	return x.b.float(both.coarse), x.b.float(both.fine)
}

// Narrow rounds x to an ordinary Float, on which further work is cheaper.
func (x Float) Narrow() Float { return x.b.float(x.ref) }

// FloorToInt rounds down. It is exact for a wide x beyond 2²⁴.
func (x Float) FloorToInt() Int {
	coarse, fine := x.Floor().Parts()
	return coarse.ToInt().Add(fine.ToInt())
}

// exactSum returns x + y, and what rounding took from it.
func exactSum(x, y Float) (sum, lost Float) {
	sum = x.Add(y)
	ofY := sum.Change(x)
	return sum, x.Change(sum.Change(ofY)).Add(y.Change(ofY))
}

// exactProduct returns x · y, and what rounding took from it. Products of 12-bit halves are exact.
func exactProduct(x, y Float) (product, lost Float) {
	halves := func(f Float) (high, low Float) {
		high = f.Bits().And(f.b.Int(0xfffff000)).AsFloat()
		return high, f.Sub(high)
	}
	xHigh, xLow := halves(x)
	yHigh, yLow := halves(y)
	product = x.Mul(y)
	return product, xHigh.Mul(yHigh).Sub(product).Add(xHigh.Mul(yLow)).Add(xLow.Mul(yHigh)).Add(xLow.Mul(yLow))
}

// addends splits x for a wide sum. The bulk of a large literal, as in t - 36000, must cancel the coarse part and not
// swamp the fine one.
func (x Float) addends() (coarse, fine Float) {
	if x.IsWide() || x.b.varies(x.ref) {
		return x.Parts()
	}
	const unit = 256
	large := x.Abs().Above(unit).And(x.IsFinite())
	coarse = large.Keep(x.MulConst(1.0 / unit).Floor().MulConst(unit))
	return coarse, x.Sub(coarse)
}

func wideSum(x, y Float) Float {
	xCoarse, xFine := x.addends()
	yCoarse, yFine := y.addends()
	coarse, lost := exactSum(xCoarse, yCoarse)
	return Wide(coarse, xFine.Add(yFine).Add(lost))
}

// wideProduct keeps the factor with the larger coarse part wide.
func wideProduct(x, y Float) Float {
	if !x.IsWide() {
		x, y = y, x
	} else if y.IsWide() {
		xCoarse, _ := x.Parts()
		yCoarse, _ := y.Parts()
		swap := xCoarse.Abs().Less(yCoarse.Abs())
		x, y = swap.Select(y, x), swap.Select(x.Narrow(), y.Narrow())
	}
	coarse, fine := x.Parts()
	product, lost := exactProduct(coarse, y)
	// An infinite result is left to the fine part, where it cannot turn into NaN.
	finite := lost.IsFinite()
	fine = fine.Add(finite.Not().Keep(coarse))
	return Wide(finite.Keep(product), fine.Mul(y).Add(finite.Keep(lost)))
}

func wideQuotient(x, y Float) Float {
	coarse, fine := x.Parts()
	quotient := coarse.Div(y)
	product, lost := exactProduct(quotient, y)
	finite := lost.IsFinite()
	remainder := finite.Select(coarse.Sub(product).Sub(lost), coarse)
	return Wide(finite.Keep(quotient), fine.Add(remainder).Div(y))
}

// wideExtreme is Min or Max, given where x wins. A tie goes through the opcode itself, whose slope is that of the far side.
func wideExtreme(op Op, x, y Float, wins Mask) Float {
	xCoarse, xFine := x.Parts()
	yCoarse, yFine := y.Parts()
	tied := Wide(xCoarse, Float{xFine.apply(op, yFine.Add(yCoarse.Sub(xCoarse)).ref, 0)})
	return x.Equal(y).Select(tied, wins.Select(x, y))
}

// scaledExactly returns x · c for a wide x, counting the digits of c that no float32 holds.
func (x Float) scaledExactly(c float64) Float {
	coarse, fine := x.Parts()
	// A power of two rounds nothing, unless it overflows.
	if fraction, exponent := math.Frexp(math.Abs(c)); fraction == 0.5 && exponent <= 1 {
		return Wide(coarse.MulConst(c), fine.MulConst(c))
	}
	product, rest := wideProduct(x, x.b.Const(c)).Parts()
	return Wide(product, rest.Add(coarse.MulConst(c-float64(float32(c)))))
}

// withinTurn returns an ordinary Float that differs from x by a whole number.
func (x Float) withinTurn() Float {
	if !x.IsWide() {
		return x
	}
	coarse, fine := x.Parts()
	return fine.Add(coarse.Sub(coarse.Floor()))
}

// compare applies a comparison. Coarse parts that are close subtract exactly.
func (x Float) compare(op Op, y Float) Mask {
	if x.IsWide() || y.IsWide() {
		xCoarse, xFine := x.addends()
		yCoarse, yFine := y.addends()
		x, y = xFine, yFine.Add(yCoarse.Sub(xCoarse))
	}
	return Mask{x.apply(op, y.ref, 0)}
}

// varies reports whether an instruction depends on any input.
func (b *Builder) varies(r Ref) bool {
	for next := Ref(len(b.varying)); next <= r; next++ {
		varying := b.k.Code[next].Op == OpInput
		for _, operand := range b.k.Operands(next) {
			varying = varying || b.varying[operand]
		}
		b.varying = append(b.varying, varying)
	}
	return b.varying[r]
}
