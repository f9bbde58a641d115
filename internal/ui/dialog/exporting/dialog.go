// Package exporting is the Export dialog, and runs its jobs behind the editor.
package exporting

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/export"
	"mote/internal/triangles"
	"mote/internal/ui/dialog/filedialog"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Dialog edits the settings of every format in package export's table, and runs them.
type Dialog struct {
	owner   *Exports
	format  *export.Format
	drafts  map[*export.Format]export.Settings
	changed map[*export.Format]bool // whose settings differ from those in the document
	session *session.Session        // whose settings they are
	frame   int                     // of the preview
	outcome remark                  // of the last export, until a setting changes
	losses  []triangles.Loss        // of that export, and shown as long as its outcome is
	unread  bool                    // the outcome is a failure that came while the dialog was closed
	away    bool                    // another dialog is open on its behalf
	room    float32
	fields  widget.Fields
	places  map[string]geom.Rect // of the controls that are no fields, as last drawn
}

// Open shows the dialog.
func (x *Exports) Open() {
	d := x.dialog
	if d == nil || !x.job.Busy() && (!d.unread || d.session != x.model.Session) {
		d = newDialog(x)
	}
	d.unread, d.room = false, x.ui.Size.X
	x.dialog, x.ui.Dialog = d, d
}

func newDialog(x *Exports) *Dialog {
	doc := x.model.Session.Document()
	d := &Dialog{
		owner:   x,
		format:  export.Formats()[0],
		session: x.model.Session,
		frame:   cmp.Or(x.model.Clock.Frame, doc.LastFrame()/2),
		drafts:  map[*export.Format]export.Settings{},
		changed: map[*export.Format]bool{},
		places:  map[string]geom.Rect{},
	}
	d.fields = widget.NewFields(x.ui, func(text string) { d.outcome = remark{text, theme.Warning} })
	for _, format := range export.Formats() {
		settings, err := export.Stored(doc, x.model.Session.Path, format)
		if err != nil {
			d.outcome = remark{err.Error(), theme.Warning}
		}
		if settings.Output == "" {
			settings.Output = format.Suggest(cmp.Or(x.model.Session.Path, "untitled"))
		}
		if absolute, err := filepath.Abs(settings.Output); err == nil {
			settings.Output = absolute
		}
		d.drafts[format] = settings
		if format.Name == cmp.Or(doc.Export.Format, "flipbook") {
			d.format = format
		}
	}
	return d
}

// settings returns the settings of the chosen format.
func (d *Dialog) settings() export.Settings { return d.drafts[d.format] }

func (d *Dialog) change(settings export.Settings) {
	d.drafts[d.format], d.changed[d.format] = settings, true
	if d.fields.Typing == "" || d.outcome.Ink != theme.Warning { // a complaint about what was just typed stays
		d.outcome = remark{}
	}
}

func (d *Dialog) setOutput(path string) {
	settings := d.settings()
	settings.Output = path
	d.change(settings)
}

// keep puts what has changed into the document, as one step to undo. The chosen format comes last, as the one to repeat.
func (d *Dialog) keep(x *Exports) {
	if len(d.changed) == 0 || d.session != x.model.Session {
		return
	}
	x.model.Session.History.EndGesture()
	for _, format := range export.Formats() {
		if d.changed[format] && format != d.format {
			x.model.Edit(d.drafts[format].Store(x.model.Session.Path))
		}
	}
	x.model.Edit(d.settings().Store(x.model.Session.Path))
	x.model.Session.History.EndGesture()
	clear(d.changed)
}

// Width returns the width of the dialog's content.
func (d *Dialog) Width(*widget.Context) float32 { return min(1040, d.room-70) }

// Show draws the dialog, and acts on its buttons.
func (d *Dialog) Show(_ *widget.Context, col *widget.Column) {
	x := d.owner
	d.room = x.ui.Size.X
	busy, typing := x.job.Busy(), d.fields.Typing != ""
	x.ui.Heading(col, "Export")
	body := col.Take(max(min(440, x.ui.Size.Y-250), 120))
	col.Take(14)
	output := col.Take(theme.FieldHeight + 2)
	list, rest := body.CutLeft(min(160, body.Width()/5))
	options, preview := rest.CutRight(min(326, rest.Width()*0.47))

	d.fields.Begin()
	widget.Scrolling("formats", list, func(col *widget.Column) { d.formatRows(x.ui, col, busy) })
	if busy {
		widget.Sense("locked", output) // this takes the pointer from the controls, since it is sensed first
	}
	widget.Scrolling("options of "+d.format.Name, options, func(col *widget.Column) {
		if busy {
			widget.Sense("locked", options)
		}
		d.optionRows(x, col)
		if busy {
			x.ui.Paint().Fill(options, theme.Popup.Alpha(0.55), 0)
		}
	})
	d.outputRow(x, output, list.Width()+14)
	fault := d.settings().Check(x.model.Session.Document())
	d.previewPane(x, preview.Inset(14, 0), fault)
	d.fields.End()
	if typing {
		x.ui.Input.Take(glfw.KeyEnter) // it ends the typing, and no more
	}

	status := geom.Sized(col.Rest.Min.Shift(0, 10), col.Rest.Width()-250, 42)
	if busy {
		d.progress(x, status.Inset(0, 6))
		switch x.ui.DialogButtons(col, "Hide", "Cancel") {
		case 0:
			x.ui.Dialog = nil
		case 1:
			x.job.stop()
		}
		return
	}
	d.status(x, status, fault)
	switch x.ui.DialogButtons(col, "Export", "Close") {
	case 0:
		d.confirm(x)
	case 1:
		d.keep(x)
		x.ui.Dialog = nil
	}
}

