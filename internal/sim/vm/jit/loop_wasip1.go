package jit

import (
	"errors"
	"runtime"
	"unsafe"

	w "mote/internal/wasmgen"
)

var hasSIMD = w.Build(func(*w.Function, [4]w.Value, [3]w.Value) w.Value { return w.VAny.Of(w.Bits(0)) }) != 0

// Sets lists those that the host has, from None to the widest.
func Sets() []Set {
	if hasSIMD {
		return []Set{None, SIMD128}
	}
	return []Set{None}
}

func translate(_ Set, code []Instr, storage func(Place) Storage) (text []byte, spills int) {
	// There is one thread, so the cleanups that free unused loops run only when they are given a turn.
	runtime.Gosched()
	return printModule(code, storage), 0
}

// installed is code that the host keeps.
type installed struct{ w.Routine }

func install(text []byte) (installed, error) {
	routine := w.Compile(text)
	if routine == 0 {
		return installed{}, errors.ErrUnsupported
	}
	return installed{routine}, nil
}

func (code installed) release() { code.Release() }

// Scratch is empty, since the host's compiler finds room for every value.
type Scratch struct{}

// Run is as in native.go, and prefetches nothing.
func (l *Loop) Run(places []*uint32, scalars []uint32, _ *Scratch, n, _ int, columns unsafe.Pointer) {
	l.code.Call(unsafe.Pointer(unsafe.SliceData(places)), unsafe.Pointer(unsafe.SliceData(scalars)), columns, nil, n, 0, 0)
	runtime.KeepAlive(l)
}
