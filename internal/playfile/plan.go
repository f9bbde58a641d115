package playfile

import (
	"mote/internal/sim"
	"mote/internal/sim/plan"
	"mote/internal/sim/weave"
)

func describePlan(m *message, p *plan.Plan) {
	m.float(1, &p.FPS)
	list(m, 2, "system", &p.Types, pointed(describeType))
	list(m, 3, "source", &p.Sources, describeSource)
	list(m, 4, "schedule", &p.Schedules, pointed(describeSchedule))
	list(m, 5, "trigger", &p.Triggered, pointed(describeSchedule))
}

func describeType(m *message, t *plan.Type) {
	m.text(1, &t.Name)
	integer(m, 2, &t.Family)
	list(m, 3, "attribute", &t.Attributes, describeAttribute)
	integer(m, 4, &t.Limit)
	required(m, 5, "integrator", &t.Integrator, describePass)
	list(m, 6, "event", &t.Events, describeEvent)
	required(m, 7, "handler", &t.Handler, describePass)
	required(m, 8, "modifier", &t.Modifier, describePass)
	optional(m, 9, "springs", &t.Springs, describeSprings)
}

// attributeKinds gives each its number in a file. A new one goes at the end.
var attributeKinds = []sim.Kind{sim.Float, sim.Int, sim.Byte, sim.Float3, sim.Color}

func describeAttribute(m *message, a *sim.Attribute) {
	m.text(1, &a.Name)
	choice(m, 2, "kind of attribute", &a.Kind, attributeKinds)
	array(m, 3, a.Default[:], integers)
	m.flag(4, &a.Shared)
	m.flag(5, &a.Hidden)
	m.flag(6, &a.Optional)
}

func describeEvent(m *message, e *plan.Event) {
	required(m, 1, "screen", &e.Screen, describePass)
	required(m, 2, "filter", &e.Filtered, describePass)
	required(m, 3, "action", &e.Executed, describePass)
	m.flag(4, &e.Motion)
	m.flag(5, &e.Aging)
}

func describePass(m *message, p *plan.Pass) {
	m.kernel(1, &p.Kernel)
	list(m, 2, "spawn", &p.Spawns, func(m *message, spawn *plan.Spawn) {
		integer(m, 1, &spawn.Source)
		m.text(2, &spawn.Count)
		m.texts(3, &spawn.Carried)
	})
	list(m, 3, "fault", &p.Faults, func(m *message, fault *sim.Warning) {
		m.text(1, &fault.Origin)
		m.text(2, &fault.Cause)
	})
	list(m, 4, "notice", &p.Notices, func(m *message, notice *plan.Notice) {
		m.text(1, &notice.Name)
		m.text(2, &notice.Sent)
		array(m, 3, notice.Position[:], (*message).texts)
		array(m, 4, notice.Value[:], (*message).texts)
	})
}

func describeSource(m *message, s *plan.Source) {
	m.text(1, &s.Name)
	integer(m, 2, &s.Type)
	m.texts(3, &s.Carried)
	required(m, 4, "creator", &s.Creator, describePass)
}

func describeSchedule(m *message, s *plan.Schedule) {
	m.text(1, &s.Key)
	integer(m, 2, &s.Source)
	integer(m, 3, &s.FirstID)
	required(m, 4, "timing", &s.Timing, describePass)
	// Preparing a schedule goes through its kernel and copies it, and many schedules could name the same one.
	if m.reading() && (s.Timing.Kernel == nil || m.spendOnStructure(uintptr(costOf(s.Timing.Kernel))*bytesPerCost)) {
		m.refuse(plan.CheckTiming(s.Timing))
	}
	if m.reading() {
		*s = *plan.NewSchedule(s.Key, s.Source, s.FirstID, s.Timing)
	}
	m.kernel(5, &s.Track)
	floats(m, 6, &s.Breaks)
	m.kernel(7, &s.Switch)
	m.texts(8, &s.Unsettled)
}

func describeSprings(m *message, s *weave.Solver) {
	list(m, 1, "grid", &s.Grids, func(m *message, g *weave.Grid) {
		m.text(1, &g.System)
		m.text(2, &g.Emitter)
		array(m, 3, g.Counts[:], integers)
	})
	list(m, 2, "rule", &s.Rules, func(m *message, rule *weave.Offset) { array(m, 1, rule[:], integers) })
	integer(m, 3, &s.Substeps)
	list(m, 4, "first pass", &s.Before, describeSpringsPass)
	list(m, 5, "substep's pass", &s.Substep, describeSpringsPass)
	list(m, 6, "last pass", &s.After, describeSpringsPass)
}

func describeSpringsPass(m *message, p *weave.Pass) {
	m.kernel(1, &p.Kernel)
	integer(m, 2, &p.Rule)
	m.texts(3, &p.Unknowns)
	m.flag(4, &p.OnlyIfTaut)
}
