//go:build unix

package jit

// flush makes every core fetch what has just been written to code, which must not be empty.
//
//go:noescape
func flush(code []byte)
