package ui

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/assets"
	"mote/internal/asset/archive"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/ui/dialog/exporting"
	"mote/internal/ui/dialog/filedialog"
	"mote/internal/ui/dialog/recovery"
	"mote/internal/ui/dialog/start"
	"mote/internal/ui/format"
	"mote/internal/ui/model"
	"mote/internal/ui/session"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// files has the commands that open, save and leave the document, and asks before any of them loses work.
type files struct {
	ui      *widget.Context
	model   *model.Model
	exports *exporting.Exports
	open    func(doc *effect.Document, path string) // replaces the document, with no question
	exit    func()                                  // ends the editor, with no question
}

func (f *files) newEffect() { f.afterSaving(func() { f.open(effect.New(), "") }) }

func (f *files) quit() {
	if offer, open := f.ui.Dialog.(*recovery.Dialog); open {
		offer.Release()
	}
	if !f.exports.Busy() {
		f.afterSaving(f.exit)
		return
	}
	f.ui.Dialog = &widget.Question{
		Title: "Quit during the export?", Text: "It will stop, and write no file.",
		Answers: []widget.Answer{{Label: "Quit", Then: func() { f.afterSaving(f.exit) }}, {Label: "Cancel"}},
	}
}

func (f *files) openExample(name string) {
	data, _ := assets.Example(name)
	doc, err := effect.Parse(name, data)
	if err != nil {
		f.ui.Report("The example cannot be opened", err)
		return
	}
	f.afterSaving(func() { f.open(doc, "") })
}

func (f *files) chooseAndOpen() {
	d := &filedialog.Dialog{Title: "Open an effect", Verb: "Open", Accept: f.openFile}
	d.Open(f.ui, f.model, "", session.Extension, archive.Extension)
}

// openFile asks about unsaved changes only once the other file has been read, so that a failure costs nothing.
func (f *files) openFile(path string) error {
	if _, err := effect.Load(path); err != nil {
		return err
	}
	f.afterSaving(func() {
		// The answer may have been to save over this very file.
		if doc, err := effect.Load(path); err != nil {
			f.ui.Report(filepath.Base(path)+" cannot be opened", err)
		} else {
			f.open(doc, path)
		}
	})
	return nil
}

func (f *files) openOrReport(path string) {
	if err := f.openFile(path); err != nil {
		f.ui.Report(filepath.Base(path)+" cannot be opened", err)
	}
}

// afterSaving runs something that loses the document, once the user has saved or given up any changes.
func (f *files) afterSaving(then func()) {
	if !f.model.Session.History.Dirty() {
		then()
		return
	}
	f.ui.Dialog = &widget.Question{
		Title: "Save the changes to " + f.model.Session.Name() + "?",
		Text:  "They will be lost otherwise.",
		Answers: []widget.Answer{
			{Label: "Save", Then: func() { f.save(then) }},
			{Label: "Cancel"},
			{Label: "Don't save", Then: then},
		},
	}
}

// save writes the document, and runs then, if it is not nil, only if that worked.
func (f *files) save(then func()) {
	switch {
	case f.model.Session.Path == "" || f.model.Session.InBundle():
		f.saveAs(then)
	case f.model.Session.ChangedOnDisk():
		f.ui.Dialog = &widget.Question{
			Title: f.model.Session.Name() + " has changed on disk",
			Text:  "Something else has written it since it was opened or saved here. Overwriting it loses those changes.",
			Answers: []widget.Answer{
				{Label: "Save as…", Then: func() { f.saveAs(then) }},
				{Label: "Cancel"},
				{Label: "Overwrite", Then: func() { f.overwrite(then) }},
			},
		}
	default:
		f.overwrite(then)
	}
}

func (f *files) overwrite(then func()) {
	if err := f.write(f.model.Session.Path, then); err != nil {
		f.ui.Dialog = &widget.Question{
			Title:   "The effect was not saved",
			Text:    format.Sentence(err.Error()),
			Answers: []widget.Answer{{Label: "Save as…", Then: func() { f.saveAs(then) }}, {Label: "Cancel"}},
		}
	}
}

func (f *files) saveAs(then func()) {
	d := &filedialog.Dialog{
		Title: "Save the effect as", Verb: "Save", Saving: true, Name: session.WithExtension(f.model.Session.Name()),
		Accept: func(path string) error {
			if f.model.Session.IsHome(path) && f.model.Session.ChangedOnDisk() {
				f.save(then) // which asks
				return nil
			}
			return f.write(path, then)
		},
	}
	d.Open(f.ui, f.model, "", session.Extension)
}

func (f *files) write(path string, then func()) error {
	if err := f.model.Session.Save(path); err != nil {
		return err
	}
	f.model.Canvas.SetFile(path)
	f.model.NoteRecent(path)
	f.model.Notify("Saved " + f.model.Session.Name())
	if then != nil {
		then()
	}
	return nil
}

// askToUnpack reports whether the document is a bundle's, which can use no file from outside until it is saved.
func (f *files) askToUnpack() bool {
	if !f.model.Session.InBundle() {
		return false
	}
	f.ui.Dialog = &widget.Question{
		Title:   "A bundle uses only its own files",
		Text:    "Save it as an effect first. Its files are unpacked into a folder beside that.",
		Answers: []widget.Answer{{Label: "Save as…", Then: func() { f.saveAs(nil) }}, {Label: "Cancel"}},
	}
	return true
}

// chooseAsset starts beside the current file, and passes set the path to store.
func (f *files) chooseAsset(input *schema.Input, current string, set func(path string)) {
	if f.askToUnpack() {
		return
	}
	kind := control.AssetKinds[input.Kind]
	d := &filedialog.Dialog{Title: kind.Title, Verb: "Choose", Accept: func(path string) error {
		if !session.Exists(path) {
			return errors.New("there is no such file")
		}
		path = f.model.Session.AssetPath(path)
		if slices.Contains(input.Choices, path) {
			path = "./" + path // or it would name the built-in
		}
		set(path)
		return nil
	}}
	d.Open(f.ui, f.model, filepath.Dir(current), kind.Extensions...)
}

func (f *files) openCommands() []widget.Command {
	var examples []widget.Command
	for _, name := range assets.Examples() {
		examples = append(examples, widget.Command{Name: start.ExampleTitle(name), Run: func() { f.openExample(name) }})
	}
	return []widget.Command{
		{Name: "New", Keys: []widget.Chord{widget.Ctrl(glfw.KeyN)}, Run: f.newEffect},
		{Name: "Open…", Keys: []widget.Chord{widget.Ctrl(glfw.KeyO)}, Run: f.chooseAndOpen},
		{Name: "Examples", Items: examples},
	}
}

func (f *files) saveCommands() []widget.Command {
	return []widget.Command{
		{Name: "Save", Keys: []widget.Chord{widget.Ctrl(glfw.KeyS)}, Run: func() { f.save(nil) }},
		{Name: "Save as…", Keys: []widget.Chord{widget.CtrlShift(glfw.KeyS)}, Run: func() { f.saveAs(nil) }},
	}
}

func (f *files) recentCommands() (commands []widget.Command) {
	for _, path := range f.model.RecentFiles() {
		name := filepath.Base(path) + "   " + f.ui.Tail(filepath.Dir(path), 280)
		commands = append(commands, widget.Command{Name: name, Run: func() { f.openOrReport(path) }})
	}
	if len(commands) > 0 {
		commands = append(commands, widget.Command{}, widget.Command{Name: "Clear the list", Run: f.model.ClearRecent})
	}
	return commands
}
