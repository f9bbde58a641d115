package playtest

import (
	"slices"

	"mote/play"
)

// mostLogged is how many events a log keeps.
const mostLogged = 1000

// Event is one that a game would have been given.
type Event struct {
	play.Event
	Copy  int     // from 1, or 0 if it is about no one instance
	Heard float64 // on the clock of Status.Clock
}

// Log is the latest events.
type Log struct {
	Events []Event // the oldest first
	Total  int     // with those that are no longer kept
}

func (l *Log) add(more Log) {
	l.Events = append(l.Events, more.Events...)
	l.Events = slices.Delete(l.Events, 0, max(len(l.Events)-mostLogged, 0))
	l.Total += more.Total
}
