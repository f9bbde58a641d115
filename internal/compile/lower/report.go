package lower

import (
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/program"
	"mote/internal/sim"
)

func (s *System) report() program.Report {
	p := s.newParticle(sim.PortEnd)
	computed := func(name string, v Value) program.ReportColumn {
		a := Attribute{Name: "@report." + name, Kind: KindOf(v)}
		a.Store(v, p.Active)
		return program.ReportColumn{Name: name, Ports: a.ports()}
	}
	columns := []program.ReportColumn{
		computed("age", Value{p.Age()}), computed(schema.LifetimeAttribute, Value{p.Lifetime()}),
		computed(sim.Position, VectorValue(p.toWorld(p.Position()))), computed(sim.Velocity, VectorValue(p.WorldVelocity())),
	}
	var drawn map[string]Value
	if s.Compiler.Options.Appearance {
		drawn = s.appearance(p)
	}
	for _, a := range s.list {
		if drawn[a.Name] != nil {
			columns = append(columns, computed(a.Name, drawn[a.Name]))
		} else if !a.Private() && a.Name != sim.Position && a.Name != sim.Velocity && a.Name != schema.LifetimeAttribute {
			columns = append(columns, program.ReportColumn{Name: a.Name, Whole: a.whole(), Ports: a.ports()})
		}
	}
	var placement *kernel.Kernel
	if s.Local() {
		at := s.Placement(p)
		placement = p.B.Extract(at.Scale, at.Origin[0], at.Origin[1], at.Origin[2])
	}
	report := program.Report{Placement: placement, Kernel: p.B.Finish(nil), Columns: columns}
	if s.peek(placeAttribute) != nil {
		report.Omit = placeAttribute
	}
	return report
}
