package ui

import (
	"errors"
	"path/filepath"
	"slices"

	"mote/assets"
	"mote/internal/bundle/archive"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/texture"
	"mote/internal/ui/format"
	"mote/internal/ui/session"
)

func (e *editor) newEffect() { e.afterSaving(func() { e.open(effect.New(), "") }) }

func (e *editor) quit() {
	if offer, open := e.dialog.(*recoveryDialog); open {
		offer.release()
	}
	if finish := func() { e.done = true }; !e.askToStopExport(finish) {
		e.afterSaving(finish)
	}
}

func (e *editor) openExample(name string) {
	data, _ := assets.Example(name)
	doc, err := effect.Parse(name, data)
	if err != nil {
		e.report("The example cannot be opened", err)
		return
	}
	e.afterSaving(func() { e.open(doc, "") })
}

func (e *editor) chooseAndOpen() {
	e.chooseFile(&fileDialog{title: "Open an effect", verb: "Open", accept: e.openFile}, "", session.Extension, archive.Extension)
}

// openFile asks about unsaved changes only once the other file has been read, so that a failure costs nothing.
func (e *editor) openFile(path string) error {
	if _, err := effect.Load(path); err != nil {
		return err
	}
	e.afterSaving(func() {
		// The answer may have been to save over this very file.
		if doc, err := effect.Load(path); err != nil {
			e.report(filepath.Base(path)+" cannot be opened", err)
		} else {
			e.open(doc, path)
		}
	})
	return nil
}

func (e *editor) openOrReport(path string) {
	if err := e.openFile(path); err != nil {
		e.report(filepath.Base(path)+" cannot be opened", err)
	}
}

// afterSaving runs something that loses the document, once the user has saved or given up any changes.
func (e *editor) afterSaving(then func()) {
	if !e.session.History.Dirty() {
		then()
		return
	}
	e.dialog = &question{
		title: "Save the changes to " + e.session.Name() + "?",
		text:  "They will be lost otherwise.",
		answers: []answer{
			{"Save", func() { e.save(then) }},
			{"Cancel", nil},
			{"Don't save", then},
		},
	}
}

// save writes the document, and runs then, if it is not nil, only if that worked.
func (e *editor) save(then func()) {
	switch {
	case e.session.Path == "" || e.session.InBundle():
		e.saveAs(then)
	case e.session.ChangedOnDisk():
		e.dialog = &question{
			title:   e.session.Name() + " has changed on disk",
			text:    "Something else has written it since it was opened or saved here. Overwriting it loses those changes.",
			answers: []answer{{"Save as…", func() { e.saveAs(then) }}, {"Cancel", nil}, {"Overwrite", func() { e.overwrite(then) }}},
		}
	default:
		e.overwrite(then)
	}
}

func (e *editor) overwrite(then func()) {
	if err := e.write(e.session.Path, then); err != nil {
		e.dialog = &question{
			title:   "The effect was not saved",
			text:    format.Sentence(err.Error()),
			answers: []answer{{"Save as…", func() { e.saveAs(then) }}, {"Cancel", nil}},
		}
	}
}

func (e *editor) saveAs(then func()) {
	e.chooseFile(&fileDialog{
		title: "Save the effect as", verb: "Save", saving: true, name: session.WithExtension(e.session.Name()),
		accept: func(path string) error {
			if e.session.IsHome(path) && e.session.ChangedOnDisk() {
				e.save(then) // which asks
				return nil
			}
			return e.write(path, then)
		},
	}, "", session.Extension)
}

func (e *editor) write(path string, then func()) error {
	if err := e.session.Save(path); err != nil {
		return err
	}
	e.canvas.SetFile(path)
	e.noteRecent(path)
	e.notify("Saved " + e.session.Name())
	if then != nil {
		then()
	}
	return nil
}

// assetKinds says how to browse for each kind of input that names a file.
var assetKinds = map[nodes.Kind]struct {
	title      string
	extensions []string
	drawnBy    string // the type of node that a dropped one makes
}{
	nodes.MeshPath:  {"Choose a mesh file", []string{".obj", ".gltf", ".glb"}, "render.mesh"},
	nodes.ImagePath: {"Choose an image file", texture.Extensions(), "render.billboard"},
}

// askToUnpack reports whether the document is a bundle's, which can use no file from outside until it is saved.
func (e *editor) askToUnpack() bool {
	if !e.session.InBundle() {
		return false
	}
	e.dialog = &question{
		title:   "A bundle uses only its own files",
		text:    "Save it as an effect first. Its files are unpacked into a folder beside that.",
		answers: []answer{{"Save as…", func() { e.saveAs(nil) }}, {"Cancel", nil}},
	}
	return true
}

// chooseAsset starts beside the current file, and passes set the path to store.
func (e *editor) chooseAsset(input *nodes.Input, current string, set func(path string)) {
	if e.askToUnpack() {
		return
	}
	kind := assetKinds[input.Kind]
	e.chooseFile(&fileDialog{title: kind.title, verb: "Choose", accept: func(path string) error {
		if !session.Exists(path) {
			return errors.New("there is no such file")
		}
		if path = e.session.AssetPath(path); slices.Contains(input.Choices, path) {
			path = "./" + path // or it would name the built-in
		}
		set(path)
		return nil
	}}, filepath.Dir(current), kind.extensions...)
}

func (e *editor) report(title string, err error) {
	e.dialog = &question{title: title, text: err.Error(), answers: []answer{{"OK", nil}}}
}
