package ui

import (
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/assets"
	"mote/internal/ui/dialog/shortcuts"
	"mote/internal/ui/dialog/start"
	"mote/internal/ui/widget"
)

// buildMenus is the one table from which the menu bar, the shortcuts and their list all come.
func (e *editor) buildMenus() []menu {
	return []menu{
		{"File", withRules(
			slices.Concat(e.openCommands(), e.reopenCommands()),
			slices.Concat(e.saveCommands(), e.restoreCommands()),
			e.exportCommands(),
			e.quitCommands(),
		)},
		{"Edit", withRules(slices.Concat(e.historyCommands(), e.graph.ClipboardCommands()), e.selectionCommands())},
		{"Node", withRules(e.graph.NodeCommands(), e.graph.GroupCommands())},
		{"Graph", withRules(e.graph.FramingCommands(), e.graph.TidyCommands())},
		{"View", withRules(e.arrangementCommands(), e.timelineCommands(), e.interfaceCommands())},
		{"Viewport", withRules(
			e.viewport.HandleCommands(),
			slices.Concat(e.viewport.ShadingCommands(), e.viewport.DetailCommands()),
			slices.Concat(e.viewport.GuideCommands(), e.viewport.ForceCommands()),
			slices.Concat(e.viewport.CameraCommands(), e.viewport.AxisCommands()),
		)},
		{"Playback", withRules(e.playCommands(), e.stepCommands(), e.loopCommands(), e.viewport.ObserverCommands())},
		{"Help", e.helpCommands()},
	}
}

func (e *editor) openCommands() []widget.Command {
	var examples []widget.Command
	for _, name := range assets.Examples() {
		examples = append(examples, widget.Command{Name: start.ExampleTitle(name), Run: func() { e.openExample(name) }})
	}
	return []widget.Command{
		{Name: "New", Keys: []widget.Chord{widget.Ctrl(glfw.KeyN)}, Run: e.newEffect},
		{Name: "Open…", Keys: []widget.Chord{widget.Ctrl(glfw.KeyO)}, Run: e.chooseAndOpen},
		{Name: "Examples", Items: examples},
	}
}

func (e *editor) saveCommands() []widget.Command {
	return []widget.Command{
		{Name: "Save", Keys: []widget.Chord{widget.Ctrl(glfw.KeyS)}, Run: func() { e.save(nil) }},
		{Name: "Save as…", Keys: []widget.Chord{widget.CtrlShift(glfw.KeyS)}, Run: func() { e.saveAs(nil) }},
	}
}

func (e *editor) quitCommands() []widget.Command {
	return []widget.Command{
		{Name: "Quit", Keys: []widget.Chord{widget.Ctrl(glfw.KeyQ)}, Run: e.quit},
	}
}

func (e *editor) historyCommands() []widget.Command {
	return []widget.Command{
		{
			Name: "Undo", Keys: []widget.Chord{widget.Ctrl(glfw.KeyZ)}, Run: func() { e.model.Session.History.Undo() },
			State: func() (string, bool) { return e.model.Session.History.UndoLabel() },
		},
		{
			Name:  "Redo",
			Keys:  []widget.Chord{widget.CtrlShift(glfw.KeyZ), widget.Ctrl(glfw.KeyY)},
			Run:   func() { e.model.Session.History.Redo() },
			State: func() (string, bool) { return e.model.Session.History.RedoLabel() },
		},
	}
}

func (e *editor) selectionCommands() []widget.Command {
	return []widget.Command{
		{
			Name: "Add node…",
			Keys: []widget.Chord{widget.Plain(glfw.KeyTab), widget.Shift(glfw.KeyA)},
			Run:  func() { e.graph.OfferNodes(nil) },
		},
		{
			Name:  "Delete",
			Keys:  []widget.Chord{widget.Plain(glfw.KeyDelete), widget.Plain(glfw.KeyBackspace)},
			Run:   e.timeline.DeleteSelection,
			State: func() (string, bool) { return "", e.model.Canvas.HasSelection() || e.timeline.HasSelectedKeys() },
		},
		{
			Name: "Select all",
			Keys: []widget.Chord{widget.Ctrl(glfw.KeyA)},
			Run:  func() { e.model.Canvas.Select(e.model.Session.Graph().IDs()...) },
		},
	}
}

