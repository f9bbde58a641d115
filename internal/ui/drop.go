package ui

import (
	"path/filepath"
	"slices"
	"strings"

	"mote/internal/asset/archive"
	"mote/internal/asset/imagefile"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/ui/dialog/filedialog"
	"mote/internal/ui/dialog/start"
	"mote/internal/ui/graph"
	"mote/internal/ui/model"
	"mote/internal/ui/session"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// drops takes the files that are dropped on the window.
type drops struct {
	ui          *widget.Context
	model       *model.Model
	files       *files
	applyScript func()

	waiting []string // for the end of the next update
}

// take uses the waiting files, and reports whether there were any.
func (d *drops) take() bool {
	paths := d.waiting
	if len(paths) == 0 {
		return false
	}
	d.waiting = nil
	d.use(paths)
	return true
}

// use opens an effect, or gives images and meshes to nodes.
func (d *drops) use(paths []string) {
	switch open := d.ui.Dialog.(type) {
	case nil, *start.Screen:
		d.ui.Dialog = nil
	case *filedialog.Dialog:
		open.GoTo(paths[0])
		return
	default:
		d.model.Warn("Answer the question first, and drop the file again")
		return
	}
	d.applyScript()
	isEffect := func(path string) bool { return session.WithExtension(path) == path || archive.Named(path) }
	if at := slices.IndexFunc(paths, isEffect); at >= 0 {
		d.files.openOrReport(paths[at])
		return
	}
	if d.files.askToUnpack() {
		return
	}
	var placed []schema.Kind
	for _, path := range paths {
		kind := assetKindOf(path)
		if kind == "" {
			d.model.Warn(filepath.Base(path) + " is not an effect, an OBJ or glTF mesh, or a " + imagefile.FormatNames + " image")
			continue
		}
		// A second file of a kind must not replace the first.
		stored := d.model.Session.AssetPath(path)
		if slices.Contains(placed, kind) || !d.giveToSelection(kind, stored) {
			d.addNodeFor(kind, stored)
		}
		placed = append(placed, kind)
	}
}

func assetKindOf(path string) schema.Kind {
	for kind, asset := range control.AssetKinds {
		if slices.Contains(asset.Extensions, strings.ToLower(filepath.Ext(path))) && !session.IsFolder(path) {
			return kind
		}
	}
	return ""
}

func setAsset(box *graph.Box, kind schema.Kind, path string) (edit effect.Edit, takes bool) {
	for _, input := range box.Type.Inputs {
		if input.Kind == kind {
			return effect.SetInput(box.ID, input.Name, effect.TextOf(path)), true
		}
	}
	return edit, false
}

// giveToSelection reports whether any selected node takes such a file.
func (d *drops) giveToSelection(kind schema.Kind, path string) bool {
	var edits []effect.Edit
	for _, box := range d.model.Canvas.Selection() {
		if edit, takes := setAsset(box, kind, path); takes {
			edits = append(edits, edit)
		}
	}
	if len(edits) > 0 {
		d.model.Session.History.Do(effect.Together("Use "+filepath.Base(path), edits...))
		d.model.Notify("Now using " + filepath.Base(path))
	}
	return len(edits) > 0
}

// addNodeFor makes a renderer of a file, and wires it to the selected system or the only one.
func (d *drops) addNodeFor(kind schema.Kind, path string) {
	history, view := d.model.Session.History, &d.model.Canvas.View
	isOther := func(box *graph.Box) bool { return box.Type.Name != schema.SystemType }
	systems := slices.DeleteFunc(d.model.Canvas.Selection(), isOther)
	if len(systems) == 0 {
		systems = slices.DeleteFunc(slices.Clone(d.model.Canvas.Model().Boxes), isOther)
	}
	at := widget.Pointer()
	if !view.Area.Contains(at) {
		at = view.Area.Center()
	}
	t := nodes.Lookup(control.AssetKinds[kind].DrawnBy)
	d.model.Canvas.Add(t, view.ToCanvas(at), nil)
	added := d.model.Canvas.Selection()[0]
	edit, _ := setAsset(added, kind, path)
	if len(systems) == 1 {
		edit = effect.Together("", edit, effect.ConnectList(systems[0].ID, "renderers", added.ID))
	}
	// All of it is one step to undo.
	finished := edit.Apply(history.Graph()).Leave()
	history.Undo()
	history.Do(effect.Become("Add "+t.Title, finished))
	d.model.Notify("Added a node for " + filepath.Base(path))
}
