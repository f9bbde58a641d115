package ui

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/session"
)

// fileDialog chooses a file to open or to save as. It stays open, saying why, if the choice fails.
type fileDialog struct {
	browser     session.Browser
	title, verb string
	saving      bool
	name        string
	failure     string
	accept      func(path string) error
	reveal      bool // scroll to the named entry
}

// chooseFile opens the dialog in a folder, given relative to the effect's, or as near to there as it can.
func (e *editor) chooseFile(d *fileDialog, folder string, extensions ...string) {
	d.browser.Extensions = extensions
	for _, start := range []string{filepath.Dir(e.session.Path), "~", "/"} {
		if d.browser.Enter(start) == nil {
			break
		}
	}
	if folder != "" {
		_ = d.browser.Enter(folder) // a failure leaves it in the effect's folder
	}
	e.dialog = d
}

func (*fileDialog) width() float32 { return 560 }

func (d *fileDialog) show(e *editor, col *column) {
	e.heading(col, d.title)
	d.folderBar(e, col.take(fieldHeight+2))
	col.take(8)
	list, chosen := col.take(min(280, e.size.Y-320)), false
	paint().fill(list, colorWell, rounding)
	d.followArrows(&e.input)
	scrolling(d.browser.Folder, list.Inset(4, 4), func(col *column) { chosen = d.entries(col) })
	col.take(10)
	if searchBox(col.take(fieldHeight), "A file's name or path", &d.name) {
		d.failure = ""
	}
	if d.failure != "" {
		col.take(8)
		lines := wrap(d.failure, col.rest.Width())
		col.paragraph(strings.Join(lines[:min(len(lines), 4)], "\n"), colorError)
	}
	switch answer := e.dialogButtons(col, d.verb, "Cancel"); {
	case answer == 0 || chosen:
		d.choose(e)
	case answer == 1:
		e.dialog = nil
	}
}

func (d *fileDialog) folderBar(e *editor, row geom.Rect) {
	up, row := row.CutLeft(30)
	if e.iconButton("Parent folder", up, iconUp, colorText) {
		d.enter("..")
	}
	home, row := row.CutRight(64)
	if button("Home", home, colorField) {
		d.enter("~")
	}
	// The end of a long path says more than its start.
	path, room := []rune(d.browser.Folder), row.Inset(8, 0)
	for len(path) > 2 && textWidth(string(path)) > room.Width() {
		path = append([]rune{'…'}, path[2:]...)
	}
	paint().text(room, alignLeft, colorTextSoft, string(path))
}

func (d *fileDialog) enter(folder string) {
	d.failure = ""
	if err := d.browser.Enter(folder); err != nil {
		d.failure = sentence(err.Error())
	}
}

// setName changes the name from outside its box, which keeps a copy of its own while it has the keyboard.
func (d *fileDialog) setName(name string) {
	d.name, d.failure = name, ""
	imgui.ClearActiveID()
}

func (d *fileDialog) followArrows(in *input) {
	entries := d.browser.Entries
	at := slices.IndexFunc(entries, func(entry session.Entry) bool { return entry.Name == d.name })
	switch {
	case in.take(glfw.KeyDown) && at+1 < len(entries):
		at++
	case in.take(glfw.KeyUp) && at > 0:
		at--
	default:
		return
	}
	d.setName(entries[at].Name)
	d.reveal = true
}

// entries lists the folder, and reports whether a file was double-clicked.
func (d *fileDialog) entries(col *column) (chosen bool) {
	p, window := paint(), geom.Sized(geom.Point(imgui.WindowPos()), imgui.WindowWidth(), imgui.WindowHeight())
	if len(d.browser.Entries) == 0 {
		p.text(col.take(60), alignCenter, colorTextFaint, "No folders or "+strings.Join(d.browser.Extensions, ", ")+" files here")
	}
	for _, entry := range d.browser.Entries {
		row, named := col.take(fieldHeight), entry.Name == d.name
		if named && d.reveal {
			scrollTo(row)
		}
		if !row.Overlaps(window) {
			continue
		}
		t := sense(entry.Name, row)
		if named {
			p.fill(row, colorSelection, rounding)
		} else if t.hovered {
			p.fill(row, colorField, rounding)
		}
		symbol, label := row.CutLeft(30)
		p.text(label, alignLeft, colorText, entry.Name)
		if entry.Folder {
			iconFolder(p, symbol.Center(), colorTextFaint)
		} else {
			iconMotes(p, symbol.Center(), familyColor("Emitters"))
		}
		switch twice := t.pressed && imgui.IsMouseDoubleClicked(leftButton); {
		case twice && entry.Folder:
			d.enter(entry.Name)
		case t.pressed && !entry.Folder:
			d.setName(entry.Name)
			chosen = twice
		}
	}
	d.reveal = false
	return chosen
}

func (d *fileDialog) choose(e *editor) {
	name := strings.TrimSpace(d.name)
	if name == "" {
		return
	}
	path := d.browser.Resolve(name)
	if session.IsFolder(path) {
		d.setName("")
		d.enter(path)
		return
	}
	if d.saving || !session.Exists(path) && slices.Contains(d.browser.Extensions, session.Extension) {
		path = session.WithExtension(path)
	}
	if !d.saving || e.session.IsHome(path) || !session.Exists(path) {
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
