package scriptpanel

import (
	"mote/internal/ui/code"
	"mote/internal/ui/geom"
)

// What the tests in package scriptpanel_test need of the private state.

const ApplyDelay = applyDelay

func (s *Panel) Buffer() *code.Buffer              { return s.buffer }
func (s *Panel) Origin() geom.Point                { return s.origin }
func (s *Panel) Unapplied() bool                   { return s.unapplied() }
func (s *Panel) Cell(line, from, to int) geom.Rect { return s.cell(line, from, to) }
