package session

import (
	"mote/internal/compile"
	"mote/internal/compile/locate"
	"mote/internal/nodes"
)

// surveyed is a survey, and what it is of.
type surveyed struct {
	effect *compile.Effect
	group  string
	survey *locate.Set
}

// Survey returns where the nodes of the graph being edited stand in Effect. It is empty if there is no Effect.
func (s *Session) Survey() *locate.Set {
	if s.Effect == nil {
		return &locate.Set{}
	}
	if group := s.History.Inside(); s.surveyed.effect != s.Effect || s.surveyed.group != group {
		s.surveyed = surveyed{s.Effect, group, locate.NewSet(nodes.All, s.working, group, s.options().Settings())}
	}
	return s.surveyed.survey
}
