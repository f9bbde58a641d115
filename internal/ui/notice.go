package ui

import (
	"time"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// notice is a passing message in the menu bar.
type notice struct {
	text  string
	ink   theme.Color
	until time.Time
}

func (e *editor) notify(text string) {
	e.showNotice(notice{text, theme.Accent, e.ui.Now.Add(3 * time.Second)})
}

// warn says that something the user entered was not taken as it was.
func (e *editor) warn(text string) {
	e.showNotice(notice{text, theme.Warning, e.ui.Now.Add(6 * time.Second)})
}

func (e *editor) showNotice(n notice) {
	e.notice = n
	e.ui.RedrawBy(e.ui.Now) // the menu bar of this frame is already built
}

func (e *editor) documentTitle(menusEnd float32) {
	bar, p := geom.Sized(geom.Point{}, e.ui.Size.X, theme.MenuHeight), e.ui.Paint()
	name := e.session.Name()
	_, room := bar.Inset(theme.Padding, 0).CutLeft(menusEnd)
	if e.session.History.Dirty() {
		name += "  •  edited"
	}
	if e.ui.Now.Before(e.notice.until) {
		room.Max.X -= p.Text(room, widget.AlignRight, e.notice.ink, e.notice.text) + theme.Padding
		e.ui.RedrawBy(e.notice.until)
	}
	// It is in the middle of the window, as far as the menus and the notice allow.
	width := e.ui.TextWidth(name)
	room.Min.X = max(room.Min.X, min(bar.Center().X-width/2, room.Max.X-width))
	p.Text(room, widget.AlignLeft, theme.TextSoft, name)
}
