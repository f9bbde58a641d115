//go:build unix && !darwin

package jit

// mayRunNewCode leaves the answer to mprotect, which fails where new code is forbidden.
func mayRunNewCode() bool { return true }
