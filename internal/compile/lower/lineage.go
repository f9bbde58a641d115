package lower

import (
	"mote/internal/compile/wire"
	"mote/internal/program"
	"mote/internal/sim"
)

// keepLineage gives a spawned particle its own. A parent that outlives the option's time is a source, as an emitter is,
// and so is one of the same system, since such a line need never end.
func (birth Birth) keepLineage(p *Particle) {
	longest, parent := p.Compiler.Options.Lineage, birth.Parent
	if longest == 0 || parent == nil || parent.System == birth.system {
		return
	}
	steps := parent.ageSteps.Narrow()
	if parent.System.Existing(program.LineageAttribute) != nil {
		steps = steps.Add(parent.BuiltIn(program.LineageAttribute)[0])
	}
	p.Write(birth.system.DeclareDrawn(program.LineageAttribute, sim.Float, 0), wire.Value{parent.Lifetime().Below(longest).Keep(steps)})
}
