package ui

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/graph"
	"mote/internal/ui/model"
	"mote/internal/ui/session"
	"mote/internal/ui/widget"
	"mote/internal/watch"
)

// disk follows the changes that other programs make to the effect's file and to its assets.
type disk struct {
	ui        *widget.Context
	model     *model.Model
	workspace *Workspace
	watcher   *watch.Watcher

	effectChanged bool // and the user has been too busy to be told
}

// follow acts on the changes since the last update, and reports whether it did.
func (d *disk) follow() (acted bool) {
	changes := d.watcher.Take()
	if len(changes.Assets) > 0 {
		d.reloadAssets(changes.Assets)
	}
	busy := d.ui.Dialog != nil || imgui.IsAnyMouseDown() || d.ui.Fields.Typing != ""
	d.effectChanged = d.effectChanged || changes.Effect
	if d.effectChanged && !busy {
		d.effectChanged = false
		d.followEffectFile()
		return true
	}
	return len(changes.Assets) > 0
}

func (d *disk) reloadAssets(paths []string) {
	d.model.Session.ReloadAssets()
	d.model.Canvas.SetFile(d.model.Session.Path) // a group file may declare other inputs now
	paths = slices.DeleteFunc(paths, session.IsFolder)
	switch {
	case d.ui.Now.Before(d.model.Notice.Until):
	case len(paths) == 1 && session.Exists(paths[0]):
		d.model.Notify("Reloaded " + filepath.Base(paths[0]))
	case len(paths) > 1:
		d.model.Notify("Reloaded " + strconv.Itoa(len(paths)) + " files")
	}
}

func (d *disk) followEffectFile() {
	d.workspace.Script.Apply()
	switch s := d.model.Session; {
	case s.Path == "":
	case !session.Exists(s.Path):
		s.History.MarkUnsaved() // this is the only copy now
		d.model.Warn(s.Name() + " is no longer on disk. Save to write it again.")
	case !s.ChangedOnDisk():
	case !s.History.Dirty():
		d.reloadEffect()
	default:
		d.ui.Dialog = &widget.Question{
			Title:   s.Name() + " has changed on disk",
			Text:    "You have unsaved edits here. Reloading replaces them, and Undo brings them back.",
			Answers: []widget.Answer{{Label: "Reload", Then: d.reloadEffect}, {Label: "Keep mine"}},
		}
	}
}

func (d *disk) reloadEffect() {
	before := d.model.Session.Document()
	if err := d.model.Session.Reload(); err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		d.model.Warn("Not reloaded: " + strings.TrimPrefix(first, filepath.Dir(d.model.Session.Path)+string(filepath.Separator)))
		return
	}
	d.model.Notify("Reloaded " + d.model.Session.Name())
	for id, node := range d.model.Session.Document().Nodes {
		if old := before.Nodes[id]; node.At == nil && (old == nil || old.At != nil) {
			// A canvas finds places for nodes only when it is made.
			d.model.Session.History.Enter("")
			d.model.Session.History.Enter("")
			d.model.Canvas, d.model.Trail = graph.NewCanvas(d.model.Session.History, d.model.Session.Path), nil
			d.workspace.Graph.Reset()
			return
		}
	}
}
