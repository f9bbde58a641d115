package ui

import (
	"time"

	"mote/internal/prefs"
)

// preferencesDelay spares the disk a write in every frame of a drag.
const preferencesDelay = time.Second

func (e *editor) openPreferences(path string) {
	var err error
	if e.prefs, err = prefs.Open(path); err != nil {
		e.report("Starting with the default preferences", err)
	}
}

// savePreferencesSoon writes whatever prefs.Set has changed, once input has paused.
func (e *editor) savePreferencesSoon() {
	if !e.prefs.Unsaved() || e.prefsFailed {
		return
	}
	if due := e.lastInput.Add(preferencesDelay); e.now.Before(due) {
		e.redrawBy(due)
	} else if err := e.prefs.Save(); err != nil {
		e.prefsFailed = true
		e.warn(sentence(err.Error()))
	}
}
