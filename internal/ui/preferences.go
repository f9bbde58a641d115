package ui

import (
	"time"

	"mote/internal/prefs"
	"mote/internal/ui/format"
	"mote/internal/ui/model"
	"mote/internal/ui/widget"
)

// preferencesDelay spares the disk a write in every frame of a drag.
const preferencesDelay = time.Second

// preferences loads the user's preferences, and saves them as they change.
type preferences struct {
	ui     *widget.Context
	model  *model.Model
	failed bool // a save has, so no more are tried until the editor closes
}

func (p *preferences) load(path string) {
	var err error
	p.model.Prefs, err = prefs.Open(path)
	if err != nil {
		p.ui.Report("Starting with the default preferences", err)
	}
}

// saveSoon writes whatever prefs.Set has changed, once input has paused.
func (p *preferences) saveSoon() {
	if !p.model.Prefs.Unsaved() || p.failed {
		return
	}
	if due := p.ui.LastInput.Add(preferencesDelay); p.ui.Now.Before(due) {
		p.ui.RedrawBy(due)
	} else if err := p.model.Prefs.Save(); err != nil {
		p.failed = true
		p.model.Warn(format.Sentence(err.Error()))
	}
}
