package playfile

import (
	"mote/internal/program"
)

func describePlayable(m *message, p *program.Playable) {
	m.float(1, &p.Duration)
	integer(m, 2, &p.LastFrame)
	integer(m, 3, &p.Prewarm)
	integer(m, 4, &p.Seed)
	list(m, 5, "salt", &p.Salts, func(m *message, salt *program.Salt) {
		integer(m, 1, &salt.Stream)
		integer(m, 2, &salt.Draw)
	})
	list(m, 6, "parameter", &p.Parameters, describeParameter)
	required(m, 7, "steady plan", &p.Plan, describePlan)
	required(m, 8, "changing plan", &p.Changing, describePlan)
	m.kernels.many(m, 9, "kernel", &p.Rebase, pointed(describeKernel))
	list(m, 10, "report", &p.Reports, describeReport)
	part(m, 11, "look", &p.Look, describeLook)
	list(m, 12, "script", &p.Scripts, describeScript)
}

func describeParameter(m *message, p *program.Parameter) {
	m.text(1, &p.Name)
	integer(m, 2, &p.Width)
	array(m, 3, p.Value[:], floats)
	m.float(4, &p.Min)
	m.float(5, &p.Max)
	m.flag(6, &p.Keyed)
	m.text(7, &p.Structure)
}

func describeReport(m *message, r *program.Report) {
	m.kernel(1, &r.Kernel)
	list(m, 2, "column", &r.Columns, func(m *message, column *program.ReportColumn) {
		m.text(1, &column.Name)
		m.flag(2, &column.Whole)
		m.texts(3, &column.Ports)
	})
	m.kernel(3, &r.Placement)
	m.text(4, &r.Omit)
}
