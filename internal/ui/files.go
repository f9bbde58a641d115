package ui

import (
	"mote/assets"
	"mote/internal/effect"
)

func (e *editor) newEffect() { e.afterSaving(func() { e.open(effect.New(), "") }) }

func (e *editor) quit() { e.afterSaving(func() { e.done = true }) }

func (e *editor) openExample(name string) {
	data, _ := assets.Example(name)
	doc, err := effect.Parse(name, data)
	if err != nil {
		e.report("The example cannot be opened", err)
		return
	}
	e.afterSaving(func() { e.open(doc, "") })
}

// chooseAndOpen asks about unsaved changes only once the other file has been read, so that a failure costs nothing.
func (e *editor) chooseAndOpen() {
	e.chooseFile(false, func(path string) error {
		doc, err := effect.Load(path)
		if err == nil {
			e.afterSaving(func() { e.open(doc, path) })
		}
		return err
	})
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
	if e.session.Path == "" {
		e.saveAs(then)
	} else if err := e.write(e.session.Path, then); err != nil {
		e.dialog = &question{
			title:   "The effect was not saved",
			text:    sentence(err.Error()),
			answers: []answer{{"Save as…", func() { e.saveAs(then) }}, {"Cancel", nil}},
		}
	}
}

func (e *editor) saveAs(then func()) {
	e.chooseFile(true, func(path string) error { return e.write(path, then) })
}

func (e *editor) write(path string, then func()) error {
	if err := e.session.Save(path); err != nil {
		return err
	}
	e.notify("Saved " + e.session.Name())
	if then != nil {
		then()
	}
	return nil
}

func (e *editor) report(title string, err error) {
	e.dialog = &question{title: title, text: err.Error(), answers: []answer{{"OK", nil}}}
}
