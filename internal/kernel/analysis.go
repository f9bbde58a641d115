package kernel

import "fmt"

// Uniform reports, for each instruction, whether it is the same for all particles, given the inputs that are.
func (k *Kernel) Uniform(input func(port string) bool) []bool {
	uniform := make([]bool, len(k.Code))
	for r, in := range k.Code {
		uniform[r] = in.Op != OpCall && (in.Op != OpInput || input(k.Inputs[in.Imm]))
		for _, operand := range k.Operands(Ref(r)) {
			uniform[r] = uniform[r] && uniform[operand]
		}
	}
	return uniform
}

// Part returns a kernel whose outputs are the given instructions' values, in that order.
func (k *Kernel) Part(values []Ref) *Kernel {
	outputs := make([]Output, len(values))
	for i, value := range values {
		outputs[i] = Output{fmt.Sprintf("#%09d", i), value}
	}
	return (&Builder{k: *k}).finish(outputs)
}

// Zeros reports, for each instruction, whether Specialise makes it the constant 0. A back end that keeps
// parameters as data needs this, as Specialise takes even infinity times a parameter of 0 as 0.
func (k *Kernel) Zeros(known func(port string) (uint32, bool)) []bool {
	b, moved := k.fold(known)
	zeros := make([]bool, len(moved))
	for r, to := range moved {
		bits, fixed := b.constantAt(to)
		zeros[r] = fixed && bits == 0
	}
	return zeros
}

// Foldable reports, for each instruction, whether Specialise could make it a constant for some values of
// the parameters, and of the inputs that could be known.
func (k *Kernel) Foldable(input func(port string) bool) []bool {
	foldable := make([]bool, len(k.Code))
	// A constant that absorbs the other operand was folded when the kernel was built.
	absorbs := func(r Ref) bool { return foldable[r] && k.Code[r].Op != OpConst }
	for r, in := range k.Code {
		a, b, c := in.Args[0], in.Args[1], in.Args[2]
		switch in.Op {
		case OpConst, OpParam:
			foldable[r] = true
		case OpInput:
			foldable[r] = input(k.Inputs[in.Imm])
		case OpGather, OpCall, OpResult:
		case OpMul, OpIntMul, OpAnd, OpAndNot, OpOr:
			foldable[r] = absorbs(a) || absorbs(b)
		case OpSelect:
			foldable[r] = (foldable[a] && (foldable[b] || foldable[c])) ||
				(foldable[b] && foldable[c] && (absorbs(b) || absorbs(c)))
		default:
			foldable[r] = true
			for _, operand := range k.Operands(Ref(r)) {
				foldable[r] = foldable[r] && foldable[operand]
			}
		}
	}
	return foldable
}
