package ui

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui/dialog/shortcuts"
	"mote/internal/ui/widget"
)

// buildMenus is the one table from which the menu bar, the shortcuts and their list all come.
func (e *Editor) buildMenus() []menu {
	w, graph, view := &e.Workspace, e.Graph, e.Viewport
	return []menu{
		{"File", withSeparators(
			slices.Concat(e.files.openCommands(), e.reopenCommands()),
			slices.Concat(e.files.saveCommands(), e.restoreCommands()),
			[]widget.Command{{Name: "Export…", Keys: []widget.Chord{widget.Ctrl(glfw.KeyE)}, Run: e.Exports.Open}},
			[]widget.Command{{Name: "Quit", Keys: []widget.Chord{widget.Ctrl(glfw.KeyQ)}, Run: e.files.quit}},
		)},
		{"Edit", withSeparators(slices.Concat(e.historyCommands(), graph.Selection.ClipboardCommands()), e.selectionCommands())},
		{"Node", withSeparators(graph.Selection.NodeCommands(), graph.Groups.Commands())},
		{"Graph", withSeparators(graph.FramingCommands(), graph.TidyCommands())},
		{"View", withSeparators(
			w.arrangementCommands(), view.SeedCommands(), e.onTimeline(w.timelineCommands()), w.interfaceCommands(),
		)},
		{"Viewport", withSeparators(
			view.HandleCommands(),
			slices.Concat(view.ShadingCommands(), view.DetailCommands()),
			slices.Concat(view.GuideCommands(), view.ForceCommands()),
			slices.Concat(view.CameraCommands(), view.AxisCommands()),
		)},
		{"Playback", withSeparators(
			e.onTimeline(e.playCommands()), e.onTimeline(e.stepCommands()), e.onTimeline(e.loopCommands()), view.ObserverCommands(),
		)},
		{"Play-test", e.playTestCommands()},
		{"Help", e.helpCommands()},
	}
}

func (e *Editor) historyCommands() []widget.Command {
	return []widget.Command{
		{
			Name: "Undo", Keys: []widget.Chord{widget.Ctrl(glfw.KeyZ)}, Run: func() { e.Model.Session.History.Undo() },
			State: func() (string, bool) { return e.Model.Session.History.UndoLabel() },
		},
		{
			Name:  "Redo",
			Keys:  []widget.Chord{widget.CtrlShift(glfw.KeyZ), widget.Ctrl(glfw.KeyY)},
			Run:   func() { e.Model.Session.History.Redo() },
			State: func() (string, bool) { return e.Model.Session.History.RedoLabel() },
		},
	}
}

func (e *Editor) selectionCommands() []widget.Command {
	return []widget.Command{
		{
			Name: "Add node…",
			Keys: []widget.Chord{widget.Plain(glfw.KeyTab), widget.Shift(glfw.KeyA)},
			Run:  func() { e.Graph.OfferNodes(nil) },
		},
		{
			Name:  "Delete",
			Keys:  []widget.Chord{widget.Plain(glfw.KeyDelete), widget.Plain(glfw.KeyBackspace)},
			Run:   e.Timeline.Keys.DeleteSelection,
			State: func() (string, bool) { return "", e.Model.Canvas.HasSelection() || e.Timeline.Keys.HasSelection() },
		},
		{
			Name: "Select all",
			Keys: []widget.Chord{widget.Ctrl(glfw.KeyA)},
			Run:  func() { e.Model.Canvas.Select(e.Model.Session.Graph().IDs()...) },
		},
	}
}

func (e *Editor) playCommands() []widget.Command {
	return []widget.Command{
		{Name: "Play or pause", Keys: []widget.Chord{widget.Plain(glfw.KeySpace)}, Run: e.Model.Clock.Toggle},
		{
			Name: "Play backwards",
			Keys: []widget.Chord{widget.Shift(glfw.KeySpace)},
			Run:  func() { e.Model.Clock.ToggleDirection(true) },
		},
		{
			Name: "Slower",
			Keys: []widget.Chord{widget.Plain(glfw.KeyMinus), widget.Plain(glfw.KeyKPSubtract)},
			Run:  func() { e.Model.Clock.ShiftSpeed(-1) },
		},
		{
			Name: "Faster",
			Keys: []widget.Chord{widget.Plain(glfw.KeyEqual), widget.Plain(glfw.KeyKPAdd)},
			Run:  func() { e.Model.Clock.ShiftSpeed(1) },
		},
	}
}

func (e *Editor) stepCommands() []widget.Command {
	clock, tracks := &e.Model.Clock, &e.Timeline.Tracks
	return []widget.Command{
		{Name: "Next frame", Keys: []widget.Chord{widget.Plain(glfw.KeyRight)}, Run: func() { clock.Step(1) }},
		{Name: "Previous frame", Keys: []widget.Chord{widget.Plain(glfw.KeyLeft)}, Run: func() { clock.Step(-1) }},
		{Name: "Next key", Keys: []widget.Chord{widget.Plain(glfw.KeyPeriod)}, Run: func() { tracks.JumpToKey(1) }},
		{Name: "Previous key", Keys: []widget.Chord{widget.Plain(glfw.KeyComma)}, Run: func() { tracks.JumpToKey(-1) }},
		{Name: "Go to start", Keys: []widget.Chord{widget.Plain(glfw.KeyHome)}, Run: func() { clock.Seek(0) }},
		{Name: "Go to end", Keys: []widget.Chord{widget.Plain(glfw.KeyEnd)}, Run: func() { clock.Step(clock.Last()) }},
	}
}

func (e *Editor) loopCommands() []widget.Command {
	return []widget.Command{
		widget.Toggle("Loop", &e.Model.Clock.Loop, widget.Plain(glfw.KeyL)),
		{
			Name: "Start the loop here",
			Keys: []widget.Chord{widget.Plain(glfw.KeyLeftBracket)},
			Run:  func() { e.Model.Clock.SetIn(e.Model.Clock.Frame) },
		},
		{
			Name: "End the loop here",
			Keys: []widget.Chord{widget.Plain(glfw.KeyRightBracket)},
			Run:  func() { e.Model.Clock.SetOut(e.Model.Clock.Frame) },
		},
		{Name: "Clear the loop range", Keys: []widget.Chord{widget.Shift(glfw.KeyL)}, Run: e.Model.Clock.ClearLoopRange},
	}
}

func (e *Editor) helpCommands() []widget.Command {
	return []widget.Command{
		{
			Name: "Keyboard shortcuts",
			Keys: []widget.Chord{widget.Plain(glfw.KeyF1)},
			Run:  func() { e.UI.Dialog = &shortcuts.Dialog{Rows: e.menuBar.shortcutRows()} },
		},
	}
}

func (e *Editor) reopenCommands() []widget.Command {
	return []widget.Command{
		{Name: "Open recent", List: e.files.recentCommands},
		{Name: "Start screen", Run: e.showStartScreen},
	}
}

func (e *Editor) restoreCommands() []widget.Command {
	return []widget.Command{
		{
			Name: "Reload from disk", Run: e.disk.reloadEffect,
			State: widget.When(func() bool { return e.Model.Session.Path != "" }),
		},
		{Name: "Recover unsaved work…", Run: func() {
			if !e.autosave.offerRecovery() {
				e.Model.Notify("There is no unsaved work to recover")
			}
		}},
	}
}
