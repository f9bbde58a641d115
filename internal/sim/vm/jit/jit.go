// Package jit fuses a run of kernel instructions into one loop of x86-64 vector code, so that values stay in the
// processor's registers instead of passing through a column each.
//
// The code holds no number and no address of an effect's, so kernels of the same shape share it. It computes the
// bits that kernel.Op.Eval defines, with AVX2 or AVX-512.
package jit

import (
	"runtime"
	"sync"
	"unsafe"
	"weak"

	"mote/internal/kernel"
)

// Place names a value: a column of lanes, or a scalar.
type Place = int32

// Instr is a pure opcode, or a gather whose second argument is the place of its table.
type Instr struct {
	Op    kernel.Op
	Dst   Place
	Args  [3]Place
	Last  uint32 // a gather's highest index
	Store bool   // the value is needed outside the loop
}

// Set is a set of instructions that a processor has.
type Set int

// The values of Set.
const (
	None Set = iota
	AVX2
	AVX512
)

// Loop is finished code.
type Loop struct {
	memory []byte
	spills int // bytes
}

var (
	loopsMutex sync.Mutex
	loops      = map[string]weak.Pointer[Loop]{}
)

// Storage says where a value is kept outside the loop.
type Storage struct {
	Scalar bool
	// Given marks one of the caller's columns, which is found by its Slot rather than by its place.
	Given bool
	Slot  int
	// Streamed marks a column that is not in the processor's cache, and whose successor is worth fetching meanwhile.
	Streamed bool
}

// Compile returns nil if the system allows no new code. A place that no instruction writes is an input.
func Compile(set Set, code []Instr, storage func(Place) Storage) *Loop {
	if set == None {
		return nil
	}
	text, spills := generate(set, code, storage)
	key := string(text)
	loopsMutex.Lock()
	defer loopsMutex.Unlock()
	if loop := loops[key].Value(); loop != nil {
		return loop
	}
	memory, err := executable(text)
	if err != nil {
		return nil
	}
	loop := &Loop{memory, spills}
	loops[key] = weak.Make(loop)
	runtime.AddCleanup(loop, func(memory []byte) {
		release(memory)
		loopsMutex.Lock()
		defer loopsMutex.Unlock()
		if loops[key].Value() == nil {
			delete(loops, key)
		}
	}, memory)
	return loop
}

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
	enter(&l.memory[0], unsafe.SliceData(places), unsafe.SliceData(scalars), &scratch.bytes[0], n, ahead, columns)
	runtime.KeepAlive(l)
}
