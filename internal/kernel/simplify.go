package kernel

// emit adds a pure instruction, unless it is a constant or one of its own arguments.
func (b *Builder) emit(in Instr) Ref {
	var bits [3]uint32
	var fixed [3]bool
	allFixed := true
	for i := range in.Op.Arity() {
		bits[i], fixed[i] = b.constantAt(in.Args[i])
		allFixed = allFixed && fixed[i]
	}
	if allFixed {
		return b.constant(in.Op.Eval(bits[0], bits[1], bits[2]))
	}
	x, y, z := in.Args[0], in.Args[1], in.Args[2]
	if in.Op == OpSelect {
		switch {
		case fixed[0] && bits[0]&signBit != 0, y == z:
			return y
		case fixed[0]:
			return z
		}
		return b.intern(in)
	}
	if commutes(in.Op) && (fixed[0] || (!fixed[1] && x > y)) {
		x, y, bits[1], fixed[1] = y, x, bits[0], fixed[0]
		in.Args[0], in.Args[1] = x, y
	}
	if fixed[1] {
		if ref, ok := b.withConstant(in.Op, x, bits[1]); ok {
			return ref
		}
	}
	if x == y && (in.Op == OpAnd || in.Op == OpOr || in.Op == OpMin || in.Op == OpMax) {
		return x
	}
	if in.Op == OpAndNot && fixed[0] && bits[0] == 0 {
		return x
	}
	return b.intern(in)
}

// withConstant simplifies x op c. It takes x·0 as 0 and x+0 as x, which IEEE 754 does not for NaN,
// infinity and -0, because that is what makes the inputs an artist leaves at zero cost nothing.
func (b *Builder) withConstant(op Op, x Ref, c uint32) (Ref, bool) {
	floatZero := c&^signBit == 0
	switch op {
	case OpAdd, OpSub:
		return x, floatZero
	case OpMul:
		if floatZero {
			return b.constant(0), true
		}
		return x, c == oneBits
	case OpDiv:
		return x, c == oneBits
	case OpIntAdd, OpIntSub, OpShiftLeft, OpShiftRight, OpXor:
		return x, c == 0
	case OpIntMul:
		return b.identityOrAbsorbing(x, c, 1, 0)
	case OpAnd:
		return b.identityOrAbsorbing(x, c, True, 0)
	case OpAndNot:
		return b.identityOrAbsorbing(x, ^c, True, 0)
	case OpOr:
		return b.identityOrAbsorbing(x, c, 0, True)
	default:
		return 0, false
	}
}

func (b *Builder) identityOrAbsorbing(x Ref, c, identity, absorbing uint32) (Ref, bool) {
	if c == absorbing {
		return b.constant(absorbing), true
	}
	return x, c == identity
}

func commutes(op Op) bool {
	switch op {
	case OpAdd, OpMul, OpEqual, OpAnd, OpOr, OpXor, OpIntAdd, OpIntMul, OpIntEqual:
		return true
	default:
		return false
	}
}

func (b *Builder) constantAt(r Ref) (uint32, bool) {
	in := b.k.Code[r]
	return in.Imm, in.Op == OpConst
}
