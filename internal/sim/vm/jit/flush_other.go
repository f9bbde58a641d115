//go:build unix && !arm64

package jit

// flush has nothing to do on x86, whose instruction cache follows what is written.
func flush([]byte) {}
