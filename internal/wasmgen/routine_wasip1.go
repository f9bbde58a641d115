package wasmgen

import "unsafe"

// Routine is a module that the host has compiled. It is 0 if the host could not, and must then not be called.
type Routine uint32

// Compile hands the result of Module to the host.
func Compile(module []byte) Routine {
	return Routine(compile(unsafe.Pointer(&module[0]), uint32(len(module))))
}

// Build compiles one entry. write adds its statements, and returns its result.
func Build(write func(f *Function, addresses [4]Value, numbers [3]Value) Value) Routine {
	f, addresses, numbers := NewEntry()
	return Compile(Module(f.Return(write(f, addresses, numbers))))
}

// Call runs the entry. The call passes through no JavaScript, and takes a few nanoseconds.
func (r Routine) Call(a, b, c, d unsafe.Pointer, i, j, k int) uint32 {
	return run(a, b, c, d, int32(i), int32(j), int32(k), uint32(r))
}

// Release lets the host free the code.
func (r Routine) Release() { release(uint32(r)) }

//go:wasmimport kernels compile
//go:noescape
func compile(module unsafe.Pointer, size uint32) uint32

//go:wasmimport kernels run
//go:noescape
func run(a, b, c, d unsafe.Pointer, i, j, k int32, routine uint32) uint32

//go:wasmimport kernels release
func release(routine uint32)
