package ui

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/assets"
	"mote/internal/effect"
	"mote/internal/render"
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
		{"Edit", withRules(slices.Concat(e.historyCommands(), e.clipboardCommands()), e.selectionCommands())},
		{"Node", withRules(e.nodeCommands(), e.groupCommands())},
		{"Graph", withRules(e.framingCommands(), e.tidyCommands())},
		{"View", withRules(e.arrangementCommands(), e.timelineCommands(), e.interfaceCommands())},
		{"Viewport", withRules(
			e.handleCommands(),
			slices.Concat(e.shadingCommands(), e.detailCommands()),
			slices.Concat(e.guideCommands(), e.forceCommands()),
			slices.Concat(e.cameraCommands(), e.axisCommands()),
		)},
		{"Playback", withRules(e.playCommands(), e.stepCommands(), e.loopCommands(), e.observerCommands())},
		{"Help", e.helpCommands()},
	}
}

func (e *editor) openCommands() []command {
	var examples []command
	for _, name := range assets.Examples() {
		examples = append(examples, command{name: exampleTitle(name), run: func() { e.openExample(name) }})
	}
	return []command{
		{name: "New", keys: []chord{ctrl(glfw.KeyN)}, run: e.newEffect},
		{name: "Open…", keys: []chord{ctrl(glfw.KeyO)}, run: e.chooseAndOpen},
		{name: "Examples", items: examples},
	}
}

func (e *editor) saveCommands() []command {
	return []command{
		{name: "Save", keys: []chord{ctrl(glfw.KeyS)}, run: func() { e.save(nil) }},
		{name: "Save as…", keys: []chord{ctrlShift(glfw.KeyS)}, run: func() { e.saveAs(nil) }},
	}
}

func (e *editor) quitCommands() []command {
	return []command{
		{name: "Quit", keys: []chord{ctrl(glfw.KeyQ)}, run: e.quit},
	}
}

func (e *editor) historyCommands() []command {
	return []command{
		{
			name: "Undo", keys: []chord{ctrl(glfw.KeyZ)}, run: func() { e.session.History.Undo() },
			state: func() (string, bool) { return e.session.History.UndoLabel() },
		},
		{
			name: "Redo", keys: []chord{ctrlShift(glfw.KeyZ), ctrl(glfw.KeyY)}, run: func() { e.session.History.Redo() },
			state: func() (string, bool) { return e.session.History.RedoLabel() },
		},
	}
}

func (e *editor) selectionCommands() []command {
	return []command{
		{name: "Add node…", keys: []chord{plain(glfw.KeyTab), shift(glfw.KeyA)}, run: func() { e.offerNodes(nil) }},
		{
			name: "Delete", keys: []chord{plain(glfw.KeyDelete), plain(glfw.KeyBackspace)}, run: e.deleteSelection,
			state: func() (string, bool) { return "", e.canvas.HasSelection() || e.hasSelectedKeys() },
		},
		{name: "Select all", keys: []chord{ctrl(glfw.KeyA)}, run: func() { e.canvas.Select(e.session.Graph().IDs()...) }},
	}
}

func (e *editor) arrangementCommands() []command {
	sideBySide := toggle("Graph beside viewport", &e.layout.sideBySide)
	sideBySide.run = func() { e.layout.sideBySide, e.graph.steered = !e.layout.sideBySide, false }
	return []command{
		sideBySide,
	}
}

func (e *editor) timelineCommands() []command {
	return []command{
		{name: "Show the whole timeline", keys: []chord{shift(glfw.KeyF)}, run: e.timeline.view.ShowAll},
		toggle("Curve editor", &e.layout.curves, shift(glfw.KeyC)),
		toggle("Time in frames", &e.timeline.inFrames, plain(glfw.KeyT)),
	}
}

func (e *editor) shadingCommands() []command {
	return []command{
		e.viewCommand(render.Shaded),
		e.viewCommand(render.Wireframe, plain(glfw.KeyW)),
		e.viewCommand(render.Overdraw, plain(glfw.KeyO)),
	}
}

