package ui

import (
	"time"

	"mote/internal/prefs"
	"mote/internal/ui/format"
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
	if due := e.ui.LastInput.Add(preferencesDelay); e.ui.Now.Before(due) {
		e.ui.RedrawBy(due)
	} else if err := e.prefs.Save(); err != nil {
		e.prefsFailed = true
		e.warn(format.Sentence(err.Error()))
	}
}
