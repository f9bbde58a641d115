package kernel

import (
	"maps"
	"slices"
)

// Cut returns a kernel for the part of some outputs' work that depends on the inner ports. Each other value that this part
// reads becomes an input, which outer names. outer is also told whether the value is a number, and not an integer or a mask.
func (b *Builder) Cut(outputs map[string]Float, inner func(port string) bool, outer func(v Float, isNumber bool) string) *Kernel {
	whole := b.k
	whole.Code, whole.Inputs = slices.Clone(whole.Code), slices.Clone(whole.Inputs)
	var results []Output
	var roots []Ref
	for _, port := range slices.Sorted(maps.Keys(outputs)) {
		results, roots = append(results, Output{port, outputs[port].ref}), append(roots, outputs[port].ref)
	}
	inside, read := make([]bool, len(whole.Code)), make([]bool, len(whole.Code))
	isNumber := make([]bool, len(whole.Code))
	for _, root := range roots {
		read[root], isNumber[root] = true, true
	}
	for r, needed := range b.reachable(roots) {
		in, operands := whole.Code[r], whole.Operands(Ref(r))
		inside[r] = in.Op == OpInput && inner(whole.Inputs[in.Imm]) || slices.ContainsFunc(operands,
			func(a Ref) bool { return inside[a] })
		isNumber[r] = isNumber[r] || in.Op.givesNumber()
		for _, operand := range operands {
			read[operand] = read[operand] || needed && inside[r]
			isNumber[operand] = isNumber[operand] || needed && in.Op.takesNumbers()
		}
	}
	// A choice passes numbers on, so what reads it tells what it holds.
	for r, in := range slices.Backward(whole.Code) {
		if in.Op == OpSelect && isNumber[r] {
			isNumber[in.Args[1]], isNumber[in.Args[2]] = true, true
		}
	}
	for r, in := range whole.Code {
		if read[r] && !inside[r] && in.Op != OpConst {
			whole.Inputs = append(whole.Inputs, outer(b.float(Ref(r)), isNumber[r]))
			whole.Code[r] = Instr{Op: OpInput, Imm: uint32(len(whole.Inputs) - 1)}
		}
	}
	return (&Builder{k: whole}).finish(results)
}

var arithmetic = []Op{OpAdd, OpSub, OpMul, OpDiv, OpMin, OpMax, OpSqrt, OpFloor, OpMulAdd}

func (op Op) givesNumber() bool {
	return op == OpToFloat || op == OpResult || slices.Contains(arithmetic, op)
}

func (op Op) takesNumbers() bool {
	return op == OpLess || op == OpLessEq || op == OpEqual || op == OpToInt || op == OpCall || slices.Contains(arithmetic, op)
}
