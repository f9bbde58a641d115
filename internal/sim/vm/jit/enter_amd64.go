package jit

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// Sets lists those that this processor has, from None to the widest.
func Sets() []Set {
	switch {
	case cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ:
		return []Set{None, AVX2, AVX512}
	case cpu.X86.HasAVX2:
		return []Set{None, AVX2}
	}
	return []Set{None}
}

// enter calls generated code, which uses no stack and leaves the runtime's registers alone.
//
//go:noescape
func enter(code *byte, places **uint32, scalars *uint32, scratch *byte, n, ahead int, columns unsafe.Pointer)
