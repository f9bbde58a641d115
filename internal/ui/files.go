package ui

import (
	"errors"
	"path/filepath"
	"slices"

	"mote/assets"
	"mote/internal/asset/archive"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/ui/dialog/filedialog"
	"mote/internal/ui/dialog/recovery"
	"mote/internal/ui/format"
	"mote/internal/ui/session"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

func (e *editor) newEffect() { e.afterSaving(func() { e.open(effect.New(), "") }) }

func (e *editor) quit() {
	if offer, open := e.ui.Dialog.(*recovery.Dialog); open {
		offer.Release()
	}
	if finish := func() { e.done = true }; !e.askToStopExport(finish) {
		e.afterSaving(finish)
	}
}

func (e *editor) openExample(name string) {
	data, _ := assets.Example(name)
	doc, err := effect.Parse(name, data)
	if err != nil {
		e.ui.Report("The example cannot be opened", err)
		return
	}
	e.afterSaving(func() { e.open(doc, "") })
}

func (e *editor) chooseAndOpen() {
	e.chooseFile(
		&filedialog.Dialog{Title: "Open an effect", Verb: "Open", Accept: e.openFile},
		"",
		session.Extension,
		archive.Extension,
	)
}

// openFile asks about unsaved changes only once the other file has been read, so that a failure costs nothing.
func (e *editor) openFile(path string) error {
	if _, err := effect.Load(path); err != nil {
		return err
	}
	e.afterSaving(func() {
		// The answer may have been to save over this very file.
		if doc, err := effect.Load(path); err != nil {
			e.ui.Report(filepath.Base(path)+" cannot be opened", err)
		} else {
			e.open(doc, path)
		}
	})
	return nil
}

func (e *editor) openOrReport(path string) {
	if err := e.openFile(path); err != nil {
		e.ui.Report(filepath.Base(path)+" cannot be opened", err)
	}
}

// afterSaving runs something that loses the document, once the user has saved or given up any changes.
func (e *editor) afterSaving(then func()) {
	if !e.model.Session.History.Dirty() {
		then()
		return
	}
	e.ui.Dialog = &widget.Question{
		Title: "Save the changes to " + e.model.Session.Name() + "?",
		Text:  "They will be lost otherwise.",
		Answers: []widget.Answer{
			{Label: "Save", Then: func() { e.save(then) }},
			{Label: "Cancel"},
			{Label: "Don't save", Then: then},
		},
	}
}

// save writes the document, and runs then, if it is not nil, only if that worked.
func (e *editor) save(then func()) {
	switch {
	case e.model.Session.Path == "" || e.model.Session.InBundle():
		e.saveAs(then)
	case e.model.Session.ChangedOnDisk():
		e.ui.Dialog = &widget.Question{
			Title: e.model.Session.Name() + " has changed on disk",
			Text:  "Something else has written it since it was opened or saved here. Overwriting it loses those changes.",
			Answers: []widget.Answer{
				{Label: "Save as…", Then: func() { e.saveAs(then) }},
				{Label: "Cancel"},
				{Label: "Overwrite", Then: func() { e.overwrite(then) }},
			},
		}
	default:
		e.overwrite(then)
	}
}

func (e *editor) overwrite(then func()) {
	if err := e.write(e.model.Session.Path, then); err != nil {
		e.ui.Dialog = &widget.Question{
			Title:   "The effect was not saved",
			Text:    format.Sentence(err.Error()),
			Answers: []widget.Answer{{Label: "Save as…", Then: func() { e.saveAs(then) }}, {Label: "Cancel"}},
		}
	}
}

func (e *editor) saveAs(then func()) {
	e.chooseFile(&filedialog.Dialog{
		Title: "Save the effect as", Verb: "Save", Saving: true, Name: session.WithExtension(e.model.Session.Name()),
		Accept: func(path string) error {
			if e.model.Session.IsHome(path) && e.model.Session.ChangedOnDisk() {
				e.save(then) // which asks
				return nil
			}
			return e.write(path, then)
		},
	}, "", session.Extension)
}

func (e *editor) write(path string, then func()) error {
	if err := e.model.Session.Save(path); err != nil {
		return err
	}
	e.model.Canvas.SetFile(path)
	e.model.NoteRecent(path)
	e.model.Notify("Saved " + e.model.Session.Name())
	if then != nil {
		then()
	}
	return nil
}

// askToUnpack reports whether the document is a bundle's, which can use no file from outside until it is saved.
func (e *editor) askToUnpack() bool {
	if !e.model.Session.InBundle() {
		return false
	}
	e.ui.Dialog = &widget.Question{
		Title:   "A bundle uses only its own files",
		Text:    "Save it as an effect first. Its files are unpacked into a folder beside that.",
		Answers: []widget.Answer{{Label: "Save as…", Then: func() { e.saveAs(nil) }}, {Label: "Cancel"}},
	}
	return true
}

// chooseAsset starts beside the current file, and passes set the path to store.
func (e *editor) chooseAsset(input *schema.Input, current string, set func(path string)) {
	if e.askToUnpack() {
		return
	}
	kind := control.AssetKinds[input.Kind]
	e.chooseFile(&filedialog.Dialog{Title: kind.Title, Verb: "Choose", Accept: func(path string) error {
		if !session.Exists(path) {
			return errors.New("there is no such file")
		}
		path = e.model.Session.AssetPath(path)
		if slices.Contains(input.Choices, path) {
			path = "./" + path // or it would name the built-in
		}
		set(path)
		return nil
	}}, filepath.Dir(current), kind.Extensions...)
}

// chooseFile opens the file dialog in a folder, given relative to the effect's.
func (e *editor) chooseFile(d *filedialog.Dialog, folder string, extensions ...string) {
	d.Open(e.ui, e.model, folder, extensions...)
}

// askToStopExport reports whether quitting must wait for an answer, since an export is running.
func (e *editor) askToStopExport(quit func()) bool {
	if !e.exports.Job.Busy() {
		return false
	}
	e.ui.Dialog = &widget.Question{
		Title: "Quit during the export?", Text: "It will stop, and write no file.",
		Answers: []widget.Answer{{Label: "Quit", Then: func() { e.afterSaving(quit) }}, {Label: "Cancel"}},
	}
	return true
}
