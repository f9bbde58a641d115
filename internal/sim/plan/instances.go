package plan

import (
	"slices"

	"mote/internal/sim"
)

// InstanceLayouts returns, by type, the layouts of states that hold many instances of the plan.
func (p *Plan) InstanceLayouts() []*sim.Layout {
	layouts := make([]*sim.Layout, len(p.Types))
	for i, t := range p.Types {
		layouts[i] = sim.NewLayout(append(slices.Clip(t.Attributes), sim.Attribute{Name: sim.PortInstance, Kind: sim.Int}))
	}
	return layouts
}

// ForInstances returns the plan as the CPU runs it for many instances at once. The caller runs its schedules.
func (p *Plan) ForInstances(instances *sim.Instances, layouts []*sim.Layout) *sim.Description {
	withSlot := func(carried []string) []string { return append(slices.Clip(carried), sim.PortInstance) }
	shared := Plan{FPS: p.FPS}
	for i, t := range p.Types {
		t = t.withSpawns(func(spawn *Spawn) { spawn.Carried = withSlot(spawn.Carried) })
		t.Attributes = layouts[i].Attributes
		shared.Types = append(shared.Types, t)
	}
	for _, source := range p.Sources {
		source.Carried = withSlot(source.Carried)
		shared.Sources = append(shared.Sources, source)
	}
	d := shared.Description(nil)
	d.Instances = instances
	for i, t := range d.Types {
		t.Layout = layouts[i]
		for _, port := range []string{sim.PortInstance, sim.PortIDLow, sim.PortIDHigh} {
			t.Uses[port] = sim.Read
		}
		for _, pass := range shared.Types[i].Passes() {
			t.Kernels = append(t.Kernels, pass.Kernel)
		}
	}
	for _, source := range p.Sources {
		d.Types[source.Type].Kernels = append(d.Types[source.Type].Kernels, source.Creator.Kernel)
	}
	return d
}
