// Package tape is the form in which a game runs a script: a list of float64 instructions, with no branches or loops.
//
// Each instruction gives the same bits as the script interpreter's operation of that name. Truth is 1 or 0.
package tape

import (
	"errors"
	"fmt"
	"slices"
)

// Longest is the most registers that a tape may have.
const Longest = 1 << 16

// Ref is a register. The inputs come first, then the constants, and then the result of each instruction.
type Ref int32

// Instruction makes one number from earlier registers. An operand that its Op does not read is 0.
type Instruction struct {
	Op      Op
	A, B, C Ref
}

// Tape is a program.
type Tape struct {
	Inputs    int
	Constants []float64
	Code      []Instruction
	Faults    []Fault // in the order in which the script would meet them
}

// Fault is an error that the script may raise. After one, no result of the run means anything.
type Fault struct {
	When  Ref
	Line  int
	Cause string
}

// Len is the number of registers.
func (t *Tape) Len() int { return t.Inputs + len(t.Constants) + len(t.Code) }

// Has reports whether a register exists.
func (t *Tape) Has(r Ref) bool { return r >= 0 && int(r) < t.Len() }

// Constant returns a register's value if it is one of the constants.
func (t *Tape) Constant(r Ref) (float64, bool) {
	if i := int(r) - t.Inputs; i >= 0 && i < len(t.Constants) {
		return t.Constants[i], true
	}
	return 0, false
}

// Check returns an error unless the tape is safe to run.
func (t *Tape) Check() error {
	if t.Inputs < 0 || t.Inputs > Longest || t.Len() > Longest || len(t.Faults) > Longest {
		return fmt.Errorf("it may have at most %d registers", Longest)
	}
	for i, in := range t.Code {
		own := Ref(t.Inputs + len(t.Constants) + i)
		switch {
		case in.Op >= opCount:
			return fmt.Errorf("instruction %d has the unknown operation %d", i, in.Op)
		case min(in.A, in.B, in.C) < 0 || max(in.A, in.B, in.C) >= own:
			return fmt.Errorf("instruction %d reads a register that is not written before it", i)
		case in.Op == Lookup && in.B > in.C:
			return fmt.Errorf("instruction %d reads an empty table", i)
		}
	}
	if slices.ContainsFunc(t.Faults, func(f Fault) bool { return !t.Has(f.When) }) {
		return errors.New("a fault reads a register that does not exist")
	}
	return nil
}

// NewRegisters returns the memory for Run, with the constants in place.
func (t *Tape) NewRegisters() []float64 {
	registers := make([]float64, t.Len())
	copy(registers[t.Inputs:], t.Constants)
	return registers
}

// Run works out the registers from the inputs, which the caller has written. It returns the first fault's place in
// Faults, or -1.
func (t *Tape) Run(registers []float64) int {
	results := registers[t.Inputs+len(t.Constants):]
	for i, in := range t.Code {
		if in.Op == Lookup {
			results[i] = lookUp(registers[in.B:in.C+1], registers[in.A])
		} else {
			results[i] = in.Op.eval(registers[in.A], registers[in.B], registers[in.C])
		}
	}
	for i := range t.Faults {
		if registers[t.Faults[i].When] != 0 {
			return i
		}
	}
	return -1
}

func lookUp(table []float64, index float64) float64 {
	if index >= 0 && index < float64(len(table)) {
		return table[int(index)]
	}
	return 0
}

// Reads lists the inputs that some registers depend on.
func (t *Tape) Reads(refs []Ref) (inputs []int) {
	needed := make([]bool, t.Len())
	for _, r := range refs {
		needed[r] = true
	}
	for i, in := range slices.Backward(t.Code) {
		if needed[t.Inputs+len(t.Constants)+i] {
			in.markOperands(needed)
		}
	}
	for i, read := range needed[:t.Inputs] {
		if read {
			inputs = append(inputs, i)
		}
	}
	return inputs
}

func (in *Instruction) operands() []*Ref { return []*Ref{&in.A, &in.B, &in.C}[:in.Op.Arity()] }

func (in *Instruction) markOperands(needed []bool) {
	for _, r := range in.operands() {
		needed[*r] = true
	}
	for r := in.B; in.Op == Lookup && r < in.C; r++ {
		needed[r] = true
	}
}
