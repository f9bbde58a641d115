package vm

import (
	"slices"

	"mote/internal/kernel"
)

// Found is where an output is after a run.
type Found struct {
	Same *uint32 // the word of all lanes, or nil
	Slot int     // otherwise, its column
}

// Find says where the output that is bound to a slot is left. That is the same for every run.
func (p *Program) Find(slot int) Found {
	if found, moved := p.moved[slot]; moved {
		return found
	}
	return Found{Slot: slot}
}

// leave notes where a result is to be found, and reports true, if it is the same in all lanes, an input, or an earlier result.
func (c *compiler) leave(r result, earlier []result) bool {
	var found Found
	twin := slices.IndexFunc(earlier, func(e result) bool { return e.ref == r.ref })
	switch in := c.kernel.Code[r.ref]; {
	case !c.values[r.ref].varying:
		found.Same = &c.scalars[r.ref]
	case in.Op == kernel.OpInput:
		port := c.kernel.Inputs[in.Imm]
		if slices.ContainsFunc(c.kernel.Outputs, func(out kernel.Output) bool { return out.Port == port }) {
			return false
		}
		found.Slot = c.bind(port).Slot
	case twin >= 0:
		found.Slot = earlier[twin].slot
	default:
		return false
	}
	if c.moved == nil {
		c.moved = map[int]Found{}
	}
	c.moved[r.slot] = found
	return true
}
