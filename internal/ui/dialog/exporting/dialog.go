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
	Format  *export.Format
	drafts  map[*export.Format]export.Settings
	changed map[*export.Format]bool // since they were kept in the document
	session *session.Session        // whose settings they are
	frame   int                     // of the preview
	Outcome Remark                  // of the last export, until a setting changes
	unread  bool                    // that is a failure that came while the dialog was closed
	away    bool                    // another dialog is open on its behalf
	room    float32
	Fields  widget.Fields
	Places  map[string]geom.Rect // of the controls that are no fields, as last drawn
}

// Open shows the dialog.
func (x *Exports) Open() {
	d := x.Dialog
	if d == nil || !x.Job.Busy() && (!d.unread || d.session != x.model.Session) {
		d = newDialog(x)
	}
	d.unread, d.room = false, x.ui.Size.X
	x.Dialog, x.ui.Dialog = d, d
}

func newDialog(x *Exports) *Dialog {
	doc := x.model.Session.Document()
	d := &Dialog{
		owner:   x,
		Format:  export.Formats()[0],
		session: x.model.Session,
		frame:   cmp.Or(x.model.Clock.Frame, doc.LastFrame()/2),
		drafts:  map[*export.Format]export.Settings{},
		changed: map[*export.Format]bool{},
		Places:  map[string]geom.Rect{},
	}
	d.Fields = widget.NewFields(x.ui, func(text string) { d.Outcome = Remark{text, theme.Warning} })
	for _, format := range export.Formats() {
		settings, err := export.Stored(doc, x.model.Session.Path, format)
		if err != nil {
			d.Outcome = Remark{err.Error(), theme.Warning}
		}
		if settings.Output == "" {
			settings.Output = format.Suggest(cmp.Or(x.model.Session.Path, "untitled"))
		}
		if absolute, err := filepath.Abs(settings.Output); err == nil {
			settings.Output = absolute
		}
		d.drafts[format] = settings
		if format.Name == cmp.Or(doc.Export.Format, "flipbook") {
			d.Format = format
		}
	}
	return d
}

// Settings returns the settings of the chosen format.
func (d *Dialog) Settings() export.Settings { return d.drafts[d.Format] }

func (d *Dialog) change(settings export.Settings) {
	d.drafts[d.Format], d.changed[d.Format] = settings, true
	if d.Fields.Typing == "" || d.Outcome.Ink != theme.Warning { // a complaint about what was just typed stays
		d.Outcome = Remark{}
	}
}

func (d *Dialog) setOutput(path string) {
	settings := d.Settings()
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
		if d.changed[format] && format != d.Format {
			x.model.Edit(d.drafts[format].Store(x.model.Session.Path))
		}
	}
	x.model.Edit(d.Settings().Store(x.model.Session.Path))
	x.model.Session.History.EndGesture()
	clear(d.changed)
}

// Width returns the width of the dialog's content.
func (d *Dialog) Width(*widget.Context) float32 { return min(1040, d.room-70) }

// Show draws the dialog, and acts on its buttons.
func (d *Dialog) Show(_ *widget.Context, col *widget.Column) {
	x := d.owner
	d.room = x.ui.Size.X
	busy, typing := x.Job.Busy(), d.Fields.Typing != ""
	x.ui.Heading(col, "Export")
	body := col.Take(max(min(440, x.ui.Size.Y-250), 120))
	col.Take(14)
	output := col.Take(theme.FieldHeight + 2)
	list, rest := body.CutLeft(min(160, body.Width()/5))
	options, preview := rest.CutRight(min(326, rest.Width()*0.47))

	d.Fields.Begin()
	widget.Scrolling("formats", list, func(col *widget.Column) { d.formatRows(x.ui, col, busy) })
	if busy {
		widget.Sense("locked", output) // the first to be sensed wins
	}
	widget.Scrolling("options of "+d.Format.Name, options, func(col *widget.Column) {
		if busy {
			widget.Sense("locked", options)
		}
		d.optionRows(x, col)
		if busy {
			x.ui.Paint().Fill(options, theme.Popup.Alpha(0.55), 0)
		}
	})
	d.outputRow(x, output, list.Width()+14)
	fault := d.Settings().Check(x.model.Session.Document())
	d.previewPane(x, preview.Inset(14, 0), fault)
	d.Fields.End()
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
			x.Job.stop()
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
		d.Places[format.Name] = row
		t := widget.Sense(format.Name, row)
		switch {
		case format == d.Format:
			ink = theme.Text
			p.Fill(row, theme.Selection, theme.Rounding)
		case locked:
			ink = theme.TextFaint
		case t.Clicked:
			d.Format, d.Outcome = format, Remark{}
		case t.Hovered:
			p.Fill(row, theme.Field, theme.Rounding)
		}
		p.Text(row.Inset(12, 0), widget.AlignLeft, ink, format.Label)
	}
}

func (d *Dialog) outputRow(x *Exports, row geom.Rect, indent float32) {
	s, p := d.Settings(), x.ui.Paint()
	label, row := row.CutLeft(indent)
	browse, field := row.CutRight(100)
	field.Max.X -= 8
	p.Text(label.Inset(12, 0), widget.AlignLeft, theme.Text, "Write to")
	if !d.Fields.TypeIn("output", field, s.Output, func(text string) {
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
			d.Fields.Clicked("output", s.Output)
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
		return filepath.Join(path, filepath.Base(d.Settings().Output))
	}
	stem, extension := strings.TrimSuffix(path, filepath.Ext(path)), filepath.Ext(path)
	if d.Format.Sequence && !strings.Contains(filepath.Base(path), "#") {
		stem += "_####"
	}
	return stem + cmp.Or(extension, d.Settings().Extension(), d.Format.Extensions[0])
}

// confirm starts the export, asking first if it would replace files.
func (d *Dialog) confirm(x *Exports) {
	s, doc := d.Settings(), x.model.Session.Document()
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
	d.changed[d.Format], d.Outcome = true, Remark{}
	d.keep(x)
	if x.Preview.runner.Busy() {
		x.Preview.runner.stop()
		x.Preview.begun = false
	}
	if err := x.Job.start(x, d.Settings(), export.Run); err != nil {
		d.finish(jobOutcome{err: err})
	}
}
