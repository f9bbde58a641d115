package playfile

import (
	"mote/internal/program"
	"mote/internal/script/tape"
)

func describeScript(m *message, s *program.Script) {
	m.text(1, &s.Node)
	part(m, 2, "tape", &s.Tape, describeTape)
	list(m, 3, "input", &s.Inputs, func(m *message, in *program.ScriptInput) {
		integer(m, 1, &in.Parameter)
		integer(m, 2, &in.Component)
		list(m, 3, "key", &in.Keys, func(m *message, key *program.Key) {
			m.float(1, &key.Time)
			array(m, 2, key.Terms[:], floats)
		})
	})
	list(m, 4, "output", &s.Outputs, func(m *message, o *program.ScriptOutput) {
		m.text(1, &o.Key)
		integer(m, 2, &o.Line)
		integer(m, 3, &o.Given)
		integers(m, 4, &o.Value)
		m.float(5, &o.Min)
		m.float(6, &o.Max)
		m.flag(7, &o.Whole)
		m.flag(8, &o.Switch)
		m.flag(9, &o.Smooth)
		m.flag(10, &o.Sloped)
	})
}

func describeTape(m *message, t *tape.Tape) {
	integer(m, 1, &t.Inputs)
	floats(m, 2, &t.Constants)
	list(m, 3, "instruction", &t.Code, func(m *message, in *tape.Instruction) {
		integer(m, 1, &in.Op)
		integer(m, 2, &in.A)
		integer(m, 3, &in.B)
		integer(m, 4, &in.C)
	})
	list(m, 4, "fault", &t.Faults, func(m *message, f *tape.Fault) {
		integer(m, 1, &f.When)
		integer(m, 2, &f.Line)
		m.text(3, &f.Cause)
	})
}
