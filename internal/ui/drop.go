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
	"mote/internal/ui/session"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// takeDropped opens an effect that was dropped on the window, or puts images and meshes to use.
func (e *editor) takeDropped(paths []string) {
	switch open := e.ui.Dialog.(type) {
	case nil, *start.Screen:
		e.ui.Dialog = nil
	case *filedialog.Dialog:
		open.GoTo(paths[0])
		return
	default:
		e.model.Warn("Answer the question first, and drop the file again")
		return
	}
	e.script.Apply()
	if at := slices.IndexFunc(
		paths,
		func(path string) bool { return session.WithExtension(path) == path || archive.Named(path) },
	); at >= 0 {
		e.openOrReport(paths[at])
		return
	}
	if e.askToUnpack() {
		return
	}
	var placed []schema.Kind
	for _, path := range paths {
		kind := assetKindOf(path)
		if kind == "" {
			e.model.Warn(filepath.Base(path) + " is not an effect, an OBJ or glTF mesh, or a " + imagefile.FormatNames + " image")
			continue
		}
		// A second file of a kind must not replace the first.
		if stored := e.model.Session.AssetPath(path); slices.Contains(placed, kind) || !e.giveToSelection(kind, stored) {
			e.addNodeFor(kind, stored)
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
func (e *editor) giveToSelection(kind schema.Kind, path string) bool {
	var edits []effect.Edit
	for _, box := range e.model.Canvas.Selection() {
		if edit, takes := setAsset(box, kind, path); takes {
			edits = append(edits, edit)
		}
	}
	if len(edits) > 0 {
		e.model.Session.History.Do(effect.Together("Use "+filepath.Base(path), edits...))
		e.model.Notify("Now using " + filepath.Base(path))
	}
	return len(edits) > 0
}

// addNodeFor makes a renderer of a file, and wires it to the selected system or the only one.
func (e *editor) addNodeFor(kind schema.Kind, path string) {
	history, view := e.model.Session.History, &e.model.Canvas.View
	isOther := func(box *graph.Box) bool { return box.Type.Name != "system" }
	systems := slices.DeleteFunc(e.model.Canvas.Selection(), isOther)
	if len(systems) == 0 {
		systems = slices.DeleteFunc(slices.Clone(e.model.Canvas.Model().Boxes), isOther)
	}
	at := widget.Pointer()
	if !view.Area.Contains(at) {
		at = view.Area.Center()
	}
	t := nodes.Lookup(control.AssetKinds[kind].DrawnBy)
	e.model.Canvas.Add(t, view.ToCanvas(at), nil)
	added := e.model.Canvas.Selection()[0]
	edit, _ := setAsset(added, kind, path)
	if len(systems) == 1 {
		edit = effect.Together("", edit, effect.ConnectList(systems[0].ID, "renderers", added.ID))
	}
	// All of it is one step to undo.
	finished := edit.Apply(history.Graph()).Leave()
	history.Undo()
	history.Do(effect.Become("Add "+t.Title, finished))
	e.model.Notify("Added a node for " + filepath.Base(path))
}
