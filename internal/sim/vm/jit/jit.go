// Package jit fuses a run of kernel instructions into one loop of vector code, so that values stay in the processor's
// registers instead of passing through a column each.
//
// The code holds no number and no address of an effect's, so kernels of the same shape share it. It computes the
// bits that kernel.Op.Eval defines, with AVX2, AVX-512, NEON or WebAssembly's SIMD.
//
// A target supplies Sets, translate, the type installed and Loop.Run. In native.go the last three serve every processor that
// runs code from memory, so another of those needs only a Set, its generator in translate and its own enter.
package jit

import (
	"math"
	"runtime"
	"sync"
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

func operands(in *Instr) []Place {
	if in.Op == kernel.OpGather {
		return in.Args[:1]
	}
	return in.Args[:in.Op.Arity()]
}

// Set is a set of instructions that a processor has.
type Set int

// The values of Set.
const (
	None Set = iota
	AVX2
	AVX512
	NEON    // ARM64's
	SIMD128 // WebAssembly's
)

// Best is the widest set that this processor has.
func Best() Set {
	sets := Sets()
	return sets[len(sets)-1]
}

// Longest is the most instructions that one loop may have.
func (s Set) Longest() int {
	if s == SIMD128 {
		// A browser compiles only so much at once on its main thread, and is slow to optimise a long function.
		return 2048
	}
	if s == NEON {
		return 4096 // a conditional branch reaches only a megabyte
	}
	return math.MaxInt
}

// Loop is finished code.
type Loop struct {
	code   installed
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
	text, spills := translate(set, code, storage)
	key := string(text)
	loopsMutex.Lock()
	defer loopsMutex.Unlock()
	if loop := loops[key].Value(); loop != nil {
		return loop
	}
	made, err := install(text)
	if err != nil {
		return nil
	}
	loop := &Loop{made, spills}
	loops[key] = weak.Make(loop)
	runtime.AddCleanup(loop, func(code installed) {
		code.release()
		loopsMutex.Lock()
		defer loopsMutex.Unlock()
		if loops[key].Value() == nil {
			delete(loops, key)
		}
	}, made)
	return loop
}