func (e *editor) guideCommands() []command {
	return []command{
		toggle("Grid and guides", &e.viewport.options.grid, plain(glfw.KeyG)),
		toggle("Springs", &e.viewport.options.springs, plain(glfw.KeyS)),
		toggle("Checkerboard", &e.viewport.options.checker, plain(glfw.KeyK)),
	}
}

func (e *editor) cameraCommands() []command {
	return []command{
		{name: "Look through the effect's camera", keys: []chord{plain(glfw.KeyC)}, run: e.lookThroughCamera},
		{name: "Use this view as the camera", run: e.keepViewAsCamera},
	}
}

func (e *editor) playCommands() []command {
	return []command{
		{name: "Play or pause", keys: []chord{plain(glfw.KeySpace)}, run: e.clock.Toggle},
		{name: "Play backwards", keys: []chord{shift(glfw.KeySpace)}, run: func() { e.clock.ToggleDirection(true) }},
		{name: "Slower", keys: []chord{plain(glfw.KeyMinus), plain(glfw.KeyKPSubtract)}, run: func() { e.clock.ShiftSpeed(-1) }},
		{name: "Faster", keys: []chord{plain(glfw.KeyEqual), plain(glfw.KeyKPAdd)}, run: func() { e.clock.ShiftSpeed(1) }},
	}
}

func (e *editor) stepCommands() []command {
	return []command{
		{name: "Next frame", keys: []chord{plain(glfw.KeyRight)}, run: func() { e.clock.Step(1) }},
		{name: "Previous frame", keys: []chord{plain(glfw.KeyLeft)}, run: func() { e.clock.Step(-1) }},
		{name: "Next key", keys: []chord{plain(glfw.KeyPeriod)}, run: func() { e.jumpToKey(1) }},
		{name: "Previous key", keys: []chord{plain(glfw.KeyComma)}, run: func() { e.jumpToKey(-1) }},
		{name: "Go to start", keys: []chord{plain(glfw.KeyHome)}, run: func() { e.clock.Seek(0) }},
		{name: "Go to end", keys: []chord{plain(glfw.KeyEnd)}, run: func() { e.clock.Step(e.clock.Last()) }},
	}
}

func (e *editor) loopCommands() []command {
	return []command{
		toggle("Loop", &e.clock.Loop, plain(glfw.KeyL)),
		{name: "Start the loop here", keys: []chord{plain(glfw.KeyLeftBracket)}, run: func() { e.clock.SetIn(e.clock.Frame) }},
		{name: "End the loop here", keys: []chord{plain(glfw.KeyRightBracket)}, run: func() { e.clock.SetOut(e.clock.Frame) }},
		{name: "Clear the loop range", keys: []chord{shift(glfw.KeyL)}, run: e.clock.ClearLoopRange},
	}
}

func (e *editor) observerCommands() []command {
	return []command{
		{name: "Observer follows the camera", keys: []chord{plain(glfw.KeyV)}, run: e.toggleFollow, checked: func() bool { return e.follow.on }},
		{
			name: "Record the camera as the observer", keys: []chord{ctrl(glfw.KeyR)}, run: e.toggleTake,
			state:   when(func() bool { return e.session.ReadsObserver || e.follow.take != nil }),
			checked: func() bool { return e.follow.take != nil },
		},
		{name: "Fire", keys: []chord{plain(fireKey)}, run: e.pullTrigger, state: func() (string, bool) { return "", e.canFire() }},
	}
}

func (e *editor) lookThroughCamera() {
	e.viewport.camera = render.CameraOf(e.session.Document().Camera)
}

func (e *editor) keepViewAsCamera() {
	camera := e.viewport.effectCamera()
	if old := e.session.Document().Camera; old != nil {
		camera.Extra = old.Extra
	}
	e.session.History.Do(effect.SetCamera(camera))
	e.notify("This view is now the effect's camera")
}
