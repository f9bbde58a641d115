package tape

import "math"

// Op is an operation. Files hold these numbers, so changing them needs a new version of the format.
type Op uint8

// The operations of three operands.
const (
	Select Op = iota // B if A is not 0, or else C
	Lookup           // the Ath of the registers from B to C, or 0 if there is none
)

// The operations of two operands. Those with no comment are the functions of package math.
const (
	Add      Op = iota + Lookup + 1 // A + B
	Sub                             // A - B
	Mul                             // A * B
	Div                             // A / B
	FloorMod                        // the remainder with the sign of B
	Less                            // NaN is greater than all else
	Equal                           // NaN equals itself
	BitAnd                          // of whole numbers
	BitOr                           // of whole numbers
	BitXor                          // of whole numbers
	Atan2
	Copysign
	Hypot
	Mod
	Pow
	Remainder
)

// The operations of one operand. All but Neg are the functions of package math.
const (
	Neg Op = iota + Remainder + 1
	Abs
	Floor
	Ceil
	Trunc
	Round
	Sqrt
	Exp
	Log
	Gamma
	Sin
	Cos
	Tan
	Asin
	Acos
	Atan
	Sinh
	Cosh
	Tanh
	Asinh
	Acosh
	Atanh

	opCount
)

var ofOne = [opCount]func(float64) float64{
	Neg: func(x float64) float64 { return -x },
	Abs: math.Abs, Floor: math.Floor, Ceil: math.Ceil, Trunc: math.Trunc, Round: math.Round,
	Sqrt: math.Sqrt, Exp: library.exp, Log: math.Log, Gamma: math.Gamma,
	Sin: math.Sin, Cos: math.Cos, Tan: math.Tan, Asin: math.Asin, Acos: math.Acos, Atan: math.Atan,
	Sinh: library.sinh, Cosh: library.cosh, Tanh: library.tanh, Asinh: math.Asinh, Acosh: math.Acosh, Atanh: math.Atanh,
}

var ofTwo = [opCount]func(a, b float64) float64{
	FloorMod: floorMod,
	BitAnd:   func(a, b float64) float64 { return float64(whole(a) & whole(b)) },
	BitOr:    func(a, b float64) float64 { return float64(whole(a) | whole(b)) },
	BitXor:   func(a, b float64) float64 { return float64(whole(a) ^ whole(b)) },
	Atan2:    math.Atan2, Copysign: math.Copysign, Hypot: math.Hypot, Mod: math.Mod, Pow: library.pow, Remainder: math.Remainder,
}

// Arity is the number of its operands.
func (op Op) Arity() int {
	switch {
	case op <= Lookup:
		return 3
	case op < Neg:
		return 2
	}
	return 1
}

// eval does any operation but Lookup.
func (op Op) eval(a, b, c float64) float64 {
	switch op {
	case Select:
		if a != 0 {
			return b
		}
		return c
	case Add:
		return a + b
	case Sub:
		return a - b
	case Mul:
		return a * b
	case Div:
		return a / b
	case Less:
		return truth(a < b || math.IsNaN(b) && !math.IsNaN(a))
	case Equal:
		return truth(a == b || math.IsNaN(a) && math.IsNaN(b))
	default:
		if op < Neg {
			return ofTwo[op](a, b)
		}
		return ofOne[op](a)
	}
}

// whole gives what x86-64 does for a number that does not fit, which Go leaves to the processor.
func whole(x float64) int64 {
	if x >= -(1<<63) && x < 1<<63 {
		return int64(x)
	}
	return math.MinInt64
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func floorMod(a, b float64) float64 {
	rest := math.Mod(a, b)
	if (a < 0) != (b < 0) && rest != 0 {
		rest += b
	}
	return rest
}
