// Package wasmgen writes small functions of WebAssembly with SIMD instructions, which Go's compiler does not use, and runs
// them on the Go program's own memory. It is to a browser what assembly is to x86-64.
//
// A module cannot add code to itself, so the host compiles each one; web/src/kernels.ts is that side.
package wasmgen

import (
	"encoding/binary"
	"strings"
)

// Type is that of a value.
type Type byte

// The values of Type.
const (
	Word   Type = 0x7f // 32 bits, which is also an address
	Long   Type = 0x7e // two words
	Vector Type = 0x7b // four words
)

// Lanes is the number of words in a Vector, and VectorBytes is its size.
const (
	Lanes       = 4
	VectorBytes = 16
)

// Function is one under construction. Its methods add statements, in order.
type Function struct {
	params int
	locals []Type // from the parameters on
	result Type
	body   strings.Builder
}

// NewFunction starts a function, and returns its parameters too.
func NewFunction(result Type, params ...Type) (*Function, []Value) {
	f, values := &Function{params: len(params), result: result}, make([]Value, len(params))
	for i, t := range params {
		values[i] = f.Local(t)
	}
	return f, values
}

// NewEntry starts a function that Routine.Call can call. It takes four addresses and three numbers, and returns a word.
func NewEntry() (f *Function, addresses [4]Value, numbers [3]Value) {
	f, params := NewFunction(Word, Word, Word, Word, Word, Word, Word, Word)
	return f, [4]Value(params), [3]Value(params[4:])
}

// Local makes a variable, which is zero when the function starts.
func (f *Function) Local(t Type) Value {
	f.locals = append(f.locals, t)
	return localGet + number(len(f.locals)-1)
}

// Let works out a value now, and returns a variable that holds it.
func (f *Function) Let(t Type, v Value) Value {
	local := f.Local(t)
	f.Set(local, v)
	return local
}

// Set changes a variable or a parameter.
func (f *Function) Set(local, v Value) { f.add(v, localSet, local[len(localGet):]) }

// Update sets a variable to an operation on itself and a value.
func (f *Function) Update(local Value, op Op, v Value) { f.Set(local, op.Of(local, v)) }

// Store writes a value at a fixed offset from an address.
func (f *Function) Store(op Op, address Value, offset uintptr, v Value) {
	f.add(op.At(address+v, offset))
}

// StoreLane writes one word of a vector.
func (f *Function) StoreLane(address, vector Value, lane int) {
	f.add(storeLane.At(address+vector, 0) + number(lane))
}

// If runs statements when a word is not 0.
func (f *Function) If(condition Value, then func()) {
	f.add(condition + beginIf)
	then()
	f.add(end)
}

// IfElse is If with an alternative.
func (f *Function) IfElse(condition Value, then, otherwise func()) {
	f.If(condition, func() {
		then()
		f.add(beginElse)
		otherwise()
	})
}

// Repeat runs statements once, and again for as long as the word that they return is not 0.
func (f *Function) Repeat(body func() Value) {
	f.add(beginLoop)
	f.add(body() + branchIf + number(0) + end)
}

// While runs statements for as long as a word is not 0.
func (f *Function) While(condition Value, body func()) {
	f.If(condition, func() {
		f.Repeat(func() Value {
			body()
			return condition
		})
	})
}

// For counts from 0 in steps, while the count is below a limit. It runs the body at least once.
func (f *Function) For(limit Value, step int, body func(count Value)) {
	count := f.Let(Word, Int(0))
	limit = f.Let(Word, limit)
	f.Repeat(func() Value {
		body(count)
		f.Update(count, Add, Int(step))
		return Below.Of(count, limit)
	})
}

// Return ends the function.
func (f *Function) Return(v Value) *Function {
	f.add(v)
	return f
}

func (f *Function) add(code ...Value) {
	for _, part := range code {
		f.body.WriteString(string(part))
	}
}

// Module encodes functions. The first is its entry, and Call names each by its place in the list.
func Module(functions ...*Function) []byte {
	const (
		header                                 = "\x00asm\x01\x00\x00\x00"
		types, imports, declared, exports, all = "\x01", "\x02", "\x03", "\x07", "\x0a"
		functionType                           = "\x60"
		anyMemory, firstFunction               = "\x02\x00\x00", "\x00\x00"
	)
	var signatures, indices, bodies Value
	for i, f := range functions {
		signatures += functionType + sized(Value(f.locals[:f.params])) + sized(Value([]Type{f.result}))
		indices += number(i)
		bodies += sized(declare(f.locals[f.params:]) + Value(f.body.String()) + end)
	}
	count := number(len(functions))
	return []byte(header +
		types + sized(count+signatures) +
		imports + sized(number(1)+sized("mote")+sized("memory")+anyMemory) +
		declared + sized(count+indices) +
		exports + sized(number(1)+sized("run")+firstFunction) +
		all + sized(count+bodies))
}

// declare lists variables, each as a run of one.
func declare(locals []Type) Value {
	runs := make([]byte, 0, 2*len(locals))
	for _, t := range locals {
		runs = append(runs, 1, byte(t))
	}
	return number(len(locals)) + Value(runs)
}

func sized(bytes Value) Value { return number(len(bytes)) + bytes }

func number(n int) Value {
	var room [binary.MaxVarintLen64]byte
	return Value(binary.AppendUvarint(room[:0], uint64(n)))
}
