//go:build !amd64

package vm

// Stream copies the first n lanes of some columns to others.
func Stream(to, from []*Lanes, n int) { copyColumns(to, from, n) }
