// Package filedialog is the dialog that chooses a file to open or to write.
package filedialog

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Dialog chooses a file to open or to save as. It stays open, saying why, if the choice fails.
type Dialog struct {
	Title, Verb string
	Saving      bool // the name gains the first extension if it has none of them, and replacing a file is confirmed
	ChoosesOnly bool // nothing is written yet, so there is no replacing to confirm
	Name        string
	Accept      func(path string) error

	model      *model.Model
	extensions []string
	places     []session.Place
	browser    session.Browser // the folder that the name starts from
	listed     session.Browser // the folder that the name leads to
	Matches    []session.Entry // those of its entries that fit what was typed
	narrowed   bool            // the name was typed, and not picked
	newFolder  bool            // the name is that of a folder to make
	Failure    string
	reveal     bool // scroll to the named entry
}

// Open shows the dialog in a folder, given relative to the effect's, or as near to there as it can.
func (d *Dialog) Open(ui *widget.Context, m *model.Model, folder string, extensions ...string) {
	d.model = m
	recent, home := d.model.RecentFiles(), d.model.Session.Path
	d.extensions, d.browser.Extensions, d.places = extensions, extensions, session.Places(home, recent)
	if home == "" && len(recent) > 0 {
		home = recent[0]
	}
	for _, start := range []string{filepath.Dir(home), "~", "/"} {
		if d.browser.Enter(start) == nil {
			break
		}
	}
	if folder != "" {
		_ = d.browser.Enter(folder) // a failure leaves it in the effect's folder
	}
	d.listAll()
	ui.Dialog = d
}

// Width returns the width of the dialog's content.
func (*Dialog) Width(*widget.Context) float32 { return 700 }

// Show draws the dialog, and acts on its buttons.
func (d *Dialog) Show(ui *widget.Context, col *widget.Column) {
	ui.Heading(col, d.Title)
	d.folderBar(ui, col.Take(theme.FieldHeight+2))
	col.Take(8)
	places, list := col.Take(min(320, ui.Size.Y-320)).CutLeft(160)
	places.Max.X -= 8
	widget.Scrolling("places", places, func(col *widget.Column) { d.placeRows(ui, col) })
	ui.Paint().Fill(list, theme.Well, theme.Rounding)
	d.followKeys(&ui.Input)
	chosen := false
	widget.Scrolling(d.listed.Folder, list.Inset(4, 4), func(col *widget.Column) { chosen = d.entries(ui, col) })
	col.Take(10)
	prompt, verb := "Type a name or a path. Tab completes it.", d.Verb
	if d.newFolder {
		prompt, verb = "The new folder's name", "Create"
	}
	if ui.SearchBox(col.Take(theme.FieldHeight), prompt, &d.Name) {
		d.narrow()
	}
	if d.Failure != "" {
		col.Take(8)
		lines := ui.Wrap(d.Failure, col.Rest.Width())
		ui.Paragraph(col, strings.Join(lines[:min(len(lines), 4)], "\n"), theme.Error)
	}
	d.filters(ui, geom.Sized(col.Rest.Min.Shift(0, 19), 400, theme.FieldHeight))
	switch answer := ui.DialogButtons(col, verb, "Cancel"); {
	case answer == 0 || chosen:
		d.choose(ui)
	case answer == 1 && d.newFolder:
		d.enter(".")
	case answer == 1:
		ui.Dialog = nil
	}
}

// folderBar shows as many of the last folders of the path as fit, each as a button.
func (d *Dialog) folderBar(ui *widget.Context, row geom.Rect) {
	up, row := row.CutLeft(30)
	if ui.IconButton("Parent folder", up, widget.IconUp, theme.Text) {
		d.enter(filepath.Dir(d.listed.Folder))
	}
	if d.Saving {
		var area geom.Rect
		area, row = row.CutRight(100)
		if ui.Button("New folder", area, theme.Field) {
			d.enter(d.listed.Folder)
			d.setName("")
			d.newFolder = true
		}
	}
	widthOf := func(folder string) float32 { return min(ui.TextWidth(filepath.Base(folder))+16, 240) }
	var folders []string
	room := row.Width()
	for folder := d.listed.Folder; room > widthOf(folder)+8 && !slices.Contains(folders, folder); folder = filepath.Dir(folder) {
		folders, room = append(folders, folder), room-widthOf(folder)-3
	}
	for _, folder := range slices.Backward(folders) {
		var area geom.Rect
		_, row = row.CutLeft(3)
		area, row = row.CutLeft(widthOf(folder))
		t, ink := widget.Sense(folder, area), theme.TextSoft
		if folder == d.listed.Folder {
			ink = theme.Text
		}
		ui.Paint().Fill(area, t.Shade(theme.Field), theme.Rounding)
		ui.Paint().Text(area.Inset(6, 0), widget.AlignCenter, ink, filepath.Base(folder))
		if t.Clicked {
			d.enter(folder)
		}
	}
}

