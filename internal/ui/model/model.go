// Package model is what the editor's panels share: the open document, the selection, playback and the notice.
// It draws nothing. A panel reads it and changes it, and keeps all else to itself.
package model

import (
	"fmt"
	"sync"
	"time"

	"mote/internal/effect"
	"mote/internal/prefs"
	"mote/internal/timeline"
	"mote/internal/ui/graph"
	"mote/internal/ui/job"
	"mote/internal/ui/playtest"
	"mote/internal/ui/session"
)

// Model is one window's shared state. Session, Canvas and Player are replaced when another document is opened,
// so keep the Model and not them.
type Model struct {
	Session *session.Session // the document, its history and its compiled effect
	Canvas  *graph.Canvas    // the nodes of the graph that is shown, and which are selected
	Trail   []Visit          // the groups that have been entered, the outermost first

	Clock    session.Clock
	Player   *timeline.Player
	Status   timeline.Status // the player's, as last read
	Sought   float64         // the time last asked of the player, in frames
	InFrames bool            // times are shown as frame numbers, and not as seconds

	// PlayTest is nil unless the effect plays as in a game. The clock and the player rest meanwhile.
	PlayTest *playtest.Test

	Notice Notice
	Prefs  *prefs.Store // what is set in it is saved soon after

	Threads      int // for a simulation; 0 for every core
	MaxParticles int // live at once; 0 for the default

	Background sync.WaitGroup   // jobs that call Wake, which needs the window
	Wake       func()           // asks for an update, from any goroutine
	Redraw     func()           // asks for another update after this one
	Now        func() time.Time // returns the time of this update
}

// Worker returns what a job.Job is started with, so that its result wakes the window, and closing waits for it.
func (m *Model) Worker() job.Worker { return job.Worker{Go: m.Background.Go, Wake: m.Wake} }

// Edit applies an edit. All those made while one widget is held are a single step to undo.
func (m *Model) Edit(edit effect.Edit) { m.Session.History.Continue(edit) }

// TimeText returns a time in the unit that the user has chosen.
func (m *Model) TimeText(frame float64) string {
	if m.InFrames {
		return fmt.Sprint(int(frame))
	}
	return fmt.Sprintf("%.2f s", frame/m.Session.Document().FPS)
}

// Visit is a group that has been entered.
type Visit struct {
	Group string
	Node  string        // through which it was entered
	Outer *graph.Canvas // to go back to
}

// PathPrefix is what the compiler puts before the ids of the nodes on the canvas.
func (m *Model) PathPrefix() (prefix string) {
	for _, v := range m.Trail {
		prefix += v.Node + "/"
	}
	return prefix
}
