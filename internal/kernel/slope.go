package kernel

import (
	"maps"
	"slices"
	"strconv"
)

// Slopes returns the values of f at a point, and how fast each changes as the point grows. It differentiates f's code,
// so a slope is exact and a jump adds nothing to it. At a corner it is the slope on the far side.
func (b *Builder) Slopes(at Float, f func(at Float) []Float) (values, slopes []Float) {
	// f is written against a fresh variable, so that its other uses of the same point count as constants.
	b.variables++
	variable := b.Load("@slope." + strconv.Itoa(b.variables))
	results := f(variable)
	roots := make([]Ref, len(results))
	for i, result := range results {
		roots[i] = result.ref
	}
	d := derivation{b: b, moved: map[Ref]dual{variable.ref: {at.Narrow(), b.Const(1)}}}
	needed := b.reachable(slices.AppendSeq(slices.Clip(roots), maps.Values(b.stored)))
	for r := variable.ref + 1; int(r) < len(needed); r++ {
		if needed[r] {
			d.derive(r)
		}
	}
	// What f stored must not keep the variable either.
	for port, ref := range b.stored {
		b.stored[port] = d.at(ref).value.ref
	}
	for _, root := range roots {
		values, slopes = append(values, d.at(root).value), append(slopes, d.at(root).slope)
	}
	return values, slopes
}

// dual is a value with its slope.
type dual struct{ value, slope Float }

// derivation copies the instructions that depend on the variable, with the real point in its place.
type derivation struct {
	b     *Builder
	moved map[Ref]dual
}

func (d *derivation) at(r Ref) dual {
	if moved, ok := d.moved[r]; ok {
		return moved
	}
	return dual{d.b.float(r), d.b.Const(0)}
}

func (d *derivation) derive(r Ref) {
	b, in := d.b, d.b.k.Code[r]
	operands, depends := make([]Ref, 0, len(in.Args)), false
	for _, operand := range b.k.Operands(r) {
		_, moved := d.moved[operand]
		operands = append(operands, d.at(operand).value.ref)
		depends = depends || moved
	}
	if !depends {
		return
	}
	copied, result := in, dual{slope: b.Const(0)}
	copy(copied.Args[:], operands)
	switch {
	case in.Op == OpCall:
		result.value = b.float(b.call(b.k.Calls[in.Imm].Intrinsic, operands))
	case in.Op < FirstPureOp:
		result.value = b.float(b.intern(copied))
	default:
		result.value = b.float(b.emit(copied))
		result.slope = slopeOf(in.Op, result.value, d.at(in.Args[0]), d.at(in.Args[1]), d.at(in.Args[2]))
	}
	if whole, ok := b.mantissas[r]; ok {
		result.slope = d.at(whole).slope.Mul(result.value.Div(d.at(whole).value))
		b.noteMantissa(result.value, d.at(whole).value)
	}
	d.moved[r] = result
}

// slopeOf is the chain rule. Integers, masks and Floor are steps, with no slope.
func slopeOf(op Op, result Float, x, y, z dual) Float {
	b := result.b
	zero := b.Const(0)
	switch op {
	case OpAdd:
		return x.slope.Add(y.slope)
	case OpSub:
		return x.slope.Sub(y.slope)
	case OpMul:
		return x.slope.Mul(y.value).Add(y.slope.Mul(x.value))
	case OpDiv:
		if change := x.slope.Sub(y.slope.Mul(result)); change != zero {
			return change.Div(y.value)
		}
	case OpSqrt:
		return x.slope.Mul(b.Const(0.5).DivOr(result, 0))
	case OpMin:
		return x.value.Equal(y.value).Select(x.slope.Min(y.slope), x.value.Less(y.value).Select(x.slope, y.slope))
	case OpMax:
		return x.value.Equal(y.value).Select(x.slope.Max(y.slope), y.value.Less(x.value).Select(x.slope, y.slope))
	case OpSelect:
		return Mask(x.value).Select(y.slope, z.slope)
	case OpAnd:
		if y.value.Bits() == b.Int(^signBit) { // Abs
			return x.value.IsZero().Select(x.slope.Abs(), x.value.Below(0).Select(x.slope.Neg(), x.slope))
		}
	case OpXor: // flips the sign of a sine
		if x.slope == zero {
			x, y = y, x
		}
		if x.slope != zero {
			return x.slope.Bits().Xor(y.value.Bits().And(b.Int(signBit))).AsFloat()
		}
	default:
	}
	return zero
}

// noteMantissa tells Slopes that m, which is cut from the bits of x, is x times a power of two.
func (b *Builder) noteMantissa(m, x Float) {
	if b.mantissas == nil {
		b.mantissas = map[Ref]Ref{}
	}
	b.mantissas[m.ref] = x.ref
}
