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
	name := e.session.Name()
	_, room := bar.Inset(padding, 0).CutLeft(menusEnd)
	if e.session.History.Dirty() {
		name += "  •  edited"
	}
	if e.now.Before(e.notice.until) {
		room.Max.X -= p.text(room, alignRight, e.notice.ink, e.notice.text) + padding
		e.redrawBy(e.notice.until)
	}
	// It is in the middle of the window, as far as the menus and the notice allow.
	width := textWidth(name)
	room.Min.X = max(room.Min.X, min(bar.Center().X-width/2, room.Max.X-width))
	p.text(room, alignLeft, colorTextSoft, name)
}
