package vm

import (
	"slices"
	"unsafe"
)

// Stream copies the first n lanes of some columns to others from NewColumns, and may copy up to 15 more. It goes past the
// processor's caches, which is quicker for a copy that is too large for them.
func Stream(to, from []*Lanes, n int) {
	const alignment = 32
	misaligned := func(column *Lanes) bool { return uintptr(unsafe.Pointer(column))%alignment != 0 }
	if !useVector || n == 0 || len(from) == 0 || slices.ContainsFunc(to, misaligned) {
		copyColumns(to, from, n)
		return
	}
	streamVector(&to[:len(from)][0], &from[0], len(from), n)
}

//go:noescape
func streamVector(to, from **Lanes, columns, n int)
