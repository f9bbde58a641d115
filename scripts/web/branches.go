package main

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// A goroutine must be able to leave a function and resume in its middle, so Go gives each function this form:
//
//	block                  ; a branch to this leaves, for another goroutine
//	  loop                 ; every jump sets local 0, and branches to this
//	    block ...          ; one for each part
//	      local.get 0
//	      br_table
//	    end ...            ; each is followed by the code of its part
//	  end                  ; of the loop
//	end                    ; of the outer block
//	i32.const 1
//
// The depths of those branches differ all the time, which compresses badly. The rewrites here do just the same with fewer
// different numbers. Each checks for the form that it needs, and leaves any other code as it is.

// rewriteCode rewrites each function of a code section. The section of functions gives their types.
func rewriteCode(section, functions []byte) ([]byte, error) {
	// The linker's first type is that of all ordinary functions, which take the number of the part to start at.
	const ordinary = 0
	in, types := reader{rest: section}, reader{rest: functions}
	count := in.number()
	if types.number() != count {
		return nil, errUnknownLayout
	}
	rewritten := binary.AppendUvarint(nil, uint64(count))
	for range count {
		body := rewriteFunction(in.take(in.number()), types.number() == ordinary)
		if in.failed {
			return nil, errUnknownLayout
		}
		rewritten = append(binary.AppendUvarint(rewritten, uint64(len(body))), body...)
	}
	return rewritten, nil
}

func rewriteFunction(body []byte, hasOneParameter bool) []byte {
	in := reader{rest: body}
	for range 2 * in.number() { // a count and a type for each run of locals
		in.skipNumber()
	}
	locals := body[:len(body)-len(in.rest)]
	code, known := decode(&in)
	if !known || in.failed {
		return body
	}
	code = narrowSums(joinBranches(leaveByReturn(jumpDirectly(code))))
	if hasOneParameter {
		locals, code = shareAddresses(locals, code)
	}
	return encode(bytes.Clone(locals), code)
}

// nesting holds the positions of the blocks that are open, the innermost last.
type nesting []int

func (n *nesting) follow(code []instruction, at int) {
	switch op := code[at].op; {
	case op == opBlock || op == opLoop || op == opIf:
		*n = append(*n, at)
	case op == opEnd && len(*n) > 0:
		*n = (*n)[:len(*n)-1]
	}
}

// target returns the position of the block at a depth, or -1 for the function itself.
func (n nesting) target(depth int) int {
	if depth >= len(n) {
		return -1
	}
	return n[len(n)-1-depth]
}

// jumpDirectly has each forward jump branch straight to its block, and not by way of the loop and the table.
// That is faster too. It holds if nothing else reads local 0, and every branch to the loop sets it.
func jumpDirectly(code []instruction) []instruction {
	readsLocal := func(i instruction) bool { return i.op == opLocalGet && i.index() == 0 }
	read := slices.IndexFunc(code, readsLocal)
	loop := read - 1
	for loop >= 0 && code[loop].op == opBlock {
		loop--
	}
	if loop < 0 || code[loop].op != opLoop || code[read+1].op != opBranchTable ||
		slices.ContainsFunc(code[read+1:], readsLocal) {
		return code
	}
	var open nesting
	var targets []int
	var rewritten []instruction
	for at := 0; at < len(code); at++ {
		i := code[at]
		open.follow(code, at)
		switch {
		case at == read+1:
			in := reader{rest: i.arguments}
			for range in.number() + 1 {
				targets = append(targets, open.target(in.number()))
			}
		case at > read && startsWith(code[at:], opConstant, opLocalSet, opBranch) && code[at+1].index() == 0 &&
			i.index() >= 0 && open.target(code[at+2].index()) == loop:
			if level := slices.Index(open, targets[min(i.index(), len(targets)-1)]); level >= 0 && open[level] != loop {
				rewritten = append(rewritten, with(opBranch, len(open)-1-level))
			} else {
				rewritten = append(rewritten, code[at:at+3]...)
			}
			at += 2
			continue
		case i.op == opBranchTable, (i.op == opBranch || i.op == opBranchIf) && open.target(i.index()) == loop:
			return code
		}
		rewritten = append(rewritten, i)
	}
	return rewritten
}

// leaveByReturn replaces each conditional branch to the function's last "return 1" with a return of its own.
func leaveByReturn(code []instruction) []instruction {
	last := len(code) - 3
	if last < 0 || !startsWith(code[last:], opEnd, opConstant, opEnd) {
		return code
	}
	var open nesting
	for at := range last {
		open.follow(code, at)
	}
	outer := open.target(0)
	if outer < 0 || code[outer].op != opBlock || code[outer].arguments[0] != noResult {
		return code
	}
	var rewritten []instruction
	open = nil
	for at, i := range code {
		open.follow(code, at)
		if i.op == opBranchIf && open.target(i.index()) == outer {
			rewritten = append(rewritten, with(opIf, noResult), code[last+1], bare(opReturn), bare(opEnd))
		} else {
			rewritten = append(rewritten, i)
		}
	}
	return rewritten
}

// joinBranches turns an "if" that holds only a branch into a conditional branch.
func joinBranches(code []instruction) (rewritten []instruction) {
	for at := 0; at < len(code); at++ {
		if startsWith(code[at:], opIf, opBranch, opEnd) && code[at+1].index() > 0 {
			rewritten = append(rewritten, with(opBranchIf, code[at+1].index()-1))
			at += 2
		} else {
			rewritten = append(rewritten, code[at])
		}
	}
	return rewritten
}
