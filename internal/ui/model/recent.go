package model

import (
	"mote/internal/prefs"
	"mote/internal/ui/session"
)

const recentKey = "recent_files"

// RecentFiles returns full paths, the latest first.
func (m *Model) RecentFiles() []string { return prefs.Get[[]string](m.Prefs, recentKey, nil) }

// NoteRecent puts a file at the top of the recent ones.
func (m *Model) NoteRecent(path string) {
	if path != "" {
		prefs.Set(m.Prefs, recentKey, session.WithRecent(m.RecentFiles(), path))
	}
}

// ClearRecent forgets the recent files.
func (m *Model) ClearRecent() { prefs.Set(m.Prefs, recentKey, []string{}) }
