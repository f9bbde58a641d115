package ui

import (
	"path/filepath"

	"mote/internal/prefs"
	"mote/internal/ui/session"
)

const recentKey = "recent_files"

func (e *editor) reopenCommands() []command {
	return []command{
		{name: "Open recent", list: e.recentCommands},
		{name: "Start screen", run: e.showStartScreen},
	}
}

func (e *editor) restoreCommands() []command {
	return []command{
		{name: "Reload from disk", run: e.reloadEffect, state: when(func() bool { return e.session.Path != "" })},
		{name: "Recover unsaved work…", run: func() {
			if !e.offerRecovery() {
				e.notify("There is no unsaved work to recover")
			}
		}},
	}
}

// recentFiles returns full paths, the latest first.
func (e *editor) recentFiles() []string { return prefs.Get[[]string](e.prefs, recentKey, nil) }

func (e *editor) noteRecent(path string) {
	if path != "" {
		prefs.Set(e.prefs, recentKey, session.WithRecent(e.recentFiles(), path))
	}
}

func (e *editor) recentCommands() (commands []command) {
	for _, path := range e.recentFiles() {
		name := filepath.Base(path) + "   " + tail(filepath.Dir(path), 280)
		commands = append(commands, command{name: name, run: func() { e.openOrReport(path) }})
	}
	if len(commands) > 0 {
		commands = append(commands, command{}, command{name: "Clear the list", run: func() { prefs.Set(e.prefs, recentKey, []string{}) }})
	}
	return commands
}
