package ui

import (
	"slices"

	"mote/internal/ui/dialog/recovery"
	"mote/internal/ui/model"
	"mote/internal/ui/session"
	"mote/internal/ui/widget"
)

// autosave keeps copies of unsaved work, and offers back those that a crash has left.
type autosave struct {
	ui    *widget.Context
	model *model.Model
	files *files

	folder    string
	autosaver *session.Autosaver // nil without a folder
}

func (a *autosave) start(folder string) {
	if folder != "" {
		a.folder, a.autosaver = folder, session.NewAutosaver(folder, a.model.Wake)
	}
}

// keep runs at the end of each update.
func (a *autosave) keep() {
	if a.autosaver == nil {
		return
	}
	a.autosaver.Keep(a.model.Session)
	if err := a.autosaver.Failure(); err != nil {
		a.model.Warn("Autosave is not working: " + err.Error())
	}
}

// stop removes the copy if the user has quit. Otherwise, as in a panic, it leaves the very last edit to be recovered.
func (a *autosave) stop(quit bool) {
	if offer, open := a.ui.Dialog.(*recovery.Dialog); open {
		offer.Release()
	}
	if a.autosaver != nil {
		a.autosaver.Keep(a.model.Session)
		a.autosaver.Close(quit)
	}
}

// offerRecovery reports whether there is anything to offer.
func (a *autosave) offerRecovery() bool {
	if a.autosaver == nil {
		return false
	}
	orphans := session.Orphans(a.folder)
	if len(orphans) == 0 {
		return false
	}
	own := slices.IndexFunc(orphans, func(o *session.Orphan) bool { return a.model.Session.IsHome(o.Path) })
	a.ui.Dialog = &recovery.Dialog{
		Orphans: orphans, Chosen: max(own, 0), Discard: a.confirmDiscard,
		Recover: func(o *session.Orphan) { a.files.afterSaving(func() { a.recoverWork(o) }) },
	}
	return true
}

func (a *autosave) recoverWork(o *session.Orphan) {
	if !o.Claim() {
		a.model.Warn("Another window has taken that work")
		return
	}
	a.files.open(o.Document, o.Path)
	a.model.Session.Recover(o)
	a.autosaver.Adopt(o, a.model.Session)
	a.model.Notify("Recovered " + o.Name() + ". Save to keep it.")
}

func (a *autosave) confirmDiscard(o *session.Orphan) {
	discard := func() {
		if o.Claim() {
			o.Discard()
		}
		a.offerRecovery()
	}
	a.ui.Dialog = &widget.Question{
		Title:   "Discard the edits to " + o.Name() + "?",
		Text:    "They cannot be recovered afterwards.",
		Answers: []widget.Answer{{Label: "Discard", Then: discard}, {Label: "Cancel", Then: func() { a.offerRecovery() }}},
	}
}
