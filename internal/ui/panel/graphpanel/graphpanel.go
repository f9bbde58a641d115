// Package graphpanel is the node graph: it draws the canvas, and has the commands for nodes and groups.
package graphpanel

import (
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/nodes"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
	"mote/internal/ui/widget/inputmenu"
	"mote/internal/ui/widget/picker"
	"mote/internal/ui/widget/problemlist"
)

// Panel draws the canvas and turns the pointer into gestures on it. Its parts have the other jobs.
type Panel struct {
	ui    *widget.Context
	model *model.Model
	host  Host

	Selection Selection
	Groups    Groups
	Picker    *picker.Popup
	nav       navigator
	fields    nodeFields
	overlay   overlay
	previews  previews
	problems  *problemlist.List

	gesture
	tileNames tileNames
}

// Host is what the graph asks of the window around it.
type Host struct {
	NoMinimap   *bool // the layout's setting
	InputMenu   *inputmenu.Menu
	ApplyScript func()
	CloseScript func()
	GoTo        func(node, input string)
	Picture     func(name string) uint32 // the texture of a built-in picture, or 0 until it is loaded
}

// New returns a panel whose nodes edit their values with some controls.
func New(ui *widget.Context, m *model.Model, controls *control.Set, host Host) *Panel {
	gp := &Panel{ui: ui, model: m, host: host, Picker: picker.New(ui), problems: problemlist.New(ui, m, host.GoTo)}
	gp.Selection = Selection{ui: ui, model: m, nav: &gp.nav}
	gp.Groups = Groups{ui: ui, model: m, host: host, selection: &gp.Selection, picker: gp.Picker, resetPanel: gp.Reset}
	gp.fields = nodeFields{ui: ui, model: m, controls: controls, picker: gp.Picker, overlay: &gp.overlay}
	gp.previews = previews{ui: ui, model: m}
	gp.Reset()
	return gp
}

// Reset forgets the gestures and the view of the canvas, for another one.
func (gp *Panel) Reset() {
	gp.nav = navigator{ui: gp.ui, model: gp.model, noMinimap: gp.host.NoMinimap}
	gp.overlay = overlay{ui: gp.ui}
	gp.fields.held, gp.gesture, gp.tileNames = nil, gesture{}, tileNames{}
}

// ShowCanvasPopup draws the popup over the canvas. Call it among the inspector's fields, since the popup may hold some.
func (gp *Panel) ShowCanvasPopup() { gp.overlay.show() }

// Refit keeps the graph fitted to the panel again, until the user next touches it.
func (gp *Panel) Refit() { gp.nav.steered = false }

// gesture is what the pointer has done on the canvas since it was pressed.
type gesture struct {
	pressedAt geom.Point
	editing   bool    // the left button is moving, selecting or wiring nodes
	panned    float32 // how far the pointer has dragged the view
	retitling bool    // a frame has been double-clicked, and the button is still down
}

// Show draws the canvas and the problems under it, and acts on gestures.
func (gp *Panel) Show(area geom.Rect) {
	area = gp.Groups.breadcrumb(area)
	gp.previews.follow()
	problems := gp.model.Problems()
	rows := gp.problems.Rows(problems, area.Width())
	list, area := area.CutBottom(min(problemlist.Height(rows), area.Height()/2))
	view := &gp.model.Canvas.View
	// Keep the nodes still when the list of problems comes and goes.
	if view.Area.Min == area.Min && view.Area.Max.X == area.Max.X {
		view.Pan(view.Area.Center().Sub(area.Center()))
	}
	view.Area = area
	if !gp.nav.steered {
		view.Open(gp.model.Canvas.Model())
	}
	minimap := gp.nav.minimapInput()
	touch := widget.SenseButtons("canvas", area, widget.AnyButton)
	hit := gp.graphInput(touch)
	gp.ui.Paint().Clipped(area, func() {
		gp.paintGraph(hit, problems, minimap)
		gp.offerTemplates(touch)
	})
	gp.problems.Show(list, rows)
	gp.Picker.Show()
	gp.host.InputMenu.Show()
	gp.ui.Popup("frame", gp.frameMenu)
	gp.ui.Popup("selection", func() {
		gp.selectionMenu()
		if gp.ui.MenuItem("Delete", "Delete", false, true) {
			gp.model.Canvas.Delete()
		}
	})
}

// graphInput turns the pointer into gestures, and returns what it is resting on.
func (gp *Panel) graphInput(t widget.Touch) graph.Hit {
	canvas := gp.model.Canvas
	switch {
	case t.Pressed:
		gp.nav.steered, gp.pressedAt = true, widget.Pointer()
		gp.editing, gp.panned = imgui.IsMouseDown(widget.LeftButton) && !gp.ui.Input.Holding(glfw.ModAlt), 0
		if gp.editing {
			gp.pressCanvas()
		}
	case gp.fields.held != nil:
		gp.fields.hold(t)
		gp.editing = false
	case t.Held && gp.editing && gp.ui.Input.Take(glfw.KeyEscape):
		canvas.Cancel()
	case t.Held && gp.editing:
		gp.nav.panAtEdge()
		canvas.Drag(widget.Pointer())
	case t.Held:
		canvas.View.Pan(widget.PointerDelta())
		gp.panned += widget.PointerDelta().Distance(geom.Point{})
	case gp.editing:
		gp.editing = false
		gp.finishWire(canvas.Release())
		if frame := canvas.SelectedFrame(); gp.retitling && frame != nil {
			gp.retitle(frame)
		}
		gp.retitling = false
	case t.Released && imgui.IsMouseReleased(widget.RightButton) && gp.panned < 4:
		gp.contextMenu()
	}
	if !t.Hovered {
		return graph.Hit{}
	}
	gp.nav.scroll()
	if t.Held {
		return graph.Hit{}
	}
	return canvas.HitTest(widget.Pointer())
}

