package nodes

import (
	"slices"

	"mote/internal/sim"
)

// LineageAttribute is the steps from the birth of a particle's first ancestor to its own. Only Options.Lineage makes it,
// and only in systems that are spawned into.
const LineageAttribute = "@lineage"

// keepLineage gives a spawned particle its own. A parent that outlives the option's time is a source, as an emitter is,
// and so is one of the same system, since such a line need never end.
func (birth birth) keepLineage(p *particle) {
	longest, parent := p.c.options.Lineage, birth.parent
	if longest == 0 || parent == nil || parent.system == birth.system {
		return
	}
	steps := parent.ageSteps.Narrow()
	if parent.system.existing(LineageAttribute) != nil {
		steps = steps.Add(parent.builtIn(LineageAttribute)[0])
	}
	p.write(birth.system.declareDrawn(LineageAttribute, sim.Float, 0), value{parent.Lifetime().Below(longest).Keep(steps)})
}

// HasLineage reports whether one of the plan's types has the LineageAttribute.
func (e *Effect) HasLineage(typeIndex int) bool {
	return slices.ContainsFunc(e.Plan.Types[typeIndex].Attributes,
		func(a sim.Attribute) bool { return a.Name == LineageAttribute })
}
