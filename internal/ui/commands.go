package ui

import (
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/assets"
	"mote/internal/effect"
	"mote/internal/render"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
)

// command is a menu item and its shortcut. The zero command is a separator.
type command struct {
	name    string
	keys    []chord // the first is shown
	run     func()
	state   func() (detail string, enabled bool) // nil if it always applies
	checked func() bool                          // nil if it has no tick
	items   []command                            // a submenu, of plain names
}

type menu struct {
	name  string
	items []command
}

func plain(key glfw.Key) chord { return chord{key, 0} }

func shift(key glfw.Key) chord { return chord{key, glfw.ModShift} }

func ctrl(key glfw.Key) chord { return chord{key, glfw.ModControl} }

func ctrlShift(key glfw.Key) chord { return chord{key, glfw.ModControl | glfw.ModShift} }

func (c chord) String() string {
	name, named := map[glfw.Key]string{
		glfw.KeySpace: "Space", glfw.KeyTab: "Tab", glfw.KeyDelete: "Delete", glfw.KeyHome: "Home", glfw.KeyEnd: "End",
		glfw.KeyLeft: "Left", glfw.KeyRight: "Right",
	}[c.key]
	if !named {
		name = string(rune(c.key))
	}
	if c.mods&glfw.ModShift != 0 {
		name = "Shift+" + name
	}
	if c.mods&glfw.ModControl != 0 {
		name = "Ctrl+" + name
	}
	return name
}

func toggle(name string, flag *bool, keys ...chord) command {
	return command{name: name, keys: keys, checked: func() bool { return *flag }, run: func() { *flag = !*flag }}
}

