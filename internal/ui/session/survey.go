package session

import "mote/internal/nodes"

// surveyed is a survey, and what it is of.
type surveyed struct {
	effect *nodes.Effect
	group  string
	survey *nodes.Survey
}

// Survey returns where the nodes of the graph being edited stand in Effect. It is empty if there is no Effect.
func (s *Session) Survey() *nodes.Survey {
	if s.Effect == nil {
		return &nodes.Survey{}
	}
	if group := s.History.Inside(); s.surveyed.effect != s.Effect || s.surveyed.group != group {
		s.surveyed = surveyed{s.Effect, group, nodes.NewSurvey(s.working, group, s.options())}
	}
	return s.surveyed.survey
}
