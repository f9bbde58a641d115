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

func (d *fileDialog) show(e *editor, col *column) {
	e.heading(col, d.title)
	d.folderBar(e, col.take(fieldHeight+2))
	col.take(8)
	places, list := col.take(min(320, e.size.Y-320)).CutLeft(160)
	places.Max.X -= 8
	scrolling("places", places, d.placeRows)
	paint().fill(list, colorWell, rounding)
	d.followKeys(&e.input)
	chosen := false
	scrolling(d.listed.Folder, list.Inset(4, 4), func(col *column) { chosen = d.entries(col) })
	col.take(10)
	prompt, verb := "Type a name or a path. Tab completes it.", d.verb
	if d.newFolder {
		prompt, verb = "The new folder's name", "Create"
	}
	if searchBox(col.take(fieldHeight), prompt, &d.name) {
		d.narrow()
	}
	if d.failure != "" {
		col.take(8)
		lines := wrap(d.failure, col.rest.Width())
		col.paragraph(strings.Join(lines[:min(len(lines), 4)], "\n"), colorError)
	}
	d.filters(geom.Sized(col.rest.Min.Shift(0, 19), 400, fieldHeight))
	switch answer := e.dialogButtons(col, verb, "Cancel"); {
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
	if e.iconButton("Parent folder", up, iconUp, colorText) {
		d.enter(filepath.Dir(d.listed.Folder))
	}
	if d.saving {
		var area geom.Rect
		if area, row = row.CutRight(100); button("New folder", area, colorField) {
			d.enter(d.listed.Folder)
			d.setName("")
			d.newFolder = true
		}
	}
	widthOf := func(folder string) float32 { return min(textWidth(filepath.Base(folder))+16, 240) }
	var folders []string
	for folder, room := d.listed.Folder, row.Width(); room > widthOf(folder)+8 && !slices.Contains(folders, folder); folder = filepath.Dir(folder) {
		folders, room = append(folders, folder), room-widthOf(folder)-3
	}
	for _, folder := range slices.Backward(folders) {
		var area geom.Rect
		_, row = row.CutLeft(3)
		area, row = row.CutLeft(widthOf(folder))
		t, ink := sense(folder, area), colorTextSoft
		if folder == d.listed.Folder {
			ink = colorText
		}
		paint().fill(area, t.shade(colorField), rounding)
		if paint().text(area.Inset(6, 0), alignCenter, ink, filepath.Base(folder)); t.clicked {
			d.enter(folder)
		}
	}
}

// tail cuts a path to fit a width. The end of a long one says more than its start.
func tail(text string, width float32) string {
	path := []rune(text)
	for len(path) > 2 && textWidth(string(path)) > width {
		path = append([]rune{'…'}, path[2:]...)
	}
	return string(path)
}

func (d *fileDialog) placeRows(col *column) {
	for _, place := range d.places {
		row, p, ink := col.take(fieldHeight+2), paint(), colorTextSoft
		t := sense(place.Folder, row)
		if t.hovered || place.Folder == d.listed.Folder {
			ink = colorText
			p.fill(row, colorFieldHot, rounding)
		}
		symbol, label := row.CutLeft(30)
		iconFolder(p, symbol.Center(), colorTextFaint)
		if p.text(label, alignLeft, ink, place.Name); t.clicked {
			d.enter(place.Folder)
		}
	}
}

func (d *fileDialog) filters(row geom.Rect) {
	if len(d.extensions) == 0 {
		return
	}
	filter := func(label string, extensions []string) {
		var area geom.Rect
		area, row = row.CutLeft(textWidth(label) + 24)
		_, row = row.CutLeft(3)
		fill := colorField
		if len(extensions) == len(d.browser.Extensions) {
			fill = colorSelection
		}
		if button(label, area, fill) {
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
		d.failure = sentence(err.Error())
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

func (d *fileDialog) followKeys(in *input) {
	if in.pressed == (chord{glfw.KeyUp, glfw.ModAlt}) && in.take(glfw.KeyUp) {
		d.enter(filepath.Dir(d.listed.Folder))
	}
	if len(d.matches) == 0 {
		return
	}
	if step := in.arrow(); step != 0 {
		d.pick(d.matches[min(max(d.cursor()+step, 0), len(d.matches)-1)].Name)
	} else if in.take(glfw.KeyTab) {
		entry := d.matches[max(d.cursor(), 0)]
		if d.pick(entry.Name); entry.Folder {
			d.setName("")
			d.enter(entry.Name)
		}
	}
}

// entries lists the matches, and reports whether a file was double-clicked.
func (d *fileDialog) entries(col *column) (chosen bool) {
	p, window := paint(), geom.Sized(geom.Point(imgui.WindowPos()), imgui.WindowWidth(), imgui.WindowHeight())
	switch {
	case len(d.matches) > 0:
	case d.narrowed:
		p.text(col.take(60), alignCenter, colorTextFaint, "Nothing here has that name")
	default:
		p.text(col.take(60), alignCenter, colorTextFaint, "No folders or "+strings.Join(d.browser.Extensions, ", ")+" files here")
	}
	cursor, reveal := d.cursor(), d.reveal
	d.reveal = false
	for i, entry := range d.matches {
		row := col.take(fieldHeight)
		if i == cursor && reveal {
			scrollTo(row)
		}
		if !row.Overlaps(window) {
			continue
		}
		t := sense(entry.Name, row)
		if i == cursor {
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
			d.enter(filepath.Join(d.listed.Folder, entry.Name))
		case t.pressed && (!entry.Folder || !d.saving):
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
			d.failure = sentence(err.Error())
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
