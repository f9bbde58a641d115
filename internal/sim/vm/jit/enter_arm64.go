package jit

import "unsafe"

// Sets lists those that this processor has, from None to the widest. Go runs on no ARM64 without NEON.
func Sets() []Set { return []Set{None, NEON} }

// enter calls generated code, which uses no stack and leaves the runtime's registers alone.
//
//go:noescape
func enter(code *byte, places **uint32, scalars *uint32, scratch *byte, n, ahead int, columns unsafe.Pointer)