func (d *Dialog) formatRows(ui *widget.Context, col *widget.Column, locked bool) {
	for _, format := range export.Formats() {
		row, p, ink := col.Take(32), ui.Paint(), theme.TextSoft
		col.Take(2)
		d.places[format.Name] = row
		t := widget.Sense(format.Name, row)
		switch {
		case format == d.format:
			ink = theme.Text
			p.Fill(row, theme.Selection, theme.Rounding)
		case locked:
			ink = theme.TextFaint
		case t.Clicked:
			d.format, d.outcome = format, remark{}
		case t.Hovered:
			p.Fill(row, theme.Field, theme.Rounding)
		}
		p.Text(row.Inset(12, 0), widget.AlignLeft, ink, format.Label)
	}
}

func (d *Dialog) outputRow(x *Exports, row geom.Rect, indent float32) {
	s, p := d.settings(), x.ui.Paint()
	label, row := row.CutLeft(indent)
	browse, field := row.CutRight(100)
	field.Max.X -= 8
	p.Text(label.Inset(12, 0), widget.AlignLeft, theme.Text, "Write to")
	if !d.fields.TypeIn("output", field, s.Output, func(text string) {
		text = strings.TrimSpace(text)
		if text != "" {
			folder := session.Browser{Folder: filepath.Dir(s.Output)}
			d.setOutput(d.completed(folder.Resolve(text)))
		}
	}) {
		t := widget.Sense("output", field)
		p.Fill(field, t.Shade(theme.Field), theme.Rounding)
		p.Text(field.Inset(8, 0), widget.AlignLeft, theme.Text, x.ui.Tail(s.Output, field.Width()-16))
		if t.Clicked {
			d.fields.Clicked("output", s.Output)
		}
	}
	if x.ui.Button("Browse…", browse, theme.FieldHot) {
		d.away = true
		chooser := &filedialog.Dialog{
			Title:       "Export to",
			Verb:        "Choose",
			Saving:      true,
			ChoosesOnly: true,
			Name:        filepath.Base(s.Output),
			Accept: func(path string) error {
				d.setOutput(d.completed(path))
				return nil
			},
		}
		chooser.Open(x.ui, x.model, filepath.Dir(s.Output), s.Format.Extensions...)
	}
}

// completed gives a path the name, the extension and the frame's number that it lacks.
func (d *Dialog) completed(path string) string {
	if session.IsFolder(path) {
		return filepath.Join(path, filepath.Base(d.settings().Output))
	}
	stem, extension := strings.TrimSuffix(path, filepath.Ext(path)), filepath.Ext(path)
	if d.format.Sequence && !strings.Contains(filepath.Base(path), "#") {
		stem += "_####"
	}
	return stem + cmp.Or(extension, d.settings().Extension(), d.format.Extensions[0])
}

// confirm starts the export, asking first if it would replace files.
func (d *Dialog) confirm(x *Exports) {
	s, doc := d.settings(), x.model.Session.Document()
	if s.Check(doc) != nil {
		return
	}
	const mostLookedAt = 100_000 // so that a slip of a digit does not freeze the window
	var existing []string
	for i := range min(s.FileCount(doc), mostLookedAt) {
		if info, err := os.Stat(s.FileAt(doc, i)); err == nil && !info.IsDir() {
			existing = append(existing, info.Name())
		}
	}
	if len(existing) == 0 {
		d.start(x)
		return
	}
	ask := &widget.Question{
		Title:   "Replace " + existing[0] + "?",
		Text:    "A file of that name is already in " + filepath.Dir(s.Output) + ".",
		Answers: []widget.Answer{{Label: "Replace", Then: func() { d.start(x) }}, {Label: "Cancel"}},
	}
	if more := len(existing) - 1; more > 0 {
		ask.Title = "Replace " + format.Counted(len(existing), "file") + "?"
		ask.Text = fmt.Sprintf("%s and %s more are already in %s.", existing[0], format.Grouped(more), filepath.Dir(s.Output))
	}
	x.ui.Dialog, d.away = ask, true
}

func (d *Dialog) start(x *Exports) {
	d.changed[d.format], d.outcome = true, remark{}
	d.keep(x)
	if x.preview.runner.Busy() {
		x.preview.runner.stop()
		x.preview.begun = false
	}
	if err := x.job.start(x, d.settings(), export.Run); err != nil {
		d.finish(jobOutcome{err: err})
	}
}