func (e *editor) buildMenus() []menu {
	var examples []command
	for _, name := range assets.Examples() {
		examples = append(examples, command{name: graph.Label(strings.ReplaceAll(name, "-", "_")), run: func() { e.openExample(name) }})
	}
	sideBySide := toggle("Graph beside viewport", &e.layout.sideBySide)
	sideBySide.run = func() { e.layout.sideBySide, e.graph.steered = !e.layout.sideBySide, false }
	return []menu{
		{"File", []command{
			{name: "New", keys: []chord{ctrl(glfw.KeyN)}, run: e.newEffect},
			{name: "Open…", keys: []chord{ctrl(glfw.KeyO)}, run: e.chooseAndOpen},
			{name: "Examples", items: examples},
			{},
			{name: "Save", keys: []chord{ctrl(glfw.KeyS)}, run: func() { e.save(nil) }},
			{name: "Save as…", keys: []chord{ctrlShift(glfw.KeyS)}, run: func() { e.saveAs(nil) }},
			{},
			{name: "Quit", keys: []chord{ctrl(glfw.KeyQ)}, run: e.quit},
		}},
		{"Edit", []command{
			{
				name: "Undo", keys: []chord{ctrl(glfw.KeyZ)}, run: func() { e.session.History.Undo() },
				state: func() (string, bool) { return e.session.History.UndoLabel() },
			},
			{
				name: "Redo", keys: []chord{ctrlShift(glfw.KeyZ), ctrl(glfw.KeyY)}, run: func() { e.session.History.Redo() },
				state: func() (string, bool) { return e.session.History.RedoLabel() },
			},
			{},
			{name: "Add node…", keys: []chord{plain(glfw.KeyTab), shift(glfw.KeyA)}, run: func() { e.offerNodes(nil) }},
			{
				name: "Delete", keys: []chord{plain(glfw.KeyDelete), plain(glfw.KeyBackspace)}, run: e.deleteSelection,
				state: func() (string, bool) { return "", e.canvas.HasSelection() || e.hasSelectedKeys() },
			},
			{name: "Select all", keys: []chord{ctrl(glfw.KeyA)}, run: func() { e.canvas.Select(e.session.Document().IDs()...) }},
			{name: "Arrange nodes", keys: []chord{ctrl(glfw.KeyL)}, run: func() { e.canvas.Arrange() }},
		}},
		{"View", []command{
			{name: "Frame all nodes", keys: []chord{plain(glfw.KeyF)}, run: func() { e.graph.steered = false }},
			sideBySide,
			{},
			{name: "Show the whole timeline", keys: []chord{shift(glfw.KeyF)}, run: e.timeline.view.ShowAll},
			toggle("Curve editor", &e.layout.curves, shift(glfw.KeyC)),
			toggle("Time in frames", &e.timeline.inFrames, plain(glfw.KeyT)),
			{},
			e.viewCommand(render.Shaded),
			e.viewCommand(render.Wireframe, plain(glfw.KeyW)),
			e.viewCommand(render.Overdraw, plain(glfw.KeyO)),
			{},
			toggle("Grid and guides", &e.viewport.options.grid, plain(glfw.KeyG)),
			toggle("Springs", &e.viewport.options.springs, plain(glfw.KeyS)),
			toggle("Checkerboard", &e.viewport.options.checker, plain(glfw.KeyK)),
			{},
			{name: "Look through the effect's camera", keys: []chord{plain(glfw.KeyC)}, run: e.lookThroughCamera},
			{name: "Use this view as the camera", run: e.keepViewAsCamera},
		}},
		{"Playback", []command{
			{name: "Play or pause", keys: []chord{plain(glfw.KeySpace)}, run: e.clock.Toggle},
			{name: "Play backwards", keys: []chord{shift(glfw.KeySpace)}, run: func() { e.clock.ToggleDirection(true) }},
			{name: "Slower", keys: []chord{plain(glfw.KeyMinus), plain(glfw.KeyKPSubtract)}, run: func() { e.clock.ShiftSpeed(-1) }},
			{name: "Faster", keys: []chord{plain(glfw.KeyEqual), plain(glfw.KeyKPAdd)}, run: func() { e.clock.ShiftSpeed(1) }},
			{},
			{name: "Next frame", keys: []chord{plain(glfw.KeyRight)}, run: func() { e.clock.Step(1) }},
			{name: "Previous frame", keys: []chord{plain(glfw.KeyLeft)}, run: func() { e.clock.Step(-1) }},
			{name: "Next key", keys: []chord{plain(glfw.KeyPeriod)}, run: func() { e.jumpToKey(1) }},
			{name: "Previous key", keys: []chord{plain(glfw.KeyComma)}, run: func() { e.jumpToKey(-1) }},
			{name: "Go to start", keys: []chord{plain(glfw.KeyHome)}, run: func() { e.clock.Seek(0) }},
			{name: "Go to end", keys: []chord{plain(glfw.KeyEnd)}, run: func() { e.clock.Step(e.clock.Last()) }},
			{},
			toggle("Loop", &e.clock.Loop, plain(glfw.KeyL)),
			{name: "Start the loop here", keys: []chord{plain(glfw.KeyLeftBracket)}, run: func() { e.clock.SetIn(e.clock.Frame) }},
			{name: "End the loop here", keys: []chord{plain(glfw.KeyRightBracket)}, run: func() { e.clock.SetOut(e.clock.Frame) }},
			{name: "Clear the loop range", keys: []chord{shift(glfw.KeyL)}, run: e.clock.ClearLoopRange},
			{},
			{name: "Observer follows the camera", keys: []chord{plain(glfw.KeyV)}, run: e.toggleFollow, checked: func() bool { return e.follow.on }},
			{name: "Record the camera as the observer", keys: []chord{plain(glfw.KeyR)}, run: e.toggleTake, checked: func() bool { return e.follow.take != nil }},
			{name: "Fire", keys: []chord{plain(fireKey)}, run: e.pullTrigger, state: func() (string, bool) { return "", e.canFire() }},
		}},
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

// shortcut returns the command of the key pressed in this frame, or nil.
// While text is being typed, only the File menu's keys apply.
func (e *editor) shortcut() func() {
	anyPopup := imgui.IsPopupOpenV("", imgui.PopupFlagsAnyPopup)
	if e.input.pressed == (chord{}) || anyPopup || imgui.IsAnyMouseDown() {
		return nil
	}
	menus := e.menus
	if e.fields.typing != "" || e.script.focused {
		menus = menus[:1]
	}
	for _, m := range menus {
		for _, item := range m.items {
			for _, keys := range item.keys {
				if keys == e.input.pressed && e.input.take(keys.key) {
					return item.run
				}
			}
		}
	}
	return nil
}

// menuBar draws the menus, and returns the command chosen from them, or nil.
func (e *editor) menuBar() (chosen func()) {
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, imgui.Vec2{X: 8, Y: (menuHeight - bodyText) / 2.0})
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	visible := imgui.BeginMainMenuBar()
	imgui.PopStyleVarV(2)
	if !visible {
		return nil
	}
	iconMotes(paint(), geom.Pt(20, menuHeight/2), familyColor("Emitters"))
	imgui.Dummy(imgui.Vec2{X: 14})
	for _, m := range e.menus {
		if imgui.BeginMenu(m.name) {
			chosen = e.menuItems(m.items)
			imgui.EndMenu()
		}
	}
	e.documentTitle(imgui.CursorScreenPos().X)
	imgui.EndMainMenuBar()
	return chosen
}

func (e *editor) menuItems(items []command) (chosen func()) {
	for _, item := range items {
		switch {
		case item.name == "":
			imgui.Separator()
		case item.run == nil:
			if imgui.BeginMenu(item.name) {
				chosen = e.menuColumns(item.items)
				imgui.EndMenu()
			}
		case item.show():
			chosen = item.run
		}
	}
	e.closeOnEscape()
	return chosen
}

// menuColumns lays a long list out side by side, so that it fits the smallest window.
func (e *editor) menuColumns(items []command) (chosen func()) {
	const mostRows = 12
	columns := max((len(items)+mostRows-1)/mostRows, 1)
	rows, width := (len(items)+columns-1)/columns, float32(0)
	for _, item := range items {
		width = max(width, textWidth(item.name)+32)
	}
	col, p := windowColumn(width*float32(columns)), paint()
	corner := col.take(float32(rows) * fieldHeight).Min
	for i, item := range items {
		area := geom.Sized(corner.Shift(float32(i/rows)*width, float32(i%rows)*fieldHeight), width, fieldHeight)
		t := sense(item.name, area)
		if t.hovered {
			p.fill(area, colorSelection, rounding)
		}
		if p.text(area.Inset(8, 0), alignLeft, colorText, item.name); t.clicked {
			chosen = item.run
			imgui.CloseCurrentPopup()
		}
	}
	col.end()
	e.closeOnEscape()
	return chosen
}

// show draws the command as a menu item, and reports whether it was clicked.
func (c command) show() bool {
	label, keys, enabled := c.name, "", true
	if c.state != nil {
		var detail string
		detail, enabled = c.state()
		label = strings.TrimSpace(label + " " + strings.ToLower(detail))
	}
	if len(c.keys) > 0 {
		keys = c.keys[0].String()
	}
	return imgui.MenuItemV(label+"###"+c.name, keys, c.checked != nil && c.checked(), enabled)
}
