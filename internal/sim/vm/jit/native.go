//go:build !wasip1

package jit

import (
	"runtime"
	"unsafe"
)

// translate returns a loop's code, and the bytes of Scratch that it needs. A benchmark replaces it, to count.
var translate = func(set Set, code []Instr, storage func(Place) Storage) (text []byte, spills int) {
	if set == NEON {
		return generateNEON(code, storage)
	}
	g := generateX86(set, code, storage)
	return g.text, g.slotOffset(g.slots + 1)
}

// installed is code in executable memory.
type installed []byte

func install(text []byte) (installed, error) { return executable(text) }

func (code installed) release() { release(code) }

const cacheLine = 64

// Scratch is one goroutine's room for values that do not fit the registers.
type Scratch struct{ bytes []byte }

// Run handles n > 0 lanes, and may touch those up to the next multiple of 32. places points at each column's
// first lane, and scalars is indexed by place. The successor of a streamed column lies ahead bytes from it.
// columns is the first of the pointers to those that are given.
func (l *Loop) Run(places []*uint32, scalars []uint32, scratch *Scratch, n, ahead int, columns unsafe.Pointer) {
	if len(scratch.bytes) <= l.spills {
		bytes := make([]byte, 2*l.spills+2*cacheLine)
		scratch.bytes = bytes[-uintptr(unsafe.Pointer(&bytes[0]))%cacheLine:]
	}
	enter(&l.code[0], unsafe.SliceData(places), unsafe.SliceData(scalars), &scratch.bytes[0], n, ahead, columns)
	runtime.KeepAlive(l)
}
