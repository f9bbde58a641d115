package ui

import (
	"path/filepath"

	"mote/internal/prefs"
	"mote/internal/ui/session"
	"mote/internal/ui/widget"
)

const recentKey = "recent_files"

func (e *editor) reopenCommands() []widget.Command {
	return []widget.Command{
		{Name: "Open recent", List: e.recentCommands},
		{Name: "Start screen", Run: e.showStartScreen},
	}
}

func (e *editor) restoreCommands() []widget.Command {
	return []widget.Command{
		{Name: "Reload from disk", Run: e.reloadEffect, State: widget.When(func() bool { return e.session.Path != "" })},
		{Name: "Recover unsaved work…", Run: func() {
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

func (e *editor) recentCommands() (commands []widget.Command) {
	for _, path := range e.recentFiles() {
		name := filepath.Base(path) + "   " + e.ui.Tail(filepath.Dir(path), 280)
		commands = append(commands, widget.Command{Name: name, Run: func() { e.openOrReport(path) }})
	}
	if len(commands) > 0 {
		commands = append(commands, widget.Command{}, widget.Command{Name: "Clear the list", Run: func() { prefs.Set(e.prefs, recentKey, []string{}) }})
	}
	return commands
}
