package vm

import (
	"unsafe"

	"mote/internal/kernel"
	"mote/internal/sim/vm/plain"
)

// routine runs one opcode over n > 0 lanes. An operand that is the same for all lanes points at one word.
type routine func(dst, a, b, c *uint32, n int)

// routineFor picks the code for an opcode. Bit i of uniform is set if operand i is one word.
func routineFor(op kernel.Op, uniform int) routine {
	if useVector && vectorRoutines[op][uniform] != nil {
		return vectorRoutines[op][uniform]
	}
	return plain.Loop(op, uniform)
}

func gatherRoutine(table *kernel.Table) routine {
	words := unsafe.Slice((*uint32)(unsafe.Pointer(&table.Words[0])), len(table.Words))
	return func(dst, indices, _, _ *uint32, n int) { lanesAt(dst).Gather(n, words, lanesAt(indices)) }
}

func copyRoutine(dst, src, _, _ *uint32, n int)  { copy(lanesAt(dst)[:n], lanesAt(src)[:n]) }
func fillRoutine(dst, word, _, _ *uint32, n int) { lanesAt(dst).Fill(n, *word) }

func lanesAt(first *uint32) *Lanes { return (*Lanes)(unsafe.Pointer(first)) }
