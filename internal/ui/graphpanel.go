package ui

import (
	"slices"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/nodes"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/panel/picker"
	"mote/internal/ui/panel/problemlist"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// graphPanel is the state of the node graph that the canvas does not hold.
type graphPanel struct {
	steered bool    // the user has touched the graph; until then it is kept fitted to the panel
	editing bool    // the left button is making a gesture on the canvas
	panned  float32 // how far the pointer has dragged the view since the press
	wheel   float32 // scrolling that has not yet added up to a step of zoom

	glide      glide
	edgePanned time.Time
	retitling  bool        // a frame has been double-clicked, and the button is still down
	mapping    bool        // the minimap is being dragged
	press      *fieldPress // nil unless a value on a node is held
	popup      *canvasPopup
	tileNames  tileNames
	trail      []visit // the groups that have been entered
}

func (e *editor) graphPanel(area geom.Rect) {
	area = e.breadcrumb(area)
	problems := e.model.Problems()
	rows := e.problems.Rows(problems, area.Width())
	list, area := area.CutBottom(min(problemlist.Height(rows), area.Height()/2))
	view := &e.model.Canvas.View
	// Keep the nodes still when the list of problems comes and goes.
	if view.Area.Min == area.Min && view.Area.Max.X == area.Max.X {
		view.Pan(view.Area.Center().Sub(area.Center()))
	}
	view.Area = area
	if !e.graph.steered {
		view.Open(e.model.Canvas.Model())
	}
	minimap := e.minimapInput()
	hit := e.graphInput(widget.SenseButtons("canvas", area, widget.AnyButton))
	e.ui.Paint().Clipped(area, func() { e.paintGraph(hit, problems, minimap) })
	e.problems.Show(list, rows)
	e.picker.Show()
	e.ui.Popup("frame", e.frameMenu)
	e.ui.Popup("selection", func() {
		e.selectionMenu()
		if e.ui.MenuItem("Delete", "Delete", false, true) {
			e.model.Canvas.Delete()
		}
	})
}

// graphInput turns the pointer into gestures, and returns what it is resting on.
func (e *editor) graphInput(t widget.Touch) graph.Hit {
	g, canvas := &e.graph, e.model.Canvas
	switch {
	case t.Pressed:
		g.steered = true
		g.editing, g.panned = imgui.IsMouseDown(widget.LeftButton) && !e.ui.Input.Holding(glfw.ModAlt), 0
		if g.editing {
			e.pressCanvas()
		}
	case g.press != nil:
		e.holdField(t)
		g.editing = false
	case t.Held && g.editing && e.ui.Input.Take(glfw.KeyEscape):
		canvas.Cancel()
	case t.Held && g.editing:
		e.panAtEdge()
		canvas.Drag(widget.Pointer())
	case t.Held:
		canvas.View.Pan(widget.PointerDelta())
		g.panned += widget.PointerDelta().Distance(geom.Point{})
	case g.editing:
		g.editing = false
		e.finishWire(canvas.Release())
		if frame := canvas.SelectedFrame(); g.retitling && frame != nil {
			e.retitle(frame)
		}
		g.retitling = false
	case t.Let && imgui.IsMouseReleased(widget.RightButton) && g.panned < 4:
		e.contextMenu()
	}
	if !t.Hovered {
		return graph.Hit{}
	}
	e.scrollGraph()
	if t.Held {
		return graph.Hit{}
	}
	return canvas.HitTest(widget.Pointer())
}

func (e *editor) pressCanvas() {
	hit := e.model.Canvas.HitTest(widget.Pointer())
	if field, ok := e.nodeFieldAt(hit); ok && !e.ui.Input.Holding(glfw.ModControl) {
		e.pressField(field)
		return
	}
	if imgui.IsMouseDoubleClicked(widget.LeftButton) && hit.Frame != nil {
		e.graph.retitling = true
	}
	if imgui.IsMouseDoubleClicked(widget.LeftButton) && hit.Row != nil && hit.Row.Input != nil {
		e.model.Canvas.Select(hit.Box.ID)
		e.ui.Fields.Request(inputKey(hit.Box.ID, hit.Row.Input.Name))
		return
	}
	e.model.Canvas.Press(widget.Pointer(), e.ui.Input.Holding(glfw.ModShift|glfw.ModControl))
}

func (e *editor) contextMenu() {
	switch hit := e.model.Canvas.HitTest(widget.Pointer()); {
	case hit.Box != nil:
		if !e.model.Canvas.IsSelected(hit.Box.ID) {
			e.model.Canvas.Select(hit.Box.ID)
		}
		imgui.OpenPopup("selection")
	case hit.Frame != nil:
		e.model.Canvas.SelectFrame(hit.Frame)
		imgui.OpenPopup("frame")
	case hit.Wire != nil:
		e.model.Canvas.SelectWire(*hit.Wire)
		imgui.OpenPopup("selection")
	default:
		e.offerNodes(nil)
	}
}

// finishWire lets the user choose where a dropped wire goes.
func (e *editor) finishWire(loose *graph.Loose) {
	switch {
	case loose == nil:
	case loose.Over == nil:
		if e.model.Canvas.View.Area.Contains(widget.Pointer()) {
			e.offerNodes(&loose.Anchor)
		}
	default:
		var choices []picker.Choice
		for _, option := range loose.Options {
			choices = append(choices, picker.Choice{
				Title: graph.Label(option.Name), Detail: string(option.Kind), Help: option.Help, Color: theme.KindColor(option.Kind),
				Pick: func() { e.model.Session.History.Do(option.Edit) },
			})
		}
		e.picker.Open("Connect to…", widget.Pointer(), choices)
	}
}

// offerNodes opens the list of node types: all of them and the ready-made groups, or those that fit a loose wire.
func (e *editor) offerNodes(loose *graph.Socket) {
	view, at := &e.model.Canvas.View, widget.Pointer()
	if !view.Area.Contains(at) {
		at = view.Area.Center()
	}
	place := view.ToCanvas(at)
	e.graph.steered = true
	var choices []picker.Choice
	for _, t := range nodes.Types() {
		if loose == nil || e.model.Canvas.CanAdd(t, *loose) {
			help, _, _ := strings.Cut(t.Doc, "\n\n")
			choices = append(choices, picker.Choice{
				Title: t.Title, Detail: t.Name, Group: t.Family, Help: help, Color: theme.FamilyColor(t.Family), Synonyms: t.SearchWords,
				Pick: func() { e.model.Canvas.Add(t, place, loose) },
			})
			choices = append(choices, e.operations(t, help, place, loose)...)
		}
	}
	if loose == nil {
		choices = append(choices, picker.Choice{
			Title: "Comment frame", Group: "Structure", Synonyms: "note label backdrop sticky", Color: frameColor(""),
			Help: "A titled box around the selection, which moves its nodes and changes no particle.",
			Pick: func() { e.model.Canvas.AddFrame(place); e.retitle(e.model.Canvas.SelectedFrame()) },
		})
		choices = append(choices, e.libraryChoices(place)...)
		for _, preset := range e.model.Canvas.Presets() {
			choices = append(choices, picker.Choice{
				Title: graph.Label(preset.Name), Detail: "group", Group: "Ready-made", Help: preset.Help, Color: theme.FamilyColor("Structure"),
				Pick: func() { e.model.Canvas.AddPreset(preset, place) },
			})
		}
	}
	e.picker.Open("Add a node…", at, choices)
}

// operations offers each of a node's operations by name, so that a search for "multiply" adds a Math node set to it.
func (e *editor) operations(t *schema.Type, help string, place geom.Point, loose *graph.Socket) (choices []picker.Choice) {
	i := slices.IndexFunc(t.Inputs, func(in *schema.Input) bool { return in.Name == "op" || in.Name == "operation" })
	if i < 0 {
		return nil
	}
	for _, operation := range t.Inputs[i].Choices {
		choices = append(choices, picker.Choice{
			Title: graph.Label(operation), Detail: t.Title, Group: t.Family, Help: help, Color: theme.FamilyColor(t.Family), Unlisted: true,
			Pick: func() { e.model.Canvas.AddSet(t, t.Inputs[i].Name, operation, place, loose) },
		})
	}
	return choices
}
