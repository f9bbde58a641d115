package lower

import (
	"cmp"
	"fmt"
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/program"
	"mote/internal/sim/plan"
)

// Family is the compiled code of systems that spawn into each other, and into no others. Its indices count within
// it, so it is the same wherever it stands in an effect. It is not changed once it is finished.
type Family struct {
	plan       plan.Plan
	reports    []program.Report
	layers     []drawnLayer
	guides     []drawnGuide
	Parameters map[string]*effect.Parameter // those that it asked for, with nil for one that is not there
	Work       int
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
func (c *Compiler) families() (families [][]*System) {
	head := make([]int, len(c.Systems))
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
	leadsTo := map[*resolve.Node]*System{}
	join := func(a, b *System) *System {
		if a != nil && b != nil {
			x, y := find(a.Index), find(b.Index)
			head[max(x, y)] = min(x, y)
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

// CompileFamily goes over the systems again for as long as a pass learns of attributes too late to use them.
func (c *Compiler) CompileFamily(systems []*System) *Family {
	checked, work := len(c.Problems), c.Work
	for again := true; again; {
		c.ForgetAfter(checked)
		c.sources = nil
		c.spawnKeys = map[uint32][]*System{}
		c.family = &Family{Parameters: map[string]*effect.Parameter{}}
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
		again = c.Work <= MostWork && slices.ContainsFunc(systems, func(s *System) bool { return s.stale })
	}
	for _, s := range systems {
		report := s.report()
		c.budget.share(report.Kernel)
		c.family.reports = append(c.family.reports, report)
		c.checkRoomToRun(s)
	}
	c.family.Work = c.Work - work
	return c.family
}

// link adds a family's simulation to the effect, and returns its layers with their types numbered as there.
func (c *Compiler) link(f *Family, systems []*System) (layers []drawnLayer) {
	whole := c.Program.Plan
	firstSource := len(whole.Sources)
	for i, t := range f.plan.Types {
		whole.Types[systems[i].Index], c.Program.Reports[systems[i].Index] = t.Relocated(firstSource), f.reports[i]
	}
	for _, source := range f.plan.Sources {
		source.Type = systems[source.Type].Index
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
			c.guided[guide.name], c.Program.Look.Guides = true, append(c.Program.Look.Guides, guide.Guide)
		}
	}
	for _, layer := range f.layers {
		layer.Type = systems[layer.Type].Index
		layers = append(layers, layer)
	}
	return layers
}

// The parameters that linkLayers fills in.
const layerParam, batchParam = "#layer", "#batch"

// linkLayers numbers the layers in the order of their systems.
func (c *Compiler) linkLayers(layers []drawnLayer) {
	slices.SortStableFunc(layers, func(a, b drawnLayer) int { return a.Type - b.Type })
	if len(layers) > look.MostLayers {
		c.Report(c.Systems[layers[look.MostLayers].Type].Node, "", 0, fmt.Sprintf("an effect may draw at most %d renderers, counting each system's", look.MostLayers))
		return
	}
	batches, styled := map[string]int{}, styledLayers(layers)
	for i, layer := range layers {
		// Systems that share a node share its batch, which is how their metaballs merge.
		if batches[layer.renderer] == 0 || layer.Material.Kind != look.Metaball {
			batches[layer.renderer] = styled[i] + 1
		}
		layer.Kernel = layer.Kernel.With(kernel.Param{Key: layerParam, Bits: uint32(styled[i])}, kernel.Param{Key: batchParam, Bits: uint32(batches[layer.renderer])})
		c.Program.Look.Layers = append(c.Program.Look.Layers, layer.Layer)
	}
}
