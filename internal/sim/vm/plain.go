package vm

import (
	"math"
	"unsafe"

	"mote/internal/kernel"
)

// routine runs one opcode over n > 0 lanes. An operand that is the same for all lanes points at one word.
type routine func(dst, a, b, c *uint32, n int)

// routineFor picks the code for an opcode. Bit i of uniform is set if operand i is one word.
func routineFor(op kernel.Op, uniform int) routine {
	if useVector {
		return vectorRoutines[op][uniform]
	}
	return plainRoutine(op, uniform)
}

// operand reads lanes, or the same word for every lane.
type operand struct {
	words []uint32
	mask  int
}

func operandAt(first *uint32, uniform bool, n int) operand {
	if uniform {
		return operand{unsafe.Slice(first, 1), 0}
	}
	return operand{unsafe.Slice(first, n), -1}
}

func (o operand) at(lane int) uint32 { return o.words[lane&o.mask] }

// plainRoutine is the reference, and serves processors without AVX2. The commonest opcodes have
// loops of their own, which spares them a dispatch for each lane.
func plainRoutine(op kernel.Op, uniform int) routine {
	uniform |= 7 &^ (1<<op.Arity() - 1)
	float := math.Float32frombits
	return func(dst, pa, pb, pc *uint32, n int) {
		out := unsafe.Slice(dst, n)
		a, b, c := operandAt(pa, uniform&1 != 0, n), operandAt(pb, uniform&2 != 0, n), operandAt(pc, uniform&4 != 0, n)
		switch op {
		case kernel.OpAdd:
			for i := range out {
				out[i] = kernel.Rounded(float(a.at(i))+float(b.at(i)), a.at(i), b.at(i))
			}
		case kernel.OpMul:
			for i := range out {
				out[i] = kernel.Rounded(float(a.at(i))*float(b.at(i)), a.at(i), b.at(i))
			}
		default:
			for i := range out {
				out[i] = op.Eval(a.at(i), b.at(i), c.at(i))
			}
		}
	}
}

func gatherRoutine(table *kernel.Table) routine {
	return func(dst, indices, _, _ *uint32, n int) {
		out, in := lanesAt(dst), lanesAt(indices)
		if useVector {
			gatherVector(dst, indices, &table.Words[0], uint32(len(table.Words)-1), n)
			return
		}
		for i, index := range in[:n] {
			out[i] = table.At(index)
		}
	}
}

func copyRoutine(dst, src, _, _ *uint32, n int)  { copy(lanesAt(dst)[:n], lanesAt(src)[:n]) }
func fillRoutine(dst, word, _, _ *uint32, n int) { lanesAt(dst).Fill(n, *word) }

func lanesAt(first *uint32) *Lanes { return (*Lanes)(unsafe.Pointer(first)) }