func (d *Dialog) placeRows(ui *widget.Context, col *widget.Column) {
	for _, place := range d.places {
		row, p, ink := col.Take(theme.FieldHeight+2), ui.Paint(), theme.TextSoft
		t := widget.Sense(place.Folder, row)
		if t.Hovered || place.Folder == d.listed.Folder {
			ink = theme.Text
			p.Fill(row, theme.FieldHot, theme.Rounding)
		}
		symbol, label := row.CutLeft(30)
		widget.IconFolder(p, symbol.Center(), theme.TextFaint)
		p.Text(label, widget.AlignLeft, ink, place.Name)
		if t.Clicked {
			d.enter(place.Folder)
		}
	}
}

func (d *Dialog) filters(ui *widget.Context, row geom.Rect) {
	if len(d.extensions) == 0 {
		return
	}
	filter := func(label string, extensions []string) {
		var area geom.Rect
		area, row = row.CutLeft(ui.TextWidth(label) + 24)
		_, row = row.CutLeft(3)
		fill := theme.Field
		if len(extensions) == len(d.browser.Extensions) {
			fill = theme.Selection
		}
		if ui.Button(label, area, fill) {
			d.browser.Extensions = extensions
			d.enter(d.listed.Folder)
		}
	}
	filter(strings.Join(d.extensions, "  "), d.extensions)
	filter("All files", nil)
}

// enter shows a folder. Only the name that a file is to be saved under goes along.
func (d *Dialog) enter(folder string) {
	if !d.Saving || d.newFolder || strings.ContainsAny(d.Name, `/`+string(filepath.Separator)) {
		d.setName("")
	}
	d.Failure, d.newFolder = "", false
	if err := d.browser.Enter(folder); err != nil {
		d.Failure = format.Sentence(err.Error())
	}
	d.listAll()
}

// GoTo shows a folder, or picks a file.
func (d *Dialog) GoTo(path string) {
	if session.IsFolder(path) {
		d.enter(path)
		return
	}
	d.enter(filepath.Dir(path))
	d.pick(filepath.Base(path))
}

func (d *Dialog) listAll() { d.listed, d.Matches, d.narrowed = d.browser, d.browser.Entries, false }

// narrow lists what the typed name may be the start of, in whichever folder it leads to.
func (d *Dialog) narrow() {
	d.Failure, d.narrowed = "", d.Name != ""
	folder, start := filepath.Split(d.Name)
	if folder == "" {
		d.listed = d.browser
	} else if full := d.browser.Resolve(folder); full != d.listed.Folder && d.listed.Enter(full) != nil {
		d.Matches = nil
		return
	}
	d.Matches = d.listed.Matching(start)
}

// setName changes the name from outside its box, which keeps a copy of its own while it has the keyboard.
func (d *Dialog) setName(name string) {
	d.Name, d.Failure = name, ""
	imgui.ClearActiveID()
}

func (d *Dialog) pick(name string) {
	d.browser, d.narrowed, d.newFolder, d.reveal = d.listed, false, false, true
	d.setName(name)
}

// cursor returns the place among the matches of the one that Enter takes, or -1.
// A name is completed only for opening, since a new file's may be the start of another's.
func (d *Dialog) cursor() int {
	_, name := filepath.Split(d.Name)
	at := slices.IndexFunc(d.Matches, func(entry session.Entry) bool { return entry.Name == name })
	if at >= 0 || !d.narrowed || d.Saving || name == "" || len(d.Matches) == 0 || session.Exists(d.browser.Resolve(d.Name)) {
		return at
	}
	return max(slices.IndexFunc(d.Matches, func(entry session.Entry) bool { return entry.Name == d.withExtension(name) }), 0)
}

