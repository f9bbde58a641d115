//go:build !amd64

package jit

import "unsafe"

// Best is None, so no code is ever entered.
func Best() Set { return None }

func enter(_ *byte, _ **uint32, _ *uint32, _ *byte, _, _ int, _ unsafe.Pointer) {}
