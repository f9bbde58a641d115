package kernel

import (
	"errors"
	"fmt"
	"slices"
)

// Check returns an error unless the kernel is as well formed as a Builder's. Back ends take that for granted, and turn it
// into machine code that checks nothing. Only the number of a call's arguments is left to whoever knows its intrinsic.
func (k *Kernel) Check() error {
	// Every back end clamps a gather's index to the last word, so a table only needs to have one.
	if slices.ContainsFunc(k.Tables, func(t *Table) bool { return t == nil || len(t.Words) == 0 }) {
		return errors.New("a table is empty")
	}
	if slices.ContainsFunc(k.Calls, func(c Call) bool { return c.Intrinsic == nil }) {
		return errors.New("a call has no intrinsic")
	}
	for r := range k.Code {
		if err := k.checkInstruction(Ref(r)); err != nil {
			return fmt.Errorf("instruction %d: %w", r, err)
		}
	}
	for _, out := range k.Outputs {
		if !k.isValueBefore(out.Ref, Ref(len(k.Code))) {
			return fmt.Errorf("output %q is instruction %d, which is no value", out.Port, out.Ref)
		}
	}
	return nil
}

// isValueBefore is false for a call, whose results only OpResult can read.
func (k *Kernel) isValueBefore(r, end Ref) bool { return r >= 0 && r < end && k.Code[r].Op != OpCall }

func (k *Kernel) checkInstruction(r Ref) error {
	in := k.Code[r]
	exists := func(what string, count int) error {
		if uint64(in.Imm) >= uint64(count) {
			return fmt.Errorf("there is no %s %d", what, in.Imm)
		}
		return nil
	}
	var err error
	switch in.Op {
	case OpInput:
		err = exists("input", len(k.Inputs))
	case OpParam:
		err = exists("param", len(k.Params))
	case OpGather:
		err = exists("table", len(k.Tables))
	case OpCall:
		err = exists("call", len(k.Calls))
	case OpResult:
		call := in.Args[0]
		if call < 0 || call >= r || k.Code[call].Op != OpCall {
			return fmt.Errorf("it reads a result of %d, which is no earlier call", call)
		}
		return exists("result", k.Calls[k.Code[call].Imm].Intrinsic.Results())
	default:
		if in.Op >= OpCount {
			err = fmt.Errorf("there is no opcode %d", uint8(in.Op))
		}
	}
	if err != nil {
		return err
	}
	for _, operand := range k.Operands(r) {
		if !k.isValueBefore(operand, r) {
			return fmt.Errorf("it reads %d, which is no earlier value", operand)
		}
	}
	return nil
}
