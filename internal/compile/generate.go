package compile

import (
	"cmp"
	"fmt"
	"slices"

	"mote/internal/compile/link"
	"mote/internal/compile/lower"
	"mote/internal/compile/resolve"
	"mote/internal/look"
	"mote/internal/sim/plan"
)

// generate calls compileFamily for each family of systems, and links the results into the program.
func generate(c *lower.Compiler, compileFamily func(systems []*lower.System) *link.Family) {
	c.FindSystems()
	linker := link.New(c.Program, len(c.Systems))
	for _, systems := range families(c) {
		if !c.Budget.Affords(systems[0].Node) {
			return
		}
		indices := make([]int, len(systems))
		for i, s := range systems {
			indices[i] = s.Index
		}
		linker.Add(compileFamily(systems), indices)
	}
	if culprit, ok := linker.Finish(); !ok {
		cause := fmt.Sprintf("an effect may draw at most %d renderers, counting each system's", look.MostLayers)
		c.Report(c.Systems[culprit].Node, "", 0, cause)
	}
	c.CompileScene()
	if c.FirstFatal != 0 {
		return
	}
	if grids := c.Program.Plan.Grids(); len(grids) > plan.MostGrids {
		cause := fmt.Sprintf("an effect may look for neighbours with at most %d radii, counting each system's", plan.MostGrids)
		c.Report(c.Systems[c.Program.Plan.Searched(grids[plan.MostGrids])].Node, "", 0, cause)
	}
}

// families groups the systems that spawn into each other or search each other, by union-find, and keeps their order.
func families(c *lower.Compiler) [][]*lower.System {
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
	// A node that leads to spawners or searches stands for any one of their systems, as all of those are then one family.
	leadsTo := map[*resolve.Node]*lower.System{}
	join := func(a, b *lower.System) *lower.System {
		if a != nil && b != nil {
			x, y := find(a.Index), find(b.Index)
			root[max(x, y)] = min(x, y)
		}
		return cmp.Or(a, b)
	}
	var visit func(n *resolve.Node) *lower.System
	visit = func(n *resolve.Node) *lower.System {
		target, seen := leadsTo[n]
		if seen {
			return target
		}
		leadsTo[n], target = nil, c.Searched(n)
		if lower.CodeOf(n).Spawner != nil {
			target = c.Target(n)
		}
		for _, feeder := range feeders(n) {
			target = join(target, visit(feeder))
		}
		leadsTo[n] = target
		return target
	}
	for _, s := range c.Systems {
		join(s, visit(s.Node))
	}
	members := make([][]*lower.System, len(c.Systems))
	for i, s := range c.Systems {
		members[find(i)] = append(members[find(i)], s)
	}
	return slices.DeleteFunc(members, func(systems []*lower.System) bool { return len(systems) == 0 })
}

// feeders lists the nodes that a node may read. By a name, it can read any value that its group is given.
func feeders(n *resolve.Node) (nodes []*resolve.Node) {
	add := func(bound *resolve.Binding) {
		for _, l := range bound.Links {
			nodes = append(nodes, l.Node)
		}
	}
	for _, bound := range n.Inputs {
		add(bound)
	}
	for _, bound := range n.Attributes {
		add(bound)
	}
	if hasNames(n) && n.Space.Owner != nil {
		for in, bound := range n.Space.Owner.Inputs {
			if in.Kind.IsValue() {
				add(bound)
			}
		}
	}
	return nodes
}
