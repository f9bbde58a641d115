package ui

import (
	"slices"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/nodes"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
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
	problems := e.problems()
	rows := e.problemRows(problems, area.Width())
	list, area := area.CutBottom(min(problemsHeight(rows), area.Height()/2))
	view := &e.canvas.View
	// Keep the nodes still when the list of problems comes and goes.
	if view.Area.Min == area.Min && view.Area.Max.X == area.Max.X {
		view.Pan(view.Area.Center().Sub(area.Center()))
	}
	view.Area = area
	if !e.graph.steered {
		view.Open(e.canvas.Model())
	}
	minimap := e.minimapInput()
	hit := e.graphInput(senseButtons("canvas", area, anyButton))
	paint().clipped(area, func() { e.paintGraph(hit, problems, minimap) })
	e.problemList(list, rows)
	e.showPicker()
	e.popup("frame", e.frameMenu)
	e.popup("selection", func() {
		e.selectionMenu()
		if menuItem("Delete", "Delete", false, true) {
			e.canvas.Delete()
		}
	})
}

// graphInput turns the pointer into gestures, and returns what it is resting on.
func (e *editor) graphInput(t touch) graph.Hit {
	g, canvas := &e.graph, e.canvas
	switch {
	case t.pressed:
		g.steered = true
		g.editing, g.panned = imgui.IsMouseDown(leftButton) && !e.input.holding(glfw.ModAlt), 0
		if g.editing {
			e.pressCanvas()
		}
	case g.press != nil:
		e.holdField(t)
		g.editing = false
	case t.held && g.editing && e.input.take(glfw.KeyEscape):
		canvas.Cancel()
	case t.held && g.editing:
		e.panAtEdge()
		canvas.Drag(pointer())
	case t.held:
		canvas.View.Pan(pointerDelta())
		g.panned += pointerDelta().Distance(geom.Point{})
	case g.editing:
		g.editing = false
		e.finishWire(canvas.Release())
		if frame := canvas.SelectedFrame(); g.retitling && frame != nil {
			e.retitle(frame)
		}
		g.retitling = false
	case t.let && imgui.IsMouseReleased(rightButton) && g.panned < 4:
		e.contextMenu()
	}
	if !t.hovered {
		return graph.Hit{}
	}
	e.scrollGraph()
	if t.held {
		return graph.Hit{}
	}
	return canvas.HitTest(pointer())
}

func (e *editor) pressCanvas() {
	hit := e.canvas.HitTest(pointer())
	if field, ok := e.nodeFieldAt(hit); ok && !e.input.holding(glfw.ModControl) {
		e.pressField(field)
		return
	}
	if imgui.IsMouseDoubleClicked(leftButton) && hit.Frame != nil {
		e.graph.retitling = true
	}
	if imgui.IsMouseDoubleClicked(leftButton) && hit.Row != nil && hit.Row.Input != nil {
		e.canvas.Select(hit.Box.ID)
		e.fields.request(inputKey(hit.Box.ID, hit.Row.Input.Name))
		return
	}
	e.canvas.Press(pointer(), e.input.holding(glfw.ModShift|glfw.ModControl))
}

func (e *editor) contextMenu() {
	switch hit := e.canvas.HitTest(pointer()); {
	case hit.Box != nil:
		if !e.canvas.IsSelected(hit.Box.ID) {
			e.canvas.Select(hit.Box.ID)
		}
		imgui.OpenPopup("selection")
	case hit.Frame != nil:
		e.canvas.SelectFrame(hit.Frame)
		imgui.OpenPopup("frame")
	case hit.Wire != nil:
		e.canvas.SelectWire(*hit.Wire)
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
		if e.canvas.View.Area.Contains(pointer()) {
			e.offerNodes(&loose.Anchor)
		}
	default:
		var choices []choice
		for _, option := range loose.Options {
			choices = append(choices, choice{
				title: graph.Label(option.Name), detail: string(option.Kind), help: option.Help, color: kindColor(option.Kind),
				pick: func() { e.session.History.Do(option.Edit) },
			})
		}
		e.picker.open("Connect to…", pointer(), choices)
	}
}

// offerNodes opens the list of node types: all of them and the ready-made groups, or those that fit a loose wire.
func (e *editor) offerNodes(loose *graph.Socket) {
	view, at := &e.canvas.View, pointer()
	if !view.Area.Contains(at) {
		at = view.Area.Center()
	}
	place := view.ToCanvas(at)
	e.graph.steered = true
	var choices []choice
	for _, t := range nodes.Types() {
		if loose == nil || e.canvas.CanAdd(t, *loose) {
			help, _, _ := strings.Cut(t.Doc, "\n\n")
			choices = append(choices, choice{
				title: t.Title, detail: t.Name, group: t.Family, help: help, color: familyColor(t.Family), synonyms: synonyms[t.Name],
				pick: func() { e.canvas.Add(t, place, loose) },
			})
			choices = append(choices, e.operations(t, help, place, loose)...)
		}
	}
	if loose == nil {
		choices = append(choices, choice{
			title: "Comment frame", group: "Structure", synonyms: "note label backdrop sticky", color: frameColor(""),
			help: "A titled box around the selection, which moves its nodes and changes no particle.",
			pick: func() { e.canvas.AddFrame(place); e.retitle(e.canvas.SelectedFrame()) },
		})
		choices = append(choices, e.libraryChoices(place)...)
		for _, preset := range e.canvas.Presets() {
			choices = append(choices, choice{
				title: graph.Label(preset.Name), detail: "group", group: "Ready-made", help: preset.Help, color: familyColor("Structure"),
				pick: func() { e.canvas.AddPreset(preset, place) },
			})
		}
	}
	e.picker.open("Add a node…", at, choices)
}

// operations offers each of a node's operations by name, so that a search for "multiply" adds a Math node set to it.
func (e *editor) operations(t *nodes.Type, help string, place geom.Point, loose *graph.Socket) (choices []choice) {
	i := slices.IndexFunc(t.Inputs, func(in *nodes.Input) bool { return in.Name == "op" || in.Name == "operation" })
	if i < 0 {
		return nil
	}
	for _, operation := range t.Inputs[i].Choices {
		choices = append(choices, choice{
			title: graph.Label(operation), detail: t.Title, group: t.Family, help: help, color: familyColor(t.Family), unlisted: true,
			pick: func() { e.canvas.AddSet(t, t.Inputs[i].Name, operation, place, loose) },
		})
	}
	return choices
}
