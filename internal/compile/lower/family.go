package lower

import (
	"cmp"
	"slices"

	"mote/internal/compile/link"
	"mote/internal/compile/resolve"
	"mote/internal/program"
)

// families groups the systems that spawn into each other, by union-find, and keeps their order.
func (c *Compiler) families() (families [][]*System) {
	root := make([]int, len(c.Systems))
	find := func(i int) int {
		for root[i] != i {
			root[i], i = root[root[i]], root[i]
		}
		return i
	}
	for i := range root {
		root[i] = i
	}
	// A node that leads to spawners stands for any one of their systems, as all of those are then one family.
	leadsTo := map[*resolve.Node]*System{}
	join := func(a, b *System) *System {
		if a != nil && b != nil {
			x, y := find(a.Index), find(b.Index)
			root[max(x, y)] = min(x, y)
		}
		return cmp.Or(a, b)
	}
	var visit func(n *resolve.Node) *System
	visit = func(n *resolve.Node) *System {
		target, seen := leadsTo[n]
		if seen {
			return target
		}
		if CodeOf(n).Spawner != nil {
			target = c.Target(n)
		}
		for in, bound := range n.Inputs {
			for i := 0; in.Kind.IsPart() && i < len(bound.Links); i++ {
				target = join(target, visit(bound.Links[i].Node))
			}
		}
		leadsTo[n] = target
		return target
	}
	for _, s := range c.Systems {
		join(s, visit(s.Node))
	}
	members := make([][]*System, len(c.Systems))
	for i, s := range c.Systems {
		members[find(i)] = append(members[find(i)], s)
	}
	return slices.DeleteFunc(members, func(systems []*System) bool { return len(systems) == 0 })
}

// CompileFamily compiles systems that spawn into each other. Code may declare an attribute after earlier code has looked
// for it in vain, so the family is compiled again until no such attribute turns up. reportOf then compiles each system's report.
func (c *Compiler) CompileFamily(systems []*System, reportOf func(*System) program.Report) *link.Family {
	checked := len(c.Problems)
	work := c.Budget.Work
	for again := true; again; {
		c.ForgetAfter(checked)
		c.birthKernels = nil
		c.spawnKeys = map[uint32][]*System{}
		c.family = link.NewFamily()
		for i, s := range systems {
			s.restart(i)
			c.family.Plan.Types = append(c.family.Plan.Types, s.plan)
		}
		for _, s := range systems {
			drawn := len(c.family.Layers)
			s.compile()
			for _, layer := range c.family.Layers[drawn:] {
				c.Budget.Share(layer.Kernel)
			}
		}
		c.finishBirthKernels(systems)
		again = !c.Budget.Exceeded() && slices.ContainsFunc(systems, func(s *System) bool { return s.Stale })
	}
	for _, s := range systems {
		report := reportOf(s)
		c.Budget.Share(report.Kernel)
		c.family.Reports = append(c.family.Reports, report)
		c.Budget.CheckRoomToRun(s.Node, s.plan.Passes())
	}
	c.family.Work = c.Budget.Work - work
	return c.family
}