func (e *editor) arrangementCommands() []widget.Command {
	sideBySide := widget.Toggle("Graph beside viewport", &e.layout.sideBySide)
	sideBySide.Run = func() {
		e.layout.sideBySide = !e.layout.sideBySide
		e.graph.Refit()
	}
	return []widget.Command{
		sideBySide,
	}
}

func (e *editor) timelineCommands() []widget.Command {
	return []widget.Command{
		{Name: "Show the whole timeline", Keys: []widget.Chord{widget.Shift(glfw.KeyF)}, Run: e.timeline.View.ShowAll},
		widget.Toggle("Curve editor", &e.layout.curves, widget.Shift(glfw.KeyC)),
		widget.Toggle("Time in frames", &e.model.InFrames, widget.Plain(glfw.KeyT)),
	}
}

func (e *editor) playCommands() []widget.Command {
	return []widget.Command{
		{Name: "Play or pause", Keys: []widget.Chord{widget.Plain(glfw.KeySpace)}, Run: e.model.Clock.Toggle},
		{
			Name: "Play backwards",
			Keys: []widget.Chord{widget.Shift(glfw.KeySpace)},
			Run:  func() { e.model.Clock.ToggleDirection(true) },
		},
		{
			Name: "Slower",
			Keys: []widget.Chord{widget.Plain(glfw.KeyMinus), widget.Plain(glfw.KeyKPSubtract)},
			Run:  func() { e.model.Clock.ShiftSpeed(-1) },
		},
		{
			Name: "Faster",
			Keys: []widget.Chord{widget.Plain(glfw.KeyEqual), widget.Plain(glfw.KeyKPAdd)},
			Run:  func() { e.model.Clock.ShiftSpeed(1) },
		},
	}
}

func (e *editor) stepCommands() []widget.Command {
	return []widget.Command{
		{Name: "Next frame", Keys: []widget.Chord{widget.Plain(glfw.KeyRight)}, Run: func() { e.model.Clock.Step(1) }},
		{Name: "Previous frame", Keys: []widget.Chord{widget.Plain(glfw.KeyLeft)}, Run: func() { e.model.Clock.Step(-1) }},
		{Name: "Next key", Keys: []widget.Chord{widget.Plain(glfw.KeyPeriod)}, Run: func() { e.timeline.JumpToKey(1) }},
		{Name: "Previous key", Keys: []widget.Chord{widget.Plain(glfw.KeyComma)}, Run: func() { e.timeline.JumpToKey(-1) }},
		{Name: "Go to start", Keys: []widget.Chord{widget.Plain(glfw.KeyHome)}, Run: func() { e.model.Clock.Seek(0) }},
		{Name: "Go to end", Keys: []widget.Chord{widget.Plain(glfw.KeyEnd)}, Run: func() { e.model.Clock.Step(e.model.Clock.Last()) }},
	}
}

func (e *editor) loopCommands() []widget.Command {
	return []widget.Command{
		widget.Toggle("Loop", &e.model.Clock.Loop, widget.Plain(glfw.KeyL)),
		{
			Name: "Start the loop here",
			Keys: []widget.Chord{widget.Plain(glfw.KeyLeftBracket)},
			Run:  func() { e.model.Clock.SetIn(e.model.Clock.Frame) },
		},
		{
			Name: "End the loop here",
			Keys: []widget.Chord{widget.Plain(glfw.KeyRightBracket)},
			Run:  func() { e.model.Clock.SetOut(e.model.Clock.Frame) },
		},
		{Name: "Clear the loop range", Keys: []widget.Chord{widget.Shift(glfw.KeyL)}, Run: e.model.Clock.ClearLoopRange},
	}
}

func (e *editor) helpCommands() []widget.Command {
	return []widget.Command{
		{
			Name: "Keyboard shortcuts",
			Keys: []widget.Chord{widget.Plain(glfw.KeyF1)},
			Run:  func() { e.ui.Dialog = &shortcuts.Dialog{Rows: e.shortcutRows()} },
		},
	}
}

func (e *editor) shortcutRows() (rows []shortcuts.Row) {
	for _, m := range e.menus {
		for _, c := range m.leaves() {
			row := shortcuts.Row{Menu: m.name, Title: strings.TrimSuffix(c.Name, "…")}
			for _, keys := range c.Keys {
				row.Keys = append(row.Keys, keys.String())
			}
			if len(row.Keys) > 0 {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func (e *editor) exportCommands() []widget.Command {
	return []widget.Command{{Name: "Export…", Keys: []widget.Chord{widget.Ctrl(glfw.KeyE)}, Run: e.exports.Open}}
}
