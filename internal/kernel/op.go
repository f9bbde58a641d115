package kernel

import "math"

// Op is an opcode. Floats follow IEEE 754 with no fused multiply-add; a mask is all ones or all zeros.
type Op uint8

// Opcodes that fetch a value.
const (
	OpConst Op = iota
	OpParam
	OpInput
	OpGather // a table's word
	OpCall   // runs an intrinsic
	OpResult // one of a call's results

	// The rest are pure functions of their arguments, defined by Eval.

	OpAdd
	OpSub
	OpMul
	OpDiv
	OpMin // a < b ? a : b, so b if either is NaN
	OpMax // a > b ? a : b, so b if either is NaN
	OpSqrt
	OpFloor
	OpLess
	OpLessEq
	OpEqual
	OpAnd
	OpOr
	OpXor
	OpAndNot // a &^ b
	OpSelect // b where a's top bit is set, else c
	OpIntAdd
	OpIntSub
	OpIntMul
	OpShiftLeft  // 0 from 32 places on
	OpShiftRight // unsigned; 0 from 32 places on
	OpIntLess    // signed
	OpIntEqual
	OpToFloat // from signed
	OpToInt   // towards zero; the lowest int32 for NaN and whatever does not fit
	OpMulAdd  // a·b + c, rounded twice

	// OpCount is the number of opcodes.
	OpCount
)

// FirstPureOp starts the opcodes that Eval defines.
const FirstPureOp = OpAdd

var opTable = [OpCount]struct {
	name  string
	arity int
}{
	OpConst: {"Const", 0}, OpParam: {"Param", 0}, OpInput: {"Input", 0},
	OpGather: {"Gather", 1}, OpCall: {"Call", 0}, OpResult: {"Result", 1},
	OpAdd: {"Add", 2}, OpSub: {"Sub", 2}, OpMul: {"Mul", 2}, OpDiv: {"Div", 2},
	OpMin: {"Min", 2}, OpMax: {"Max", 2}, OpSqrt: {"Sqrt", 1}, OpFloor: {"Floor", 1},
	OpLess: {"Less", 2}, OpLessEq: {"LessEq", 2}, OpEqual: {"Equal", 2},
	OpAnd: {"And", 2}, OpOr: {"Or", 2}, OpXor: {"Xor", 2}, OpAndNot: {"AndNot", 2}, OpSelect: {"Select", 3},
	OpIntAdd: {"IntAdd", 2}, OpIntSub: {"IntSub", 2}, OpIntMul: {"IntMul", 2},
	OpShiftLeft: {"ShiftLeft", 2}, OpShiftRight: {"ShiftRight", 2},
	OpIntLess: {"IntLess", 2}, OpIntEqual: {"IntEqual", 2},
	OpToFloat: {"ToFloat", 1}, OpToInt: {"ToInt", 1}, OpMulAdd: {"MulAdd", 3},
}

func (op Op) String() string { return opTable[op].name }

// Arity is the number of Args that the opcode uses.
func (op Op) Arity() int { return opTable[op].arity }

// Bit patterns.
const (
	True       uint32 = 0xffffffff
	signBit    uint32 = 0x80000000
	quietBit   uint32 = 0x00400000
	defaultNaN uint32 = 0xffc00000
	oneBits    uint32 = 0x3f800000
)

// Eval defines a pure opcode, to the bit.
func (op Op) Eval(a, b, c uint32) uint32 {
	x, y := floatOf(a), floatOf(b)
	switch op {
	case OpAdd:
		return Rounded(x+y, a, b)
	case OpSub:
		return Rounded(x-y, a, b)
	case OpMul:
		return Rounded(x*y, a, b)
	case OpDiv:
		return Rounded(x/y, a, b)
	case OpMin:
		return pick(x < y, a, b)
	case OpMax:
		return pick(x > y, a, b)
	case OpSqrt:
		return Rounded(float32(math.Sqrt(float64(x))), a, a)
	case OpFloor:
		return Rounded(float32(math.Floor(float64(x))), a, a)
	case OpLess:
		return pick(x < y, True, 0)
	case OpLessEq:
		return pick(x <= y, True, 0)
	case OpEqual:
		return pick(x == y, True, 0)
	case OpAnd:
		return a & b
	case OpOr:
		return a | b
	case OpXor:
		return a ^ b
	case OpAndNot:
		return a &^ b
	case OpSelect:
		return pick(a&signBit != 0, b, c)
	case OpIntAdd:
		return a + b
	case OpIntSub:
		return a - b
	case OpIntMul:
		return a * b
	case OpShiftLeft:
		return a << b
	case OpShiftRight:
		return a >> b
	case OpIntLess:
		return pick(int32(a) < int32(b), True, 0)
	case OpIntEqual:
		return pick(a == b, True, 0)
	case OpToFloat:
		return bitsOf(float32(int32(a)))
	case OpToInt:
		if x >= -(1<<31) && x < 1<<31 {
			return uint32(int32(x))
		}
		return signBit
	case OpMulAdd:
		product := Rounded(x*y, a, b)
		return Rounded(floatOf(product)+floatOf(c), product, c)
	default:
		panic("kernel: " + op.String() + " is not a pure opcode")
	}
}

// Rounded returns the bits of an operation's result. Processors differ in which NaN they produce, so
// this fixes it: the first operand that is one, or else the default.
func Rounded(result float32, a, b uint32) uint32 {
	bits := bitsOf(result)
	switch {
	case !isNaN(bits):
		return bits
	case isNaN(a):
		return a | quietBit
	case isNaN(b):
		return b | quietBit
	}
	return defaultNaN
}

func isNaN(bits uint32) bool { return bits&^signBit > 0x7f800000 }

func pick(condition bool, yes, no uint32) uint32 {
	if condition {
		return yes
	}
	return no
}

func bitsOf(f float32) uint32     { return math.Float32bits(f) }
func floatOf(bits uint32) float32 { return math.Float32frombits(bits) }
