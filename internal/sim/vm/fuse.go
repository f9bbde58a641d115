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
	for _, column := range c.columns {
		lastRead[column.place] = len(c.instrs)
	}
	var fused []step
	for start := 0; start < len(c.steps); {
		end := start + 1
		if c.instrs[start].Op == kernel.OpCall {
			fused = append(fused, c.steps[start])
		} else {
			for end < len(c.steps) && c.instrs[end].Op != kernel.OpCall {
				end++
			}
			fused = append(fused, c.loop(start, end, lastRead)...)
		}
		start = end
	}
	c.seamless = c.seamless && len(fused) == 1
	c.steps = fused
}

func (c *compiler) loop(start, end int, lastRead []int) []step {
	code, p := slices.Clone(c.instrs[start:end]), c.Program
	for i := range code {
		code[i].Store = lastRead[code[i].Dst] >= end
	}
	loop := jit.Compile(instructionSet, code, func(place jit.Place) jit.Storage {
		switch {
		case int(place) >= len(c.values):
		case !c.values[place].varying:
			return jit.Scalar
		case c.values[place].streamed:
			return jit.Streamed
		}
		return jit.Column
	})
	if loop == nil {
		return c.steps[start:end]
	}
	c.seamless = true
	scratch := &c.registers.spills
	return []step{{run: func(_, _, _, _ *uint32, n int) { loop.Run(p.places, p.scalars, scratch, n, p.ahead) }}}
}
