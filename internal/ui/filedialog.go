package ui

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// fileDialog chooses a file to open or to save as. It stays open, saying why, if the choice fails.
type fileDialog struct {
	title, verb string
	saving      bool // the name gains the first extension if it has none of them, and replacing a file is confirmed
	choosesOnly bool // nothing is written yet, so there is no replacing to confirm
	name        string
	accept      func(path string) error

	extensions []string
	places     []session.Place
	browser    session.Browser // the folder that the name starts from
	listed     session.Browser // the folder that the name leads to
	matches    []session.Entry // those of its entries that fit what was typed
	narrowed   bool            // the name was typed, and not picked
	newFolder  bool            // the name is that of a folder to make
	failure    string
	reveal     bool // scroll to the named entry
}

// chooseFile opens the dialog in a folder, given relative to the effect's, or as near to there as it can.
func (e *editor) chooseFile(d *fileDialog, folder string, extensions ...string) {
	recent, home := e.recentFiles(), e.session.Path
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
	e.dialog = d
}

func (*fileDialog) width() float32 { return 700 }

func (d *fileDialog) show(e *editor, col *widget.Column) {
	e.ui.Heading(col, d.title)
	d.folderBar(e, col.Take(theme.FieldHeight+2))
	col.Take(8)
	places, list := col.Take(min(320, e.ui.Size.Y-320)).CutLeft(160)
	places.Max.X -= 8
	widget.Scrolling("places", places, func(col *widget.Column) { d.placeRows(e.ui, col) })
	e.ui.Paint().Fill(list, theme.Well, theme.Rounding)
	d.followKeys(&e.ui.Input)
	chosen := false
	widget.Scrolling(d.listed.Folder, list.Inset(4, 4), func(col *widget.Column) { chosen = d.entries(e.ui, col) })
	col.Take(10)
	prompt, verb := "Type a name or a path. Tab completes it.", d.verb
	if d.newFolder {
		prompt, verb = "The new folder's name", "Create"
	}
	if e.ui.SearchBox(col.Take(theme.FieldHeight), prompt, &d.name) {
		d.narrow()
	}
	if d.failure != "" {
		col.Take(8)
		lines := e.ui.Wrap(d.failure, col.Rest.Width())
		e.ui.Paragraph(col, strings.Join(lines[:min(len(lines), 4)], "\n"), theme.Error)
	}
	d.filters(e.ui, geom.Sized(col.Rest.Min.Shift(0, 19), 400, theme.FieldHeight))
	switch answer := e.ui.DialogButtons(col, verb, "Cancel"); {
	case answer == 0 || chosen:
		d.choose(e)
	case answer == 1 && d.newFolder:
		d.enter(".")
	case answer == 1:
		e.dialog = nil
	}
}

// folderBar shows as many of the last folders of the path as fit, each as a button.
func (d *fileDialog) folderBar(e *editor, row geom.Rect) {
	up, row := row.CutLeft(30)
	if e.ui.IconButton("Parent folder", up, widget.IconUp, theme.Text) {
		d.enter(filepath.Dir(d.listed.Folder))
	}
	if d.saving {
		var area geom.Rect
		if area, row = row.CutRight(100); e.ui.Button("New folder", area, theme.Field) {
			d.enter(d.listed.Folder)
			d.setName("")
			d.newFolder = true
		}
	}
	widthOf := func(folder string) float32 { return min(e.ui.TextWidth(filepath.Base(folder))+16, 240) }
	var folders []string
	for folder, room := d.listed.Folder, row.Width(); room > widthOf(folder)+8 && !slices.Contains(folders, folder); folder = filepath.Dir(folder) {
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
		e.ui.Paint().Fill(area, t.Shade(theme.Field), theme.Rounding)
		if e.ui.Paint().Text(area.Inset(6, 0), widget.AlignCenter, ink, filepath.Base(folder)); t.Clicked {
			d.enter(folder)
		}
	}
}

func (d *fileDialog) placeRows(ui *widget.Context, col *widget.Column) {
	for _, place := range d.places {
		row, p, ink := col.Take(theme.FieldHeight+2), ui.Paint(), theme.TextSoft
		t := widget.Sense(place.Folder, row)
		if t.Hovered || place.Folder == d.listed.Folder {
			ink = theme.Text
			p.Fill(row, theme.FieldHot, theme.Rounding)
		}
		symbol, label := row.CutLeft(30)
		widget.IconFolder(p, symbol.Center(), theme.TextFaint)
		if p.Text(label, widget.AlignLeft, ink, place.Name); t.Clicked {
			d.enter(place.Folder)
		}
	}
}

