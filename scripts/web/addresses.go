package main

import (
	"bytes"
	"slices"
)

// Before each call, Go stores a return address: a constant with the function's number above the part's.
const (
	partBits       = 16
	leastAddress   = 0x1000 << partBits
	addressesLocal = 2
)

// shareAddresses keeps the upper bits of a function's return addresses in a new local, and adds the lower ones to that.
// Calls then look alike in all functions. The browser's compiler folds the sums back into constants.
func shareAddresses(locals []byte, code []instruction) ([]byte, []instruction) {
	// The locals are a count of runs, then Go's stack pointer as local 1. The new one follows that.
	stackPointer := []byte{1, type32}
	isAddress := func(at int) bool {
		return startsWith(code[at:], opConstant64, opStore64) && code[at].index() >= leastAddress
	}
	first := 0
	for first < len(code) && (!isAddress(first) || !startsWith(code[first+2:], opConstant, opCall)) {
		first++
	}
	if first == len(code) || locals[0] >= 0x7f || !bytes.HasPrefix(locals[1:], stackPointer) {
		return locals, code
	}
	upper := code[first].index() >> partBits << partBits
	rewritten := []instruction{constant(opConstant64, upper), with(opLocalSet, addressesLocal)}
	for at, i := range code {
		switch {
		case isAddress(at) && i.index()>>partBits == upper>>partBits:
			rewritten = append(rewritten, with(opLocalGet, addressesLocal), constant(opConstant64, i.index()-upper), bare(opAdd64))
		case i.op >= opLocalGet && i.op <= opLocalTee && i.index() >= addressesLocal:
			rewritten = append(rewritten, with(i.op, i.index()+1))
		default:
			rewritten = append(rewritten, i)
		}
	}
	return slices.Concat([]byte{locals[0] + 1}, stackPointer, []byte{1, type64}, locals[1+len(stackPointer):]), rewritten
}

// narrowSums does in 32 bits what Go widens to 64, adds to, and narrows again. Most addresses on the stack are made so.
func narrowSums(code []instruction) (rewritten []instruction) {
	for at := 0; at < len(code); at++ {
		switch rest := code[at:]; {
		case startsWith(rest, opWiden, opConstant64, opAdd64, opNarrow) && rest[1].index() >= 0 && rest[1].index() < 1<<31:
			rewritten = append(rewritten, constant(opConstant, rest[1].index()), bare(opAdd))
			at += 3
		case startsWith(rest, opWiden, opNarrow):
			at++
		case rest[0].op != opNothing:
			rewritten = append(rewritten, rest[0])
		}
	}
	return rewritten
}
