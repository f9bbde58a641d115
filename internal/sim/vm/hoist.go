package vm

import (
	"slices"

	"mote/internal/kernel"
)

// gated is a run of hoisted instructions that depend on the first uniform only through one rounded value, the gate.
// The coarse part of the time is one: it changes every few seconds, so most steps can skip all that follows from it.
type gated struct {
	gate     kernel.Ref
	from, to int // in Program.hoisted
}

// hoistChanging appends the hoisted instructions that depend on the first uniform, with the longest gated run together.
func (c *compiler) hoistChanging(changing []kernel.Ref) {
	const none = -1
	k := c.kernel
	gateOf, counts := map[kernel.Ref]kernel.Ref{}, map[kernel.Ref]int{}
	best := kernel.Ref(none)
	for _, ref := range changing {
		gate, mixed := kernel.Ref(none), false
		for _, operand := range k.Operands(ref) {
			if c.values[operand].timeDependent {
				own, ok := gateOf[operand]
				mixed = mixed || !ok || gate != none && gate != own
				gate = own
			}
		}
		switch {
		case !mixed:
			gateOf[ref] = gate
			counts[gate]++
			if counts[gate] > counts[best] {
				best = gate
			}
		case k.Code[ref].Op == kernel.OpFloor:
			gateOf[ref] = ref
		}
	}
	// The gate comes after all that it needs, and so before all that it gates.
	before, _ := slices.BinarySearch(changing, best+1)
	c.hoisted = append(c.hoisted, changing[:before]...)
	c.gated = gated{gate: max(best, 0), from: len(c.hoisted)}
	var after []kernel.Ref
	for _, ref := range changing[before:] {
		if gate, ok := gateOf[ref]; ok && gate == best {
			c.hoisted = append(c.hoisted, ref)
		} else {
			after = append(after, ref)
		}
	}
	c.gated.to = len(c.hoisted)
	c.hoisted = append(c.hoisted, after...)
}

// refresh works out the hoisted values from one on.
func (p *Program) refresh(first int, all bool) {
	if first == len(p.hoisted) {
		return
	}
	was := p.scalars[p.gated.gate]
	p.evaluate(p.hoisted[first:p.gated.from])
	if all || p.scalars[p.gated.gate] != was {
		p.evaluate(p.hoisted[p.gated.from:p.gated.to])
	}
	p.evaluate(p.hoisted[p.gated.to:])
}

func (p *Program) evaluate(refs []kernel.Ref) {
	for _, ref := range refs {
		in, s := p.kernel.Code[ref], p.scalars
		if in.Op == kernel.OpGather {
			s[ref] = p.kernel.Tables[in.Imm].At(s[in.Args[0]])
		} else {
			s[ref] = in.Op.Eval(s[in.Args[0]], s[in.Args[1]], s[in.Args[2]])
		}
	}
}
