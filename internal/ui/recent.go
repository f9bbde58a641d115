package ui

import (
	"path/filepath"

	"mote/internal/ui/widget"
)

func (e *editor) reopenCommands() []widget.Command {
	return []widget.Command{
		{Name: "Open recent", List: e.recentCommands},
		{Name: "Start screen", Run: e.showStartScreen},
	}
}

func (e *editor) restoreCommands() []widget.Command {
	return []widget.Command{
		{Name: "Reload from disk", Run: e.reloadEffect, State: widget.When(func() bool { return e.model.Session.Path != "" })},
		{Name: "Recover unsaved work…", Run: func() {
			if !e.offerRecovery() {
				e.model.Notify("There is no unsaved work to recover")
			}
		}},
	}
}

func (e *editor) recentCommands() (commands []widget.Command) {
	for _, path := range e.model.RecentFiles() {
		name := filepath.Base(path) + "   " + e.ui.Tail(filepath.Dir(path), 280)
		commands = append(commands, widget.Command{Name: name, Run: func() { e.openOrReport(path) }})
	}
	if len(commands) > 0 {
		commands = append(commands, widget.Command{}, widget.Command{Name: "Clear the list", Run: e.model.ClearRecent})
	}
	return commands
}
