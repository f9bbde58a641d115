package jit

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// Best is the widest set that this processor has.
func Best() Set {
	switch {
	case cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ:
		return AVX512
	case cpu.X86.HasAVX2:
		return AVX2
	}
	return None
}

// enter calls generated code, which uses no stack and leaves the runtime's registers alone.
//
//go:noescape
func enter(code *byte, places **uint32, scalars *uint32, scratch *byte, n, ahead int, columns unsafe.Pointer)
