package vm

import "unsafe"

// Stream copies the first n lanes of some columns to others from NewColumns, and may copy up to 15 more. It goes past the
// processor's caches, which is quicker for a copy that is too large for them.
func Stream(to, from []*Lanes, n int) {
	const alignment = 32
	if !useVector || n == 0 || len(from) == 0 || uintptr(unsafe.Pointer(to[0]))%alignment != 0 {
		copyColumns(to, from, n)
		return
	}
	streamVector(&to[:len(from)][0], &from[0], len(from), n)
}

//go:noescape
func streamVector(to, from **Lanes, columns, n int)
