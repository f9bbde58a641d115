//go:build !amd64 && !arm64 && !wasip1

package jit

import "unsafe"

// Sets has only None, so no code is ever entered.
func Sets() []Set { return []Set{None} }

func enter(_ *byte, _ **uint32, _ *uint32, _ *byte, _, _ int, _ unsafe.Pointer) {}
