package nodes

import (
	"cmp"
	"fmt"
	"slices"

	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim/plan"
)

// family is the compiled code of systems that spawn into each other, and into no others. Its indices count within
// it, so it is the same wherever it stands in an effect. It is not changed once it is finished.
type family struct {
	plan       plan.Plan
	reports    []Report
	layers     []drawnLayer
	guides     []drawnGuide
	parameters map[string]*effect.Parameter // those that it asked for, with nil for one that is not there
	work       int
}

type drawnLayer struct {
	look.Layer
	renderer, system string
}

type drawnGuide struct {
	look.Guide
	name [2]string // the shape's id, and that of the system in whose frame it is
}

// families divides the systems, and keeps their order.
func (c *compiler) families() (families [][]*system) {
	head := make([]int, len(c.systems))
	find := func(i int) int {
		for head[i] != i {
			head[i], i = head[head[i]], head[i]
		}
		return i
	}
	for i := range head {
		head[i] = i
	}
	// A node that leads to spawners stands for any one of their systems, as all of those are then one family.
	leadsTo := map[*node]*system{}
	join := func(a, b *system) *system {
		if a != nil && b != nil {
			x, y := find(a.index), find(b.index)
			head[max(x, y)] = min(x, y)
		}
		return cmp.Or(a, b)
	}
	var visit func(n *node) *system
	visit = func(n *node) *system {
		target, seen := leadsTo[n]
		if seen {
			return target
		}
		if n.def.spawner != nil {
			target = c.target(n)
		}
		for in, bound := range n.inputs {
			for i := 0; in.Kind.IsPart() && i < len(bound.links); i++ {
				target = join(target, visit(bound.links[i].node))
			}
		}
		leadsTo[n] = target
		return target
	}
	for _, s := range c.systems {
		join(s, visit(s.node))
	}
	members := make([][]*system, len(c.systems))
	for i, s := range c.systems {
		members[find(i)] = append(members[find(i)], s)
	}
	return slices.DeleteFunc(members, func(systems []*system) bool { return len(systems) == 0 })
}

// compileFamily goes over the systems again for as long as a pass learns of attributes too late to use them.
func (c *compiler) compileFamily(systems []*system) *family {
	checked, work := len(c.problems), c.work
	for again := true; again; {
		for _, problem := range c.problems[checked:] {
			delete(c.reported, problem)
		}
		if c.problems, c.sources = c.problems[:checked], nil; c.firstFatal > checked {
			c.firstFatal = 0
		}
		c.litters = map[uint32][]*system{}
		c.family = &family{parameters: map[string]*effect.Parameter{}}
		for i, s := range systems {
			s.restart(i)
			c.family.plan.Types = append(c.family.plan.Types, s.plan)
		}
		for _, s := range systems {
			drawn := len(c.family.layers)
			s.compile()
			for _, layer := range c.family.layers[drawn:] {
				c.budget.share(layer.Kernel)
			}
		}
		c.finishSources(systems)
		again = c.work <= mostWork && slices.ContainsFunc(systems, func(s *system) bool { return s.stale })
	}
	for _, s := range systems {
		report := s.report()
		c.budget.share(report.Kernel)
		c.family.reports = append(c.family.reports, report)
		c.checkRoomToRun(s)
	}
	c.family.work = c.work - work
	return c.family
}

// link adds a family's simulation to the effect, and returns its layers with their types numbered as there.
func (c *compiler) link(f *family, systems []*system) (layers []drawnLayer) {
	whole := c.effect.Plan
	firstSource := len(whole.Sources)
	for i, t := range f.plan.Types {
		whole.Types[systems[i].index], c.effect.Reports[systems[i].index] = t.Relocated(firstSource), f.reports[i]
	}
	for _, source := range f.plan.Sources {
		source.Type = systems[source.Type].index
		whole.Sources = append(whole.Sources, source)
	}
	moved := func(to *[]*plan.Schedule, schedules []*plan.Schedule) {
		for _, schedule := range schedules {
			copied := *schedule
			copied.Source += firstSource
			*to = append(*to, &copied)
		}
	}
	moved(&whole.Schedules, f.plan.Schedules)
	moved(&whole.Inlets, f.plan.Inlets)
	for _, guide := range f.guides {
		if !c.guided[guide.name] {
			c.guided[guide.name], c.effect.Look.Guides = true, append(c.effect.Look.Guides, guide.Guide)
		}
	}
	for _, layer := range f.layers {
		layer.Type = systems[layer.Type].index
		layers = append(layers, layer)
	}
	return layers
}

// The parameters that linkLayers fills in.
const layerParam, batchParam = "#layer", "#batch"

// linkLayers numbers the layers in the order of their systems.
func (c *compiler) linkLayers(layers []drawnLayer) {
	slices.SortStableFunc(layers, func(a, b drawnLayer) int { return a.Type - b.Type })
	if len(layers) > look.MostLayers {
		c.report(c.systems[layers[look.MostLayers].Type].node, "", 0, fmt.Sprintf("an effect may draw at most %d renderers, counting each system's", look.MostLayers))
		return
	}
	batches, styled := map[string]int{}, styledLayers(layers)
	for i, layer := range layers {
		// Systems that share a node share its batch, which is how their metaballs merge.
		if batches[layer.renderer] == 0 || layer.Material.Kind != look.Metaball {
			batches[layer.renderer] = styled[i] + 1
		}
		layer.Kernel = layer.Kernel.With(kernel.Param{Key: layerParam, Bits: uint32(styled[i])}, kernel.Param{Key: batchParam, Bits: uint32(batches[layer.renderer])})
		c.effect.Look.Layers = append(c.effect.Look.Layers, layer.Layer)
	}
}
