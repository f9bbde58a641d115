package ui

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/graph"
	"mote/internal/ui/session"
)

// safekeeping keeps the document and the disk in step: it autosaves, and follows changes that other programs make.
type safekeeping struct {
	folder        string             // of autosaves
	autosaver     *session.Autosaver // nil without a folder
	watcher       *session.Watcher
	effectChanged bool // on disk, and the user has been too busy to be told
	dropped       []string
}

func (e *editor) startSafekeeping(opts Options) {
	e.disk = safekeeping{folder: opts.Autosaves, watcher: session.NewWatcher(e.wake)}
	if opts.Autosaves != "" {
		e.disk.autosaver = session.NewAutosaver(opts.Autosaves, e.wake)
	}
	if e.dialog == nil && !e.offerRecovery() && opts.Welcome {
		e.showStartScreen()
	}
}

// stopSafekeeping also runs in a panic, and then leaves the very last edit to be recovered.
func (e *editor) stopSafekeeping() {
	if offer, open := e.dialog.(*recoveryDialog); open {
		offer.release()
	}
	if e.disk.watcher != nil {
		e.disk.watcher.Close()
	}
	if a := e.disk.autosaver; a != nil {
		a.Keep(e.session)
		a.Close(e.done)
	}
}

// followDisk acts on what has come from outside since the last update.
func (e *editor) followDisk() (acted bool) {
	changes := e.disk.watcher.Take()
	if len(changes.Assets) > 0 {
		e.reloadAssets(changes.Assets)
	}
	busy := e.dialog != nil || imgui.IsAnyMouseDown() || e.ui.Fields.Typing != ""
	if e.disk.effectChanged = e.disk.effectChanged || changes.Effect; e.disk.effectChanged && !busy {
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
	e.disk.watcher.Watch(e.session.Needs())
	if a := e.disk.autosaver; a != nil {
		a.Keep(e.session)
		if err := a.Failure(); err != nil {
			e.warn("Autosave is not working: " + err.Error())
		}
	}
}

func (e *editor) reloadAssets(paths []string) {
	e.session.ReloadAssets()
	e.canvas.SetFile(e.session.Path) // a group file may declare other inputs now
	switch paths = slices.DeleteFunc(paths, session.IsFolder); {
	case e.ui.Now.Before(e.notice.until):
	case len(paths) == 1 && session.Exists(paths[0]):
		e.notify("Reloaded " + filepath.Base(paths[0]))
	case len(paths) > 1:
		e.notify("Reloaded " + strconv.Itoa(len(paths)) + " files")
	}
}

func (e *editor) followEffectFile() {
	e.applyScript()
	switch s := e.session; {
	case s.Path == "":
	case !session.Exists(s.Path):
		s.History.MarkUnsaved() // this is the only copy now
		e.warn(s.Name() + " is no longer on disk. Save to write it again.")
	case !s.ChangedOnDisk():
	case !s.History.Dirty():
		e.reloadEffect()
	default:
		e.dialog = &question{
			title:   s.Name() + " has changed on disk",
			text:    "You have unsaved edits here. Reloading replaces them, and Undo brings them back.",
			answers: []answer{{"Reload", e.reloadEffect}, {"Keep mine", nil}},
		}
	}
}

func (e *editor) reloadEffect() {
	before := e.session.Document()
	if err := e.session.Reload(); err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		e.warn("Not reloaded: " + strings.TrimPrefix(first, filepath.Dir(e.session.Path)+string(filepath.Separator)))
		return
	}
	e.notify("Reloaded " + e.session.Name())
	for id, node := range e.session.Document().Nodes {
		if old := before.Nodes[id]; node.At == nil && (old == nil || old.At != nil) {
			// A canvas finds places for nodes only when it is made.
			e.session.History.Enter("")
			e.session.History.Enter("")
			e.canvas, e.graph = graph.NewCanvas(e.session.History, e.session.Path), graphPanel{}
			return
		}
	}
}
