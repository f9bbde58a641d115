package compile

import (
	"cmp"
	"fmt"
	"slices"

	"mote/internal/compile/link"
	"mote/internal/compile/lower"
	"mote/internal/compile/resolve"
	"mote/internal/look"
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
}

// families groups the systems that spawn into each other, by union-find, and keeps their order.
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
	// A node that leads to spawners stands for any one of their systems, as all of those are then one family.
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
		if lower.CodeOf(n).Spawner != nil {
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
	members := make([][]*lower.System, len(c.Systems))
	for i, s := range c.Systems {
		members[find(i)] = append(members[find(i)], s)
	}
	return slices.DeleteFunc(members, func(systems []*lower.System) bool { return len(systems) == 0 })
}