func (d *Dialog) followKeys(in *widget.Input) {
	if in.Pressed == (widget.Chord{Key: glfw.KeyUp, Mods: glfw.ModAlt}) && in.Take(glfw.KeyUp) {
		d.enter(filepath.Dir(d.listed.Folder))
	}
	if len(d.Matches) == 0 {
		return
	}
	if step := in.Arrow(); step != 0 {
		d.pick(d.Matches[min(max(d.cursor()+step, 0), len(d.Matches)-1)].Name)
	} else if in.Take(glfw.KeyTab) {
		entry := d.Matches[max(d.cursor(), 0)]
		d.pick(entry.Name)
		if entry.Folder {
			d.setName("")
			d.enter(entry.Name)
		}
	}
}

// entries lists the matches, and reports whether a file was double-clicked.
func (d *Dialog) entries(ui *widget.Context, col *widget.Column) (chosen bool) {
	p, window := ui.Paint(), geom.Sized(geom.Point(imgui.WindowPos()), imgui.WindowWidth(), imgui.WindowHeight())
	switch {
	case len(d.Matches) > 0:
	case d.narrowed:
		p.Text(col.Take(60), widget.AlignCenter, theme.TextFaint, "Nothing here has that name")
	default:
		p.Text(
			col.Take(60),
			widget.AlignCenter,
			theme.TextFaint,
			"No folders or "+strings.Join(d.browser.Extensions, ", ")+" files here",
		)
	}
	cursor, reveal := d.cursor(), d.reveal
	d.reveal = false
	for i, entry := range d.Matches {
		row := col.Take(theme.FieldHeight)
		if i == cursor && reveal {
			widget.ScrollTo(row)
		}
		if !row.Overlaps(window) {
			continue
		}
		t := widget.Sense(entry.Name, row)
		if i == cursor {
			p.Fill(row, theme.Selection, theme.Rounding)
		} else if t.Hovered {
			p.Fill(row, theme.Field, theme.Rounding)
		}
		symbol, label := row.CutLeft(30)
		p.Text(label, widget.AlignLeft, theme.Text, entry.Name)
		if entry.Folder {
			widget.IconFolder(p, symbol.Center(), theme.TextFaint)
		} else {
			widget.IconMotes(p, symbol.Center(), theme.CategoryColor("Emitters"))
		}
		switch twice := t.Pressed && imgui.IsMouseDoubleClicked(widget.LeftButton); {
		case twice && entry.Folder:
			d.enter(filepath.Join(d.listed.Folder, entry.Name))
		case t.Pressed && (!entry.Folder || !d.Saving):
			d.pick(entry.Name)
			chosen = twice
		}
	}
	return chosen
}

func (d *Dialog) withExtension(path string) string {
	if len(d.extensions) == 0 || slices.Contains(d.extensions, strings.ToLower(filepath.Ext(path))) {
		return path
	}
	return path + d.extensions[0]
}

func (d *Dialog) choose(ui *widget.Context) {
	name := strings.TrimSpace(d.Name)
	if name == "" {
		return
	}
	path := d.browser.Resolve(name)
	if at := d.cursor(); at >= 0 {
		path = filepath.Join(d.listed.Folder, d.Matches[at].Name)
	}
	if d.newFolder {
		if err := d.browser.MakeFolder(path); err != nil {
			d.Failure = format.Sentence(err.Error())
			return
		}
	}
	if session.IsFolder(path) {
		d.setName("")
		d.enter(path)
		return
	}
	if d.Saving || !session.Exists(path) {
		path = d.withExtension(path)
	}
	if !d.Saving || d.ChoosesOnly || d.model.Session.IsHome(path) || !session.Exists(path) {
		d.finish(ui, path)
		return
	}
	ui.Dialog = &widget.Question{
		Title: "Replace " + filepath.Base(path) + "?",
		Text:  "A file of that name is already in " + filepath.Dir(path) + ".",
		Answers: []widget.Answer{
			{Label: "Replace", Then: func() { d.finish(ui, path) }},
			{Label: "Cancel", Then: func() { ui.Dialog = d }},
		},
	}
}

func (d *Dialog) finish(ui *widget.Context, path string) {
	ui.Dialog = nil
	if err := d.Accept(path); err != nil {
		ui.Dialog, d.Failure = d, err.Error()
	}
}
