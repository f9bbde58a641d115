package session

import (
	"mote/internal/compile"
	"mote/internal/compile/locate"
	"mote/internal/nodes"
)

// keptGizmos is a set of gizmos, with the effect and the group that it was made for.
type keptGizmos struct {
	effect *compile.Effect
	group  string
	set    *locate.Set
}

// Gizmos returns where the nodes of the graph being edited stand in Effect. It is empty if there is no Effect.
func (s *Session) Gizmos() *locate.Set {
	if s.Effect == nil {
		return &locate.Set{}
	}
	if group := s.History.Inside(); s.gizmos.effect != s.Effect || s.gizmos.group != group {
		s.gizmos = keptGizmos{s.Effect, group, locate.NewSet(nodes.All, s.working, group, s.options().Settings())}
	}
	return s.gizmos.set
}
