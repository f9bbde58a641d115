package ui

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/export"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

func (e *editor) exportCommands() []widget.Command {
	return []widget.Command{{Name: "Export…", Keys: []widget.Chord{widget.Ctrl(glfw.KeyE)}, Run: e.showExport}}
}

// exportDialog edits the settings of every format in package export's table, and runs them.
type exportDialog struct {
	format  *export.Format
	drafts  map[*export.Format]export.Settings
	changed map[*export.Format]bool // since they were kept in the document
	session *session.Session        // whose settings they are
	frame   int                     // of the preview
	outcome remark                  // of the last export, until a setting changes
	unread  bool                    // that is a failure that came while the dialog was closed
	away    bool                    // another dialog is open on its behalf
	room    float32
	fields  widget.Fields
	places  map[string]geom.Rect // of the controls that are no fields, as last drawn
}

func (e *editor) showExport() {
	d := e.exports.dialog
	if d == nil || !e.exports.job.busy() && (!d.unread || d.session != e.session) {
		d = newExportDialog(e)
	}
	d.unread, d.room = false, e.ui.Size.X
	e.exports.dialog, e.dialog = d, d
}

func newExportDialog(e *editor) *exportDialog {
	doc := e.session.Document()
	d := &exportDialog{format: export.Formats()[0], session: e.session, frame: cmp.Or(e.clock.Frame, doc.LastFrame()/2),
		drafts: map[*export.Format]export.Settings{}, changed: map[*export.Format]bool{}, places: map[string]geom.Rect{}}
	d.fields = widget.NewFields(e.ui, func(text string) { d.outcome = remark{text, theme.Warning} })
	for _, format := range export.Formats() {
		settings, err := export.Stored(doc, e.session.Path, format)
		if err != nil {
			d.outcome = remark{err.Error(), theme.Warning}
		}
		if settings.Output == "" {
			settings.Output = format.Suggest(cmp.Or(e.session.Path, "untitled"))
		}
		if absolute, err := filepath.Abs(settings.Output); err == nil {
			settings.Output = absolute
		}
		if d.drafts[format] = settings; format.Name == cmp.Or(doc.Export.Format, "flipbook") {
			d.format = format
		}
	}
	return d
}

func (d *exportDialog) settings() export.Settings { return d.drafts[d.format] }

func (d *exportDialog) change(settings export.Settings) {
	d.drafts[d.format], d.changed[d.format] = settings, true
	if d.fields.Typing == "" || d.outcome.ink != theme.Warning { // a complaint about what was just typed stays
		d.outcome = remark{}
	}
}

func (d *exportDialog) setOutput(path string) {
	settings := d.settings()
	settings.Output = path
	d.change(settings)
}

// keep puts what has changed into the document, as one step to undo. The chosen format comes last, as the one to repeat.
func (d *exportDialog) keep(e *editor) {
	if len(d.changed) == 0 || d.session != e.session {
		return
	}
	e.session.History.EndGesture()
	for _, format := range export.Formats() {
		if d.changed[format] && format != d.format {
			e.edit(d.drafts[format].Store(e.session.Path))
		}
	}
	e.edit(d.settings().Store(e.session.Path))
	e.session.History.EndGesture()
	clear(d.changed)
}

func (d *exportDialog) width() float32 { return min(1040, d.room-70) }

