package nodes

import (
	"mote/internal/kernel"
	"mote/internal/sim"
)

// Report says what a system's particles are to the world outside it.
type Report struct {
	Kernel  *kernel.Kernel // writes whichever of the columns' ports are not stored
	Columns []ReportColumn
	// Placement outputs, from the clock, the scale and the origin of a system in local space. It is nil in world space.
	Placement *kernel.Kernel
	// Omit, unless it is empty, is an integer port. A particle that has it negative only ends a trail, and is not reported.
	Omit string
}

// ReportColumn is one attribute of a Report.
type ReportColumn struct {
	Name  string
	Whole bool // integers, not floats
	Ports []string
}

func (s *system) report() Report {
	p := s.newParticle(sim.PortEnd)
	computed := func(name string, v value) ReportColumn {
		a := attribute{name: "@report." + name, kind: kindOf(v)}
		a.store(v, p.active)
		return ReportColumn{Name: name, Ports: a.ports()}
	}
	columns := []ReportColumn{
		computed("age", value{p.Age()}), computed(lifetimeAttribute, value{p.Lifetime()}),
		computed(sim.Position, vectorValue(p.toWorld(p.Position()))), computed(sim.Velocity, vectorValue(p.worldVelocity())),
	}
	var drawn map[string]value
	if s.c.options.Appearance {
		drawn = s.appearance(p)
	}
	for _, a := range s.list {
		if drawn[a.name] != nil {
			columns = append(columns, computed(a.name, drawn[a.name]))
		} else if !a.private() && a.name != sim.Position && a.name != sim.Velocity && a.name != lifetimeAttribute {
			columns = append(columns, ReportColumn{a.name, a.whole(), a.ports()})
		}
	}
	var placement *kernel.Kernel
	if s.local() {
		at := s.placement(p)
		placement = p.b.Extract(at.scale, at.origin[0], at.origin[1], at.origin[2])
	}
	report := Report{Placement: placement, Kernel: p.b.Finish(nil), Columns: columns}
	if s.peek(placeAttribute) != nil {
		report.Omit = placeAttribute
	}
	return report
}
