package ui

import (
	"slices"

	"mote/internal/ui/dialog/recovery"
	"mote/internal/ui/session"
	"mote/internal/ui/widget"
)

// offerRecovery reports whether there is anything to offer.
func (e *editor) offerRecovery() bool {
	if e.disk.autosaver == nil {
		return false
	}
	orphans := session.Orphans(e.disk.folder)
	if len(orphans) == 0 {
		return false
	}
	own := slices.IndexFunc(orphans, func(o *session.Orphan) bool { return e.model.Session.IsHome(o.Path) })
	e.ui.Dialog = &recovery.Dialog{
		Orphans: orphans, Chosen: max(own, 0), Discard: e.confirmDiscard,
		Recover: func(o *session.Orphan) { e.afterSaving(func() { e.recoverWork(o) }) },
	}
	return true
}

func (e *editor) recoverWork(o *session.Orphan) {
	if !o.Claim() {
		e.model.Warn("Another window has taken that work")
		return
	}
	e.open(o.Document, o.Path)
	e.model.Session.Recover(o)
	e.disk.autosaver.Adopt(o, e.model.Session)
	e.model.Notify("Recovered " + o.Name() + ". Save to keep it.")
}

func (e *editor) confirmDiscard(o *session.Orphan) {
	discard := func() {
		if o.Claim() {
			o.Discard()
		}
		e.offerRecovery()
	}
	e.ui.Dialog = &widget.Question{
		Title:   "Discard the edits to " + o.Name() + "?",
		Text:    "They cannot be recovered afterwards.",
		Answers: []widget.Answer{{Label: "Discard", Then: discard}, {Label: "Cancel", Then: func() { e.offerRecovery() }}},
	}
}
