package vm

import (
	"slices"

	"mote/internal/kernel"
	"mote/internal/sim/vm/jit"
)

var instructionSet = jit.Best()

// fuseLoops replaces each run of steps by one loop of machine code, where the system allows that.
func (c *compiler) fuseLoops() {
	if !useVector {
		return
	}
	// A value leaves its loop if it has a column of the caller's, or is read by a later one.
	lastRead := make([]int, len(c.places))
	for i, in := range c.instrs {
		for _, place := range in.Args[:in.Op.Arity()] {
			lastRead[place] = i
		}
	}
	for _, place := range c.called {
		lastRead[place] = len(c.instrs)
	}
	storage := make([]jit.Storage, len(c.places))
	for place, v := range c.values {
		storage[place] = jit.Storage{Scalar: !v.varying, Streamed: v.streamed}
	}
	for _, column := range c.columns {
		lastRead[column.place] = len(c.instrs)
		storage[column.place].Given, storage[column.place].Slot = true, column.slot
		c.slots = max(c.slots, column.slot+1)
	}
	var fused []step
	for start := 0; start < len(c.steps); {
		end := start + 1
		if c.instrs[start].Op == kernel.OpCall {
			fused = append(fused, c.steps[start])
		} else {
			for end < len(c.steps) && c.instrs[end].Op != kernel.OpCall && end-start < instructionSet.Longest() {
				end++
			}
			fused = append(fused, c.loop(start, end, lastRead, storage)...)
		}
		start = end
	}
	c.steps = fused
	if c.IsOneLoop() {
		c.columns = nil
	}
}

func (c *compiler) loop(start, end int, lastRead []int, storage []jit.Storage) []step {
	code := slices.Clone(c.instrs[start:end])
	for i := range code {
		code[i].Store = lastRead[code[i].Dst] >= end
	}
	loop := jit.Compile(instructionSet, code, func(place jit.Place) jit.Storage { return storage[place] })
	if loop == nil {
		return c.steps[start:end]
	}
	return []step{{loop: loop}}
}
