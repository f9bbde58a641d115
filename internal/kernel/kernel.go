// Package kernel is the expression IR in which every node's maths is written, once.
//
// A kernel is straight-line code over 32-bit words in SSA form. It reads and writes named ports, one
// particle at a time, and has no branches or loops. Vectors, transcendental functions, hashes and noise
// all lower onto a handful of opcodes, so the CPU and the GPU run the same polynomials.
//
// A Builder folds constants and shares subexpressions as code is added; Finish drops what no output needs:
//
//	b := kernel.NewBuilder()
//	speed := b.LoadVec("velocity").Length()
//	b.Store("size", speed.Mul(b.Param("grow.gain", 0.1)))
//	k := b.Finish(nil)
package kernel

import "slices"

// Ref is an instruction's index in its kernel, and so the value that it computes.
type Ref int32

// Instr is one instruction. Its arguments come before it.
type Instr struct {
	Op   Op
	Args [3]Ref
	Imm  uint32 // a constant's bits, or an index into the kernel's list for that opcode
}

// Kernel is finished code. It is never changed, so goroutines may share it.
type Kernel struct {
	Code    []Instr
	Inputs  []string
	Outputs []Output // sorted by port
	Params  []Param
	Tables  []*Table
	Calls   []Call
}

// Output names a result. All inputs are read before any output is written.
type Output struct {
	Port string
	Ref  Ref
}

// Param is a number that an artist set. It is data rather than code, so changing it recompiles no shader.
type Param struct {
	Key  string
	Bits uint32
}

// Intrinsic is work that needs loops, such as a search through a mesh. Each back end implements it.
type Intrinsic interface {
	// Name tells other back ends which one it is.
	Name() string
	// Data is all that its results depend on, besides its arguments.
	Data() *Table
	// Results is the number of values that it returns.
	Results() int
	// Call handles many particles: args[i][lane] gives results[j][lane].
	Call(args, results [][]float32)
}

// Call is one use of an intrinsic.
type Call struct {
	Intrinsic Intrinsic
	Args      []Ref
}

// Operands returns the values that an instruction reads.
func (k *Kernel) Operands(r Ref) []Ref {
	in := &k.Code[r]
	if in.Op == OpCall {
		return k.Calls[in.Imm].Args
	}
	return in.Args[:in.Op.Arity()]
}

// Output returns the value written to a port.
func (k *Kernel) Output(port string) (Ref, bool) {
	for _, out := range k.Outputs {
		if out.Port == port {
			return out.Ref, true
		}
	}
	return 0, false
}

// With returns the kernel with other values for some parameters.
func (k *Kernel) With(params ...Param) *Kernel {
	changed := *k
	changed.Params = slices.Clone(k.Params)
	for _, param := range params {
		for i := range changed.Params {
			if changed.Params[i].Key == param.Key {
				changed.Params[i] = param
			}
		}
	}
	return &changed
}

// Specialise returns the kernel with its parameters, and the inputs for which known answers, turned
// into constants, and with only the outputs that keep accepts. Either function may be nil.
func (k *Kernel) Specialise(known func(port string) (uint32, bool), keep func(port string) bool) *Kernel {
	b, _ := k.fold(known)
	return b.Finish(keep)
}

// fold also returns what became of each instruction.
func (k *Kernel) fold(known func(port string) (uint32, bool)) (*Builder, []Ref) {
	b := NewBuilder()
	return b, b.replay(k, true, func(port string) Ref {
		if known != nil {
			if bits, ok := known(port); ok {
				return b.constant(bits)
			}
		}
		return b.load(port)
	})
}

// Eval runs the kernel for one particle and returns its outputs in order. It is the definition that
// the back ends are tested against, and serves code that runs once a step.
func (k *Kernel) Eval(input func(port string) uint32) []uint32 {
	e := NewEvaluator(k)
	for i, port := range k.Inputs {
		e.Inputs[i] = input(port)
	}
	return e.Run()
}