func (gp *Panel) pressCanvas() {
	hit := gp.model.Canvas.HitTest(widget.Pointer())
	if field, ok := gp.fields.at(hit); ok && !gp.ui.Input.Holding(glfw.ModControl) {
		gp.fields.press(field)
		return
	}
	if imgui.IsMouseDoubleClicked(widget.LeftButton) && gp.isOnComment(hit) {
		gp.Selection.editComment(hit.Box.ID)
		return
	}
	if imgui.IsMouseDoubleClicked(widget.LeftButton) && hit.Frame != nil {
		gp.retitling = true
	}
	if imgui.IsMouseDoubleClicked(widget.LeftButton) && hit.Row != nil && hit.Row.Input != nil {
		gp.model.Canvas.Select(hit.Box.ID)
		gp.ui.Fields.Request(control.InputKey(hit.Box.ID, hit.Row.Input.Name))
		return
	}
	gp.model.Canvas.Press(widget.Pointer(), gp.ui.Input.Holding(glfw.ModShift|glfw.ModControl))
}

func (gp *Panel) contextMenu() {
	switch hit := gp.model.Canvas.HitTest(widget.Pointer()); {
	case gp.hasInputMenu(hit):
		gp.model.Canvas.Select(hit.Box.ID)
		gp.host.InputMenu.Open(gp.fields.slot(hit.Box, hit.Row.Input))
	case hit.Box != nil:
		if !gp.model.Canvas.IsSelected(hit.Box.ID) {
			gp.model.Canvas.Select(hit.Box.ID)
		}
		imgui.OpenPopup("selection")
	case hit.Frame != nil:
		gp.model.Canvas.SelectFrame(hit.Frame)
		imgui.OpenPopup("frame")
	case hit.Wire != nil:
		gp.model.Canvas.SelectWire(*hit.Wire)
		imgui.OpenPopup("selection")
	default:
		gp.OfferNodes(nil)
	}
}

// finishWire lets the user choose where a dropped wire goes.
func (gp *Panel) finishWire(loose *graph.Loose) {
	switch {
	case loose == nil:
	case loose.Over == nil:
		if gp.model.Canvas.View.Area.Contains(widget.Pointer()) {
			gp.OfferNodes(&loose.Anchor)
		}
	default:
		var choices []picker.Choice
		for _, option := range loose.Options {
			choices = append(choices, picker.Choice{
				Title: graph.Label(option.Name), Detail: string(option.Kind), Help: option.Help, Color: theme.KindColor(option.Kind),
				Pick: func() { gp.model.Session.History.Do(option.Edit) },
			})
		}
		gp.Picker.Open("Connect to…", widget.Pointer(), choices)
	}
}

// OfferNodes opens the list of node types: all of them and the ready-made groups, or those that fit a loose wire.
func (gp *Panel) OfferNodes(loose *graph.Socket) {
	view, at := &gp.model.Canvas.View, widget.Pointer()
	if !view.Area.Contains(at) {
		at = view.Area.Center()
	}
	place := view.ToCanvas(at)
	gp.nav.steered = true
	var choices []picker.Choice
	if loose == nil {
		choices = gp.layerChoices()
	}
	for _, t := range nodes.Types() {
		if loose == nil || gp.model.Canvas.CanAdd(t, *loose) {
			help, _, _ := strings.Cut(t.Doc, "\n\n")
			choices = append(choices, picker.Choice{
				Title: t.Title, Detail: t.Name, Group: t.Category, Help: help,
				Color: theme.CategoryColor(t.Category), Synonyms: t.SearchWords, Parts: gp.inputParts(t, place, loose),
				Pick: func() { gp.addNode(t, place, loose) },
			})
			choices = append(choices, gp.operations(t, help, place, loose)...)
		}
	}
	if loose == nil {
		choices = append(choices, picker.Choice{
			Title: "Comment frame", Group: "Structure", Synonyms: "note label backdrop sticky", Color: frameColor(""),
			Help: "A titled box around the selection, which moves its nodes and changes no particle.",
			Pick: func() { gp.model.Canvas.AddFrame(place); gp.retitle(gp.model.Canvas.SelectedFrame()) },
		})
		choices = append(choices, gp.Groups.libraryChoices(place)...)
		for _, preset := range gp.model.Canvas.Presets() {
			choices = append(choices, picker.Choice{
				Title:  graph.Label(preset.Name),
				Detail: "group",
				Group:  "Ready-made",
				Help:   preset.Help,
				Color:  theme.CategoryColor("Structure"),
				Parts:  gp.presetParts(preset, place),
				Pick:   func() { gp.model.Canvas.AddPreset(preset, "", place) },
			})
		}
	}
	gp.Picker.Open("Add a node…", at, choices)
}

// operations offers each of a node's operations by name, so that a search for "multiply" adds a Math node set to it.
func (gp *Panel) operations(t *schema.Type, help string, place geom.Point, loose *graph.Socket) (choices []picker.Choice) {
	i := slices.IndexFunc(t.Inputs, func(in *schema.Input) bool { return in.Name == "op" || in.Name == "operation" })
	if i < 0 {
		return nil
	}
	for _, operation := range t.Inputs[i].Choices {
		choices = append(choices, picker.Choice{
			Title:    graph.Label(operation),
			Detail:   t.Title,
			Group:    t.Category,
			Help:     help,
			Color:    theme.CategoryColor(t.Category),
			Unlisted: true,
			Pick:     func() { gp.model.Canvas.AddSet(t, t.Inputs[i].Name, operation, place, loose) },
		})
	}
	return choices
}
