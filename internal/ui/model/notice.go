package model

import (
	"time"

	"mote/internal/ui/theme"
)

// Notice is a passing message in the menu bar.
type Notice struct {
	Text  string
	Ink   theme.Color
	Until time.Time
}

// Notify says that something was done.
func (m *Model) Notify(text string) {
	m.ShowNotice(Notice{text, theme.Accent, m.Now().Add(3 * time.Second)})
}

// Warn tells the user that something they entered was refused or changed.
func (m *Model) Warn(text string) {
	m.ShowNotice(Notice{text, theme.Warning, m.Now().Add(6 * time.Second)})
}

// ShowNotice replaces the notice.
func (m *Model) ShowNotice(n Notice) {
	m.Notice = n
	m.Redraw() // the menu bar of this frame is already built
}
