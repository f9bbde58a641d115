package kernel

// Int is a 32-bit integer in a kernel under construction. Arithmetic wraps.
type Int struct{ value }

// Add returns i + j.
func (i Int) Add(j Int) Int { return Int{i.apply(OpIntAdd, j.ref, 0)} }

// Sub returns i - j.
func (i Int) Sub(j Int) Int { return Int{i.apply(OpIntSub, j.ref, 0)} }

// Mul returns i · j.
func (i Int) Mul(j Int) Int { return Int{i.apply(OpIntMul, j.ref, 0)} }

// And returns the bits set in both.
func (i Int) And(j Int) Int { return Int{i.apply(OpAnd, j.ref, 0)} }

// Or returns the bits set in either.
func (i Int) Or(j Int) Int { return Int{i.apply(OpOr, j.ref, 0)} }

// Xor returns the bits set in just one.
func (i Int) Xor(j Int) Int { return Int{i.apply(OpXor, j.ref, 0)} }

// ShiftLeft returns i << n.
func (i Int) ShiftLeft(n uint32) Int { return Int{i.apply(OpShiftLeft, i.b.constant(n), 0)} }

// ShiftRight returns i >> n, unsigned.
func (i Int) ShiftRight(n uint32) Int { return Int{i.apply(OpShiftRight, i.b.constant(n), 0)} }

// Less returns i < j, signed.
func (i Int) Less(j Int) Mask { return Mask{i.apply(OpIntLess, j.ref, 0)} }

// Equal returns i == j.
func (i Int) Equal(j Int) Mask { return Mask{i.apply(OpIntEqual, j.ref, 0)} }

// ToFloat converts from signed.
func (i Int) ToFloat() Float { return Float{i.apply(OpToFloat, 0, 0)} }

// AsFloat reinterprets the bits.
func (i Int) AsFloat() Float { return Float(i) }

// AddConst returns i + c.
func (i Int) AddConst(c uint32) Int { return i.Add(i.b.Int(c)) }

// MulConst returns i · c.
func (i Int) MulConst(c uint32) Int { return i.Mul(i.b.Int(c)) }

// DivMod divides 0 <= i < 2³⁰ by j > 0. Vector units cannot divide integers, so this divides in
// floats, twice to recover the lost digits, and corrects the last unit.
func (i Int) DivMod(j Int) (quotient, remainder Int) {
	zero, one := i.b.Int(0), i.b.Int(1)
	quotient = i.ToFloat().Div(j.ToFloat()).ToInt()
	quotient = quotient.Add(i.Sub(quotient.Mul(j)).ToFloat().Div(j.ToFloat()).Floor().ToInt())
	remainder = i.Sub(quotient.Mul(j))
	quotient = remainder.Less(zero).SelectInt(quotient.Sub(one), remainder.Less(j).SelectInt(quotient, quotient.Add(one)))
	// Stated outright so that the common divisor folds away.
	whole := j.Equal(one)
	return whole.SelectInt(i, quotient), whole.SelectInt(zero, i.Sub(quotient.Mul(j)))
}

// Mask is a truth value in a kernel under construction.
type Mask struct{ value }

// And returns m && n.
func (m Mask) And(n Mask) Mask { return Mask{m.apply(OpAnd, n.ref, 0)} }

// Or returns m || n.
func (m Mask) Or(n Mask) Mask { return Mask{m.apply(OpOr, n.ref, 0)} }

// AndNot returns m && !n.
func (m Mask) AndNot(n Mask) Mask { return Mask{m.apply(OpAndNot, n.ref, 0)} }

// Not returns !m.
func (m Mask) Not() Mask { return m.b.Bool(true).AndNot(m) }

// Select returns yes where m is set, and no elsewhere.
func (m Mask) Select(yes, no Float) Float {
	if yes.IsWide() || no.IsWide() {
		yesCoarse, yesFine := yes.Parts()
		noCoarse, noFine := no.Parts()
		return Wide(m.Select(yesCoarse, noCoarse), m.Select(yesFine, noFine))
	}
	return Float{m.apply(OpSelect, yes.ref, no.ref)}
}

// SelectInt is Select for integers.
func (m Mask) SelectInt(yes, no Int) Int { return Int{m.apply(OpSelect, yes.ref, no.ref)} }

// SelectMask is Select for masks.
func (m Mask) SelectMask(yes, no Mask) Mask { return Mask{m.apply(OpSelect, yes.ref, no.ref)} }

// Keep returns x where m is set, and 0 elsewhere, even if x is NaN there.
func (m Mask) Keep(x Float) Float { return m.Select(x, m.b.Const(0)) }

// Float returns 1 or 0.
func (m Mask) Float() Float { return m.Keep(m.b.Const(1)) }
