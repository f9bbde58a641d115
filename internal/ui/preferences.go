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
	e.model.Prefs, err = prefs.Open(path)
	if err != nil {
		e.ui.Report("Starting with the default preferences", err)
	}
}

// savePreferencesSoon writes whatever prefs.Set has changed, once input has paused.
func (e *editor) savePreferencesSoon() {
	if !e.model.Prefs.Unsaved() || e.prefsFailed {
		return
	}
	if due := e.ui.LastInput.Add(preferencesDelay); e.ui.Now.Before(due) {
		e.ui.RedrawBy(due)
	} else if err := e.model.Prefs.Save(); err != nil {
		e.prefsFailed = true
		e.model.Warn(format.Sentence(err.Error()))
	}
}
