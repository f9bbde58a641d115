package plain

import (
	"math"
	"unsafe"

	"mote/internal/kernel"
)

// operand reads lanes, or the same word for every lane.
type operand struct {
	first  unsafe.Pointer
	stride int
}

func operandAt(first *uint32, uniform bool) operand {
	if uniform {
		return operand{unsafe.Pointer(first), 0}
	}
	return operand{unsafe.Pointer(first), 4}
}

func (o operand) at(lane int) uint32     { return *(*uint32)(unsafe.Add(o.first, lane*o.stride)) }
func (o operand) float(lane int) float32 { return math.Float32frombits(o.at(lane)) }

// Loop is as in loop.go. A browser needs it only if it has no SIMD, so it is small rather than fast: just the common opcodes
// have loops of their own, which spares them a dispatch for each lane.
func Loop(op kernel.Op, uniform int) func(dst, a, b, c *uint32, n int) {
	uniform |= 7 &^ (1<<op.Arity() - 1)
	return func(dst, pa, pb, pc *uint32, n int) {
		out := unsafe.Slice(dst, n)
		a, b, c := operandAt(pa, uniform&1 != 0), operandAt(pb, uniform&2 != 0), operandAt(pc, uniform&4 != 0)
		for i := max(arithmetic(op, out, a, b, c), logic(op, out, a, b, c)); i < n; i++ {
			out[i] = op.Eval(a.at(i), b.at(i), c.at(i))
		}
	}
}

// arithmetic returns how many lanes it has done. It stops at a NaN, whose bits Op.Eval has to choose.
func arithmetic(op kernel.Op, out []uint32, a, b, c operand) (i int) {
	keep := func(x float32) bool {
		bits := math.Float32bits(x)
		if bits<<1 > 0xff000000 {
			return false
		}
		out[i] = bits
		return true
	}
	switch op {
	case kernel.OpAdd:
		for i < len(out) && keep(a.float(i)+b.float(i)) {
			i++
		}
	case kernel.OpSub:
		for i < len(out) && keep(a.float(i)-b.float(i)) {
			i++
		}
	case kernel.OpMul:
		for i < len(out) && keep(a.float(i)*b.float(i)) {
			i++
		}
	case kernel.OpDiv:
		for i < len(out) && keep(a.float(i)/b.float(i)) {
			i++
		}
	case kernel.OpMulAdd:
		for i < len(out) && keep(float32(a.float(i)*b.float(i))+c.float(i)) {
			i++
		}
	default:
	}
	return i
}

// logic returns how many lanes it has done: all or none.
func logic(op kernel.Op, out []uint32, a, b, c operand) int {
	switch op {
	case kernel.OpSelect:
		for i := range out {
			mask := uint32(int32(a.at(i)) >> 31)
			out[i] = b.at(i)&mask | c.at(i)&^mask
		}
	case kernel.OpAnd:
		for i := range out {
			out[i] = a.at(i) & b.at(i)
		}
	case kernel.OpXor:
		for i := range out {
			out[i] = a.at(i) ^ b.at(i)
		}
	case kernel.OpIntMul:
		for i := range out {
			out[i] = a.at(i) * b.at(i)
		}
	case kernel.OpShiftRight:
		for i := range out {
			out[i] = a.at(i) >> b.at(i)
		}
	default:
		return 0
	}
	return len(out)
}
