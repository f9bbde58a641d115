package ui

import (
	"math"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/panel/picker"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// fieldKind is how a row of a node is edited in place.
type fieldKind int

const (
	noField fieldKind = iota
	numberField
	vectorField
	switchField
	choiceField
	colorValueField
	richField // the inspector's own control, in a popup
)

func fieldKindOf(row *graph.Row) fieldKind {
	if row.Input == nil || row.Item || row.Input.List || row.Socket.Link != "" || len(row.Value.Links()) > 0 {
		return noField
	}
	kind := row.Input.Kind
	if kind == schema.Any {
		kind = kindOf(row.Value)
	}
	widens := func(width int) bool { _, ok := ramp.Widen(row.Value, width); return ok }
	switch {
	case (kind == schema.Float || kind == schema.Int) && row.Value.Kind == effect.Number:
		return numberField
	case kind == schema.Bool && row.Value.Kind == effect.Bool:
		return switchField
	case kind == schema.Vector && widens(3):
		return vectorField
	case kind == schema.Color && widens(4):
		return colorValueField
	case kind == schema.Choice || kind == schema.SystemID:
		return choiceField
	case kind.IsPart() || kind == graph.Unknown || kind == schema.Source || kind == schema.Keys:
		return noField
	}
	return richField
}

// fieldRects returns where a row's fields lie on the canvas: one for each part of a vector.
func fieldRects(row *graph.Row, kind fieldKind) []geom.Rect {
	area := row.Rect.Inset(8, 1)
	switch kind {
	case noField:
		return nil
	case vectorField:
		area, _ = area.CutRight(97)
		return widget.Cells(area, 3, 1)
	case switchField, colorValueField, richField:
		area, _ = area.CutRight(area.Width() / 2)
	}
	return []geom.Rect{area}
}

// nodeField is one value on a node.
type nodeField struct {
	box  *graph.Box
	row  *graph.Row
	kind fieldKind
	part int
}

// nodeFieldAt returns the field under the pointer, if the view is near enough to show it.
func (e *editor) nodeFieldAt(hit graph.Hit) (nodeField, bool) {
	if hit.Row == nil || e.model.Canvas.View.TextSize() < graph.DetailedText {
		return nodeField{}, false
	}
	kind, at := fieldKindOf(hit.Row), e.model.Canvas.View.ToCanvas(widget.Pointer())
	part := slices.IndexFunc(fieldRects(hit.Row, kind), func(r geom.Rect) bool { return r.Inset(-0.5, -1).Contains(at) })
	return nodeField{hit.Box, hit.Row, kind, part}, part >= 0
}

func (f nodeField) number() float64 {
	if f.kind == vectorField {
		vector, _ := ramp.Widen(f.row.Value, 3)
		return vector[f.part]
	}
	return f.row.Value.Number
}

func (f nodeField) set(value effect.Value) effect.Edit {
	return effect.SetInput(f.box.ID, f.row.Input.Name, value)
}

func (f nodeField) setNumber(n float64) effect.Edit {
	if f.kind == vectorField {
		vector, _ := ramp.Widen(f.row.Value, 3)
		vector[f.part] = n
		return f.set(ramp.Literal(vector))
	}
	return f.set(effect.NumberOf(n))
}

// fieldPress is a press on a field, until it is let go.
type fieldPress struct {
	nodeField
	start   geom.Point
	dragged bool
	exact   float64 // before rounding
}

func (e *editor) pressField(f nodeField) {
	e.model.Canvas.Select(f.box.ID)
	e.graph.press = &fieldPress{nodeField: f, start: widget.Pointer(), exact: f.number()}
}

// holdField drags a number, and acts on a click when the button comes up.
func (e *editor) holdField(t widget.Touch) {
	p := e.graph.press
	switch {
	case !t.Held:
		if e.graph.press = nil; !p.dragged {
			e.clickField(p.nodeField)
		}
	case e.ui.Input.Take(glfw.KeyEscape):
		e.model.Session.History.CancelGesture()
		p.kind, p.dragged = noField, true
	case p.kind == numberField || p.kind == vectorField:
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		p.dragged = p.dragged || widget.Pointer().Distance(p.start) > 3
		if by := float64(widget.PointerDelta().X); p.dragged && by != 0 {
			s := widget.ScaleOf(p.row.Input)
			step := s.PerPixel(p.exact)
			if e.ui.Input.Holding(glfw.ModShift) {
				step /= 10
			}
			p.exact = min(max(p.exact+by*step, s.Min, -math.MaxFloat32), s.Max, math.MaxFloat32)
			e.model.Edit(p.setNumber(s.Clamp(ramp.Round(p.exact, step))))
		}
	}
}

func (e *editor) clickField(f nodeField) {
	below := e.model.Canvas.View.RectToScreen(f.row.Rect.Inset(8, 0))
	switch f.kind {
	case numberField, vectorField:
		e.typeNumber(f)
	case switchField:
		e.model.Session.History.Do(f.set(effect.BoolOf(!f.row.Value.Bool)))
	case choiceField:
		e.offerChoices(f, below)
	case colorValueField, richField:
		e.openOnCanvas(below, func() { e.fieldEditor(f) })
	}
}

func (e *editor) typeNumber(f nodeField) {
	area := e.model.Canvas.View.RectToScreen(fieldRects(f.row, f.kind)[f.part])
	e.typeOnCanvas(area, effect.NumberOf(f.number()).String(), func(text string) {
		n, complaint, ok := widget.ScaleOf(f.row.Input).ReadChange(f.number(), text)
		if complaint != "" {
			e.model.Warn(complaint)
		}
		if ok {
			e.model.Session.History.Do(f.setNumber(n))
		}
	})
	e.graph.popup.tab = func(by int) { e.typeNextNumber(f, by) }
}

// typeNextNumber goes round the numbers of a node.
func (e *editor) typeNextNumber(from nodeField, by int) {
	box := e.model.Canvas.Model().Box(from.box.ID)
	if box == nil {
		return
	}
	var numbers []nodeField
	for i := range box.Rows {
		if kind := fieldKindOf(&box.Rows[i]); kind == numberField || kind == vectorField {
			for part := range fieldRects(&box.Rows[i], kind) {
				numbers = append(numbers, nodeField{box, &box.Rows[i], kind, part})
			}
		}
	}
	if at := slices.IndexFunc(numbers, func(f nodeField) bool { return f.row.Input.Name == from.row.Input.Name && f.part == from.part }); at >= 0 {
		e.typeNumber(numbers[(at+by+len(numbers))%len(numbers)])
	}
}

// offerChoices opens a menu, or a search if the list is long.
func (e *editor) offerChoices(f nodeField, under geom.Rect) {
	const longestMenu = 12
	names := e.choicesFor(f.row.Input)
	if len(names) <= longestMenu {
		e.openOnCanvas(under, func() { e.choiceMenu(f, names) })
		return
	}
	choices := make([]picker.Choice, len(names))
	for i, name := range names {
		choices[i] = picker.Choice{
			Title: name, Help: f.row.Input.Help, Color: theme.FamilyColor(f.box.Type.Family),
			Pick: func() { e.model.Session.History.Do(f.set(effect.TextOf(name))) },
		}
	}
	e.picker.Open(graph.Label(f.row.Input.Name)+"…", geom.Pt(under.Min.X, under.Max.Y), choices)
	e.picker.Cursor = max(slices.Index(names, f.row.Value.Text), 0)
}

func (e *editor) choiceMenu(f nodeField, choices []string) {
	if len(choices) == 0 {
		e.ui.MenuItem("Nothing to choose from", "", false, false)
	}
	for _, choice := range choices {
		if e.ui.MenuItem(choice, "", choice == f.row.Value.Text, true) {
			e.model.Session.History.Do(f.set(effect.TextOf(choice)))
		}
	}
}

// fieldEditor shows a colour's picker, or the control that the inspector has for any other value.
func (e *editor) fieldEditor(f nodeField) {
	const width = 264
	node, input := e.model.Session.Graph().Nodes[f.box.ID], f.row.Input
	if node == nil {
		imgui.CloseCurrentPopup()
		return
	}
	s := slot{box: f.box, input: input, key: "on node " + inputKey(f.box.ID, input.Name)}
	if s.value, s.given = node.Inputs[input.Name]; !s.given {
		s.value = input.Default
	}
	s.set = func(value effect.Value) { e.model.Edit(f.set(value)) }
	s.reset = func() { e.model.Edit(effect.ResetInput(f.box.ID, input.Name)) }
	if linear, ok := ramp.Widen(s.value, 4); ok && f.kind == colorValueField {
		e.colorPicker(s.key, width, linear, func(linear []float64) { s.set(ramp.Literal(linear)) })
		return
	}
	col := widget.WindowColumn(width)
	label, control := col.Take(theme.FieldHeight).CutLeft(width / 3)
	e.ui.Paint().Text(label, widget.AlignLeft, theme.TextSoft, graph.Label(input.Name))
	e.control(col, control, s)
	col.End()
}
