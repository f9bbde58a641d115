package kernel

import (
	"maps"
	"math"
	"slices"
)

// Finish returns the kernel that writes the stored ports, or those that keep accepts.
// The builder stays usable.
func (b *Builder) Finish(keep func(port string) bool) *Kernel {
	var outputs []Output
	for _, port := range slices.Sorted(maps.Keys(b.stored)) {
		ref := b.stored[port]
		if input, read := b.inputs[port]; (read && input == ref) || (keep != nil && !keep(port)) {
			continue
		}
		outputs = append(outputs, Output{port, ref})
	}
	return b.finish(outputs)
}

// Extract returns a kernel whose unnamed outputs are the given values, for Eval.
func (b *Builder) Extract(values ...Float) *Kernel {
	outputs := make([]Output, len(values))
	for i, v := range values {
		outputs[i].Ref = v.ref
	}
	return b.finish(outputs)
}

func (b *Builder) finish(outputs []Output) *Kernel {
	roots := make([]Ref, len(outputs))
	for i, out := range outputs {
		roots[i] = out.Ref
	}
	k := &Kernel{Outputs: outputs}
	moved := make([]Ref, len(b.k.Code))
	for r, needed := range b.reachable(roots) {
		if needed {
			moved[r] = Ref(len(k.Code))
			k.Code = append(k.Code, b.relocate(b.k.Code[r], moved, k))
		}
	}
	for i := range outputs {
		outputs[i].Ref = moved[outputs[i].Ref]
	}
	return k
}

// relocate renumbers an instruction for k, and gives k whatever the instruction refers to.
func (b *Builder) relocate(in Instr, moved []Ref, k *Kernel) Instr {
	for i := range in.Op.Arity() {
		in.Args[i] = moved[in.Args[i]]
	}
	switch in.Op {
	case OpInput:
		k.Inputs = append(k.Inputs, b.k.Inputs[in.Imm])
		in.Imm = uint32(len(k.Inputs) - 1)
	case OpParam:
		k.Params = append(k.Params, b.k.Params[in.Imm])
		in.Imm = uint32(len(k.Params) - 1)
	case OpGather:
		in.Imm = k.tableIndex(b.k.Tables[in.Imm])
	case OpCall:
		call := b.k.Calls[in.Imm]
		k.Calls = append(k.Calls, Call{call.Intrinsic, renumbered(call.Args, moved)})
		in.Imm = uint32(len(k.Calls) - 1)
	default:
	}
	return in
}

func (b *Builder) reachable(roots []Ref) []bool {
	needed := make([]bool, len(b.k.Code))
	for _, root := range roots {
		needed[root] = true
	}
	for r := len(needed) - 1; r >= 0; r-- {
		if needed[r] {
			for _, operand := range b.k.Operands(Ref(r)) {
				needed[operand] = true
			}
		}
	}
	return needed
}

// Constants returns some values as they are under the present params, or reports that one depends on a port.
func (b *Builder) Constants(values ...Float) (numbers []float32, ok bool) {
	for _, v := range values {
		k := b.Extract(v).Specialise(nil, nil)
		if len(k.Inputs) > 0 {
			return nil, false
		}
		numbers = append(numbers, math.Float32frombits(k.Eval(nil)[0]))
	}
	return numbers, true
}
