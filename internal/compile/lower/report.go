package lower

import (
	"mote/internal/compile/attribute"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/program"
	"mote/internal/sim"
)

func (s *System) report() program.Report {
	p := s.newParticle(sim.PortEnd)
	computed := func(name string, v wire.Value) program.ReportColumn {
		a := attribute.Attribute{Name: "@report." + name, Kind: v.Kind()}
		a.Store(v, p.Active)
		return program.ReportColumn{Name: name, Ports: a.Ports()}
	}
	columns := []program.ReportColumn{
		computed("age", wire.Value{p.Age()}), computed(schema.LifetimeAttribute, wire.Value{p.Lifetime()}),
		computed(sim.Position, wire.FromVec(p.Space().toWorld(p.Position()))),
		computed(sim.Velocity, wire.FromVec(p.Space().WorldVelocity())),
	}
	var drawn map[string]wire.Value
	if s.Compiler.Options.Appearance {
		drawn = s.appearance(p)
	}
	for _, a := range s.SoFar() {
		if drawn[a.Name] != nil {
			columns = append(columns, computed(a.Name, drawn[a.Name]))
		} else if !a.Private() && a.Name != sim.Position && a.Name != sim.Velocity && a.Name != schema.LifetimeAttribute {
			columns = append(columns, program.ReportColumn{Name: a.Name, Whole: a.Whole(), Ports: a.Ports()})
		}
	}
	var placement *kernel.Kernel
	if s.Local() {
		transform := p.Space().Transform()
		placement = p.B.Extract(transform.Scale, transform.Origin[0], transform.Origin[1], transform.Origin[2])
	}
	report := program.Report{Placement: placement, Kernel: p.B.Finish(nil), Columns: columns}
	if s.Peek(placeAttribute) != nil {
		report.Omit = placeAttribute
	}
	return report
}
