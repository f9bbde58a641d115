package ui

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/dialog/recovery"
	"mote/internal/ui/graph"
	"mote/internal/ui/session"
	"mote/internal/ui/widget"
)

// autosave keeps the document and the disk in step: it autosaves, and follows changes that other programs make.
type autosave struct {
	folder        string             // of autosaves
	autosaver     *session.Autosaver // nil without a folder
	watcher       *session.Watcher
	effectChanged bool // on disk, and the user has been too busy to be told
	dropped       []string
}

func (e *editor) startAutosave(opts Options) {
	e.disk = autosave{folder: opts.Autosaves, watcher: session.NewWatcher(e.model.Wake)}
	if opts.Autosaves != "" {
		e.disk.autosaver = session.NewAutosaver(opts.Autosaves, e.model.Wake)
	}
	if e.ui.Dialog == nil && !e.offerRecovery() && opts.Welcome {
		e.showStartScreen()
	}
}

// stopAutosave also runs in a panic, and then leaves the very last edit to be recovered.
func (e *editor) stopAutosave() {
	if offer, open := e.ui.Dialog.(*recovery.Dialog); open {
		offer.Release()
	}
	if e.disk.watcher != nil {
		e.disk.watcher.Close()
	}
	if a := e.disk.autosaver; a != nil {
		a.Keep(e.model.Session)
		a.Close(e.done)
	}
}

// followDisk acts on what has come from outside since the last update.
func (e *editor) followDisk() (acted bool) {
	changes := e.disk.watcher.Take()
	if len(changes.Assets) > 0 {
		e.reloadAssets(changes.Assets)
	}
	busy := e.ui.Dialog != nil || imgui.IsAnyMouseDown() || e.ui.Fields.Typing != ""
	e.disk.effectChanged = e.disk.effectChanged || changes.Effect
	if e.disk.effectChanged && !busy {
		e.disk.effectChanged, acted = false, true
		e.followEffectFile()
	}
	if dropped := e.disk.dropped; len(dropped) > 0 {
		e.disk.dropped, acted = nil, true
		e.takeDropped(dropped)
	}
	return acted || len(changes.Assets) > 0
}

// keepSafe runs at the end of an update.
func (e *editor) keepSafe() {
	if e.followDisk() {
		for range 3 { // a dialog takes as many to find its size
			e.frame(0)
		}
	}
	e.disk.watcher.Watch(e.model.Session.Needs())
	if a := e.disk.autosaver; a != nil {
		a.Keep(e.model.Session)
		if err := a.Failure(); err != nil {
			e.model.Warn("Autosave is not working: " + err.Error())
		}
	}
}

func (e *editor) reloadAssets(paths []string) {
	e.model.Session.ReloadAssets()
	e.model.Canvas.SetFile(e.model.Session.Path) // a group file may declare other inputs now
	switch paths = slices.DeleteFunc(paths, session.IsFolder); {
	case e.ui.Now.Before(e.model.Notice.Until):
	case len(paths) == 1 && session.Exists(paths[0]):
		e.model.Notify("Reloaded " + filepath.Base(paths[0]))
	case len(paths) > 1:
		e.model.Notify("Reloaded " + strconv.Itoa(len(paths)) + " files")
	}
}

func (e *editor) followEffectFile() {
	e.script.Apply()
	switch s := e.model.Session; {
	case s.Path == "":
	case !session.Exists(s.Path):
		s.History.MarkUnsaved() // this is the only copy now
		e.model.Warn(s.Name() + " is no longer on disk. Save to write it again.")
	case !s.ChangedOnDisk():
	case !s.History.Dirty():
		e.reloadEffect()
	default:
		e.ui.Dialog = &widget.Question{
			Title:   s.Name() + " has changed on disk",
			Text:    "You have unsaved edits here. Reloading replaces them, and Undo brings them back.",
			Answers: []widget.Answer{{Label: "Reload", Then: e.reloadEffect}, {Label: "Keep mine"}},
		}
	}
}

func (e *editor) reloadEffect() {
	before := e.model.Session.Document()
	if err := e.model.Session.Reload(); err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		e.model.Warn("Not reloaded: " + strings.TrimPrefix(first, filepath.Dir(e.model.Session.Path)+string(filepath.Separator)))
		return
	}
	e.model.Notify("Reloaded " + e.model.Session.Name())
	for id, node := range e.model.Session.Document().Nodes {
		if old := before.Nodes[id]; node.At == nil && (old == nil || old.At != nil) {
			// A canvas finds places for nodes only when it is made.
			e.model.Session.History.Enter("")
			e.model.Session.History.Enter("")
			e.model.Canvas, e.model.Trail = graph.NewCanvas(e.model.Session.History, e.model.Session.Path), nil
			e.graph.Reset()
			return
		}
	}
}
