package shaders

import (
	"strconv"

	"mote/internal/kernel"
)

// kind is the GLSL type that holds a kernel's untyped word. Keeping each value in the type that made it
// leaves the driver little to convert.
type kind uint8

const (
	word kind = iota
	number
	truth
)

// precise keeps the driver from fusing or reordering, and from assuming that nothing is NaN.
var declarations = [...]string{word: "uint ", number: "precise float ", truth: "precise bool "}

type expression struct {
	kind kind
	text string
}

func literal(bits uint32) expression {
	switch bits {
	case 0:
		return expression{truth, "false"}
	case kernel.True:
		return expression{truth, "true"}
	}
	return expression{word, "0x" + strconv.FormatUint(uint64(bits), 16) + "u"}
}

func (e expression) as(wanted kind) string {
	switch {
	case e.kind == wanted:
		return e.text
	case wanted == number:
		return "F(" + e.as(word) + ")"
	case wanted == truth:
		return "(int(" + e.as(word) + ") < 0)"
	case e.kind == number:
		return "U(" + e.text + ")"
	}
	return "(" + e.text + " ? 0xffffffffu : 0u)"
}

// operation prints a pure opcode, as kernel.Op.Eval defines it.
func operation(op kernel.Op, a, b, c expression) expression {
	infix := func(result, operands kind, operator string) expression {
		return expression{result, a.as(operands) + operator + b.as(operands)}
	}
	function := func(result, operands kind, name string) expression {
		if op.Arity() == 1 {
			return expression{result, name + "(" + a.as(operands) + ")"}
		}
		return expression{result, name + "(" + a.as(operands) + ", " + b.as(operands) + ")"}
	}
	logic := func(ofTruths, ofWords string) expression {
		if a.kind == truth && b.kind == truth {
			return infix(truth, truth, ofTruths)
		}
		return infix(word, word, ofWords)
	}
	switch op {
	case kernel.OpAdd:
		return infix(number, number, " + ")
	case kernel.OpSub:
		return infix(number, number, " - ")
	case kernel.OpMul:
		return infix(number, number, " * ")
	case kernel.OpDiv:
		return function(number, number, "quotient")
	case kernel.OpMin:
		return function(word, word, "lesser")
	case kernel.OpMax:
		return function(word, word, "greater")
	case kernel.OpSqrt:
		return function(number, number, "root")
	case kernel.OpFloor:
		return function(number, number, "floor")
	case kernel.OpLess:
		return infix(truth, number, " < ")
	case kernel.OpLessEq:
		return infix(truth, number, " <= ")
	case kernel.OpEqual:
		return infix(truth, number, " == ")
	case kernel.OpAnd:
		return logic(" && ", " & ")
	case kernel.OpOr:
		return logic(" || ", " | ")
	case kernel.OpXor:
		return logic(" != ", " ^ ")
	case kernel.OpAndNot:
		return logic(" && !", " & ~")
	case kernel.OpSelect:
		result := word
		if b.kind == truth && c.kind == truth {
			result = truth
		}
		return expression{result, a.as(truth) + " ? " + b.as(result) + " : " + c.as(result)}
	case kernel.OpIntAdd:
		return infix(word, word, " + ")
	case kernel.OpIntSub:
		return infix(word, word, " - ")
	case kernel.OpIntMul:
		return infix(word, word, " * ")
	case kernel.OpShiftLeft:
		return function(word, word, "shiftedLeft")
	case kernel.OpShiftRight:
		return function(word, word, "shiftedRight")
	case kernel.OpIntLess:
		return expression{truth, "int(" + a.as(word) + ") < int(" + b.as(word) + ")"}
	case kernel.OpIntEqual:
		return infix(truth, word, " == ")
	case kernel.OpToFloat:
		return expression{number, "float(int(" + a.as(word) + "))"}
	case kernel.OpToInt:
		return function(word, word, "truncated")
	case kernel.OpMulAdd:
		return expression{number, a.as(number) + " * " + b.as(number) + " + " + c.as(number)}
	default:
		// The driver refuses this by name, and so does the test of every opcode.
		return expression{word, "unknownOpcode" + op.String()}
	}
}
