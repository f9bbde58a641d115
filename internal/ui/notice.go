package ui

import (
	"time"

	"mote/internal/ui/geom"
)

// notice is a passing message in the menu bar.
type notice struct {
	text  string
	ink   color
	until time.Time
}

func (e *editor) notify(text string) {
	e.showNotice(notice{text, colorAccent, e.now.Add(3 * time.Second)})
}

// warn says that something the user entered was not taken as it was.
func (e *editor) warn(text string) {
	e.showNotice(notice{text, colorWarning, e.now.Add(6 * time.Second)})
}

func (e *editor) showNotice(n notice) {
	e.notice = n
	e.redrawBy(e.now) // the menu bar of this frame is already built
}

func (e *editor) documentTitle(menusEnd float32) {
	bar, p := geom.Sized(geom.Point{}, e.size.X, menuHeight), paint()
	name, room := e.session.Name(), bar.Inset(menusEnd, 0)
	if e.session.History.Dirty() {
		name += "  •  edited"
	}
	if e.now.Before(e.notice.until) {
		_, rest := bar.Inset(padding, 0).CutLeft(menusEnd)
		width := p.text(rest, alignRight, e.notice.ink, e.notice.text)
		room.Max.X = min(room.Max.X, rest.Max.X-width-padding)
		e.redrawBy(e.notice.until)
	}
	p.text(room, alignCenter, colorTextSoft, name)
}