func (d *fileDialog) filters(ui *widget.Context, row geom.Rect) {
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
func (d *fileDialog) enter(folder string) {
	if !d.saving || d.newFolder || strings.ContainsAny(d.name, `/`+string(filepath.Separator)) {
		d.setName("")
	}
	d.failure, d.newFolder = "", false
	if err := d.browser.Enter(folder); err != nil {
		d.failure = format.Sentence(err.Error())
	}
	d.listAll()
}

// goTo shows a folder, or picks a file.
func (d *fileDialog) goTo(path string) {
	if session.IsFolder(path) {
		d.enter(path)
		return
	}
	d.enter(filepath.Dir(path))
	d.pick(filepath.Base(path))
}

func (d *fileDialog) listAll() { d.listed, d.matches, d.narrowed = d.browser, d.browser.Entries, false }

// narrow lists what the typed name may be the start of, in whichever folder it leads to.
func (d *fileDialog) narrow() {
	d.failure, d.narrowed = "", d.name != ""
	folder, start := filepath.Split(d.name)
	if folder == "" {
		d.listed = d.browser
	} else if folder = d.browser.Resolve(folder); folder != d.listed.Folder && d.listed.Enter(folder) != nil {
		d.matches = nil
		return
	}
	d.matches = d.listed.Matching(start)
}

// setName changes the name from outside its box, which keeps a copy of its own while it has the keyboard.
func (d *fileDialog) setName(name string) {
	d.name, d.failure = name, ""
	imgui.ClearActiveID()
}

func (d *fileDialog) pick(name string) {
	d.browser, d.narrowed, d.newFolder, d.reveal = d.listed, false, false, true
	d.setName(name)
}

// cursor returns the place among the matches of the one that Enter takes, or -1.
// A name is completed only for opening, since a new file's may be the start of another's.
func (d *fileDialog) cursor() int {
	_, name := filepath.Split(d.name)
	at := slices.IndexFunc(d.matches, func(entry session.Entry) bool { return entry.Name == name })
	if at >= 0 || !d.narrowed || d.saving || name == "" || len(d.matches) == 0 || session.Exists(d.browser.Resolve(d.name)) {
		return at
	}
	return max(slices.IndexFunc(d.matches, func(entry session.Entry) bool { return entry.Name == d.withExtension(name) }), 0)
}

func (d *fileDialog) followKeys(in *widget.Input) {
	if in.Pressed == (widget.Chord{Key: glfw.KeyUp, Mods: glfw.ModAlt}) && in.Take(glfw.KeyUp) {
		d.enter(filepath.Dir(d.listed.Folder))
	}
	if len(d.matches) == 0 {
		return
	}
	if step := in.Arrow(); step != 0 {
		d.pick(d.matches[min(max(d.cursor()+step, 0), len(d.matches)-1)].Name)
	} else if in.Take(glfw.KeyTab) {
		entry := d.matches[max(d.cursor(), 0)]
		if d.pick(entry.Name); entry.Folder {
			d.setName("")
			d.enter(entry.Name)
		}
	}
}

// entries lists the matches, and reports whether a file was double-clicked.
func (d *fileDialog) entries(ui *widget.Context, col *widget.Column) (chosen bool) {
	p, window := ui.Paint(), geom.Sized(geom.Point(imgui.WindowPos()), imgui.WindowWidth(), imgui.WindowHeight())
	switch {
	case len(d.matches) > 0:
	case d.narrowed:
		p.Text(col.Take(60), widget.AlignCenter, theme.TextFaint, "Nothing here has that name")
	default:
		p.Text(col.Take(60), widget.AlignCenter, theme.TextFaint, "No folders or "+strings.Join(d.browser.Extensions, ", ")+" files here")
	}
	cursor, reveal := d.cursor(), d.reveal
	d.reveal = false
	for i, entry := range d.matches {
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
			widget.IconMotes(p, symbol.Center(), theme.FamilyColor("Emitters"))
		}
		switch twice := t.Pressed && imgui.IsMouseDoubleClicked(widget.LeftButton); {
		case twice && entry.Folder:
			d.enter(filepath.Join(d.listed.Folder, entry.Name))
		case t.Pressed && (!entry.Folder || !d.saving):
			d.pick(entry.Name)
			chosen = twice
		}
	}
	return chosen
}

func (d *fileDialog) withExtension(path string) string {
	if len(d.extensions) == 0 || slices.Contains(d.extensions, strings.ToLower(filepath.Ext(path))) {
		return path
	}
	return path + d.extensions[0]
}

func (d *fileDialog) choose(e *editor) {
	name := strings.TrimSpace(d.name)
	if name == "" {
		return
	}
	path := d.browser.Resolve(name)
	if at := d.cursor(); at >= 0 {
		path = filepath.Join(d.listed.Folder, d.matches[at].Name)
	}
	if d.newFolder {
		if err := d.browser.MakeFolder(path); err != nil {
			d.failure = format.Sentence(err.Error())
			return
		}
	}
	if session.IsFolder(path) {
		d.setName("")
		d.enter(path)
		return
	}
	if d.saving || !session.Exists(path) {
		path = d.withExtension(path)
	}
	if !d.saving || d.choosesOnly || e.session.IsHome(path) || !session.Exists(path) {
		d.finish(e, path)
		return
	}
	e.dialog = &question{
		title:   "Replace " + filepath.Base(path) + "?",
		text:    "A file of that name is already in " + filepath.Dir(path) + ".",
		answers: []answer{{"Replace", func() { d.finish(e, path) }}, {"Cancel", func() { e.dialog = d }}},
	}
}

func (d *fileDialog) finish(e *editor, path string) {
	e.dialog = nil
	if err := d.accept(path); err != nil {
		e.dialog, d.failure = d, err.Error()
	}
}