func (d *exportDialog) show(e *editor, col *widget.Column) {
	d.room = e.ui.Size.X
	busy, typing := e.exports.job.busy(), d.fields.Typing != ""
	e.ui.Heading(col, "Export")
	body := col.Take(max(min(440, e.ui.Size.Y-250), 120))
	col.Take(14)
	output := col.Take(theme.FieldHeight + 2)
	list, rest := body.CutLeft(min(160, body.Width()/5))
	options, preview := rest.CutRight(min(326, rest.Width()*0.47))

	d.fields.Begin()
	widget.Scrolling("formats", list, func(col *widget.Column) { d.formatRows(e.ui, col, busy) })
	if busy {
		widget.Sense("locked", output) // the first to be sensed wins
	}
	widget.Scrolling("options of "+d.format.Name, options, func(col *widget.Column) {
		if busy {
			widget.Sense("locked", options)
		}
		if d.optionRows(e, col); busy {
			e.ui.Paint().Fill(options, theme.Popup.Alpha(0.55), 0)
		}
	})
	d.outputRow(e, output, list.Width()+14)
	fault := d.settings().Check(e.session.Document())
	d.previewPane(e, preview.Inset(14, 0), fault)
	d.fields.End()
	if typing {
		e.ui.Input.Take(glfw.KeyEnter) // it ends the typing, and no more
	}

	status := geom.Sized(col.Rest.Min.Shift(0, 10), col.Rest.Width()-250, 42)
	if busy {
		d.progress(e, status.Inset(0, 6))
		switch e.ui.DialogButtons(col, "Hide", "Cancel") {
		case 0:
			e.dialog = nil
		case 1:
			e.exports.job.stop()
		}
		return
	}
	d.status(e, status, fault)
	switch e.ui.DialogButtons(col, "Export", "Close") {
	case 0:
		d.confirm(e)
	case 1:
		d.keep(e)
		e.dialog = nil
	}
}

func (d *exportDialog) formatRows(ui *widget.Context, col *widget.Column, locked bool) {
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

func (d *exportDialog) outputRow(e *editor, row geom.Rect, indent float32) {
	s, p := d.settings(), e.ui.Paint()
	label, row := row.CutLeft(indent)
	browse, field := row.CutRight(100)
	field.Max.X -= 8
	p.Text(label.Inset(12, 0), widget.AlignLeft, theme.Text, "Write to")
	if !d.fields.TypeIn("output", field, s.Output, func(text string) {
		if text = strings.TrimSpace(text); text != "" {
			folder := session.Browser{Folder: filepath.Dir(s.Output)}
			d.setOutput(d.completed(folder.Resolve(text)))
		}
	}) {
		t := widget.Sense("output", field)
		p.Fill(field, t.Shade(theme.Field), theme.Rounding)
		if p.Text(field.Inset(8, 0), widget.AlignLeft, theme.Text, e.ui.Tail(s.Output, field.Width()-16)); t.Clicked {
			d.fields.Clicked("output", s.Output)
		}
	}
	if e.ui.Button("Browse…", browse, theme.FieldHot) {
		d.away = true
		e.chooseFile(&fileDialog{title: "Export to", verb: "Choose", saving: true, choosesOnly: true, name: filepath.Base(s.Output),
			accept: func(path string) error {
				d.setOutput(d.completed(path))
				return nil
			}}, filepath.Dir(s.Output), s.Format.Extensions...)
	}
}

// completed gives a path the name, the extension and the frame's number that it lacks.
func (d *exportDialog) completed(path string) string {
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
func (d *exportDialog) confirm(e *editor) {
	s, doc := d.settings(), e.session.Document()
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
		d.start(e)
		return
	}
	ask := &question{title: "Replace " + existing[0] + "?", text: "A file of that name is already in " + filepath.Dir(s.Output) + ".",
		answers: []answer{{"Replace", func() { d.start(e) }}, {"Cancel", nil}}}
	if more := len(existing) - 1; more > 0 {
		ask.title = "Replace " + format.Counted(len(existing), "file") + "?"
		ask.text = fmt.Sprintf("%s and %s more are already in %s.", existing[0], format.Grouped(more), filepath.Dir(s.Output))
	}
	e.dialog, d.away = ask, true
}

func (d *exportDialog) start(e *editor) {
	d.changed[d.format], d.outcome = true, remark{}
	d.keep(e)
	if e.exports.preview.runner.busy() {
		e.exports.preview.runner.stop()
		e.exports.preview.begun = false
	}
	if err := e.exports.job.start(e, d.settings(), export.Run); err != nil {
		d.finish(exportOutcome{err: err})
	}
}
