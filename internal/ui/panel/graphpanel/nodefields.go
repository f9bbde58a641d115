package graphpanel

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
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
	"mote/internal/ui/widget/picker"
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

// fieldKindOf returns how a row's value is edited on its node.
func fieldKindOf(row *graph.Row) fieldKind {
	if row.Input == nil || row.Item || row.Input.List || row.Socket.Link != "" || len(row.Value.Links()) > 0 {
		return noField
	}
	if row.Value.IsRange() {
		return rangeFieldKind(row)
	}
	kind := row.Input.Kind
	if kind == schema.Any {
		kind = control.KindOf(row.Value)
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
	case kind.IsPart() || kind == graph.Unknown || kind == schema.ScriptText || kind == schema.Keys:
		return noField
	}
	return richField
}

// fieldRects returns where a row's fields lie on the canvas: one for each part of a vector.
func fieldRects(row *graph.Row, kind fieldKind) []geom.Rect {
	if hasBothEnds(row, kind) {
		return endRects(row)
	}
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

// at returns the field under the pointer, if the view is near enough to show it.
func (nf *nodeFields) at(hit graph.Hit) (nodeField, bool) {
	if hit.Row == nil || nf.model.Canvas.View.TextSize() < graph.DetailedText {
		return nodeField{}, false
	}
	kind, at := fieldKindOf(hit.Row), nf.model.Canvas.View.ToCanvas(widget.Pointer())
	part := slices.IndexFunc(fieldRects(hit.Row, kind), func(r geom.Rect) bool { return r.Inset(-0.5, -1).Contains(at) })
	return nodeField{hit.Box, hit.Row, kind, part}, part >= 0
}

// is reports whether two fields of a node are the same one, though the node may have been laid out again.
func (f nodeField) is(other nodeField) bool {
	return f.row.Input.Name == other.row.Input.Name && f.row.End == other.row.End && f.part == other.part
}

func (f nodeField) number() float64 {
	if f.kind == vectorField {
		vector, _ := ramp.Widen(f.literal(), 3)
		return vector[f.part]
	}
	return f.literal().Number
}

func (f nodeField) set(value effect.Value) effect.Edit {
	return effect.SetInput(f.box.ID, f.row.Input.Name, value)
}

func (f nodeField) setNumber(n float64) effect.Edit {
	if f.kind == vectorField {
		vector, _ := ramp.Widen(f.literal(), 3)
		vector[f.part] = n
		return f.setLiteral(ramp.Literal(vector))
	}
	return f.setLiteral(effect.NumberOf(n))
}

// nodeFields edits the values that nodes show on the canvas.
type nodeFields struct {
	ui       *widget.Context
	model    *model.Model
	controls *control.Set
	picker   *picker.Popup
	overlay  *overlay

	held *fieldPress // nil unless a value is held
}

// fieldPress is a press on a field, until it is let go.
type fieldPress struct {
	nodeField
	start   geom.Point
	dragged bool
	exact   float64 // before rounding
}

func (nf *nodeFields) press(f nodeField) {
	nf.model.Canvas.Select(f.box.ID)
	nf.held = &fieldPress{nodeField: f, start: widget.Pointer(), exact: f.number()}
}

// hold drags a number, and acts on a click when the button comes up.
func (nf *nodeFields) hold(t widget.Touch) {
	p := nf.held
	switch {
	case !t.Held:
		nf.held = nil
		if !p.dragged {
			nf.click(p.nodeField)
		}
	case nf.ui.Input.Take(glfw.KeyEscape):
		nf.model.Session.History.CancelGesture()
		p.kind, p.dragged = noField, true
	case p.kind == numberField || p.kind == vectorField:
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		p.dragged = p.dragged || widget.Pointer().Distance(p.start) > 3
		if by := float64(widget.PointerDelta().X); p.dragged && by != 0 {
			s := widget.ScaleOf(p.row.Input)
			step := s.PerPixel(p.exact)
			if nf.ui.Input.Holding(glfw.ModShift) {
				step /= 10
			}
			p.exact = min(max(p.exact+by*step, s.Min, -math.MaxFloat32), s.Max, math.MaxFloat32)
			nf.model.Edit(p.setNumber(s.Clamp(ramp.Round(p.exact, step))))
		}
	}
}

func (nf *nodeFields) click(f nodeField) {
	below := nf.model.Canvas.View.RectToScreen(f.row.Rect.Inset(8, 0))
	switch f.kind {
	case numberField, vectorField:
		nf.typeNumber(f)
	case switchField:
		nf.model.Session.History.Do(f.set(effect.BoolOf(!f.row.Value.Bool)))
	case choiceField:
		nf.offerChoices(f, below)
	case colorValueField, richField:
		nf.overlay.showUnder(below, func() { nf.fieldEditor(f) })
	}
}

func (nf *nodeFields) typeNumber(f nodeField) {
	area := nf.model.Canvas.View.RectToScreen(fieldRects(f.row, f.kind)[f.part])
	nf.overlay.typeOver(area, effect.NumberOf(f.number()).String(), func(text string) {
		n, complaint, ok := widget.ScaleOf(f.row.Input).ReadChange(f.number(), text)
		if complaint != "" {
			nf.model.Warn(complaint)
		}
		if ok {
			nf.model.Session.History.Do(f.setNumber(n))
		}
	})
	nf.overlay.open.tab = func(by int) { nf.typeNextNumber(f, by) }
}

// typeNextNumber goes round the numbers of a node.
func (nf *nodeFields) typeNextNumber(from nodeField, by int) {
	box := nf.model.Canvas.Model().Box(from.box.ID)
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
	if at := slices.IndexFunc(numbers, from.is); at >= 0 {
		nf.typeNumber(numbers[(at+by+len(numbers))%len(numbers)])
	}
}

// offerChoices opens a menu, or a search if the list is long.
func (nf *nodeFields) offerChoices(f nodeField, under geom.Rect) {
	const longestMenu = 12
	names := nf.controls.ChoicesFor(f.row.Input)
	if len(names) <= longestMenu {
		nf.overlay.showUnder(under, func() { nf.choiceMenu(f, names) })
		return
	}
	choices := make([]picker.Choice, len(names))
	for i, name := range names {
		choices[i] = picker.Choice{
			Title: name, Help: f.row.Input.Help, Color: theme.CategoryColor(f.box.Type.Category),
			Pick: func() { nf.model.Session.History.Do(f.set(effect.TextOf(name))) },
		}
	}
	nf.picker.Open(graph.Label(f.row.Input.Name)+"…", geom.Pt(under.Min.X, under.Max.Y), choices)
	nf.picker.Cursor = max(slices.Index(names, f.row.Value.Text), 0)
}

func (nf *nodeFields) choiceMenu(f nodeField, choices []string) {
	if len(choices) == 0 {
		nf.ui.MenuItem("Nothing to choose from", "", false, false)
	}
	for _, choice := range choices {
		if nf.ui.MenuItem(choice, "", choice == f.row.Value.Text, true) {
			nf.model.Session.History.Do(f.set(effect.TextOf(choice)))
		}
	}
}

// slot returns an input of a node as it now stands.
func (nf *nodeFields) slot(box *graph.Box, input *schema.Input) control.Slot {
	s := control.Slot{Box: box, Input: input, Key: "on node " + control.InputKey(box.ID, input.Name)}
	s.Value, s.Given = nf.model.Session.Graph().Nodes[box.ID].Inputs[input.Name]
	if !s.Given {
		s.Value = input.Default
	}
	s.Set = func(value effect.Value) { nf.model.Edit(effect.SetInput(box.ID, input.Name, value)) }
	s.Reset = func() { nf.model.Edit(effect.ResetInput(box.ID, input.Name)) }
	return s
}

// fieldEditor shows a colour's picker, or the control that the inspector has for any other value.
func (nf *nodeFields) fieldEditor(f nodeField) {
	const width = 264
	if nf.model.Session.Graph().Nodes[f.box.ID] == nil {
		imgui.CloseCurrentPopup()
		return
	}
	input := f.row.Input
	s := nf.slot(f.box, input)
	if _, isRange := control.RangeKind(input, s.Value); isRange {
		s = control.EndOf(s, f.end())
	}
	if linear, ok := ramp.Widen(s.Value, 4); ok && f.kind == colorValueField {
		nf.controls.ColorPicker(s.Key, width, linear, func(linear []float64) { s.Set(ramp.Literal(linear)) })
		return
	}
	col := widget.WindowColumn(width)
	label, control := col.Take(theme.FieldHeight).CutLeft(width / 3)
	nf.ui.Paint().Text(label, widget.AlignLeft, theme.TextSoft, graph.Label(input.Name))
	nf.controls.Show(col, control, s)
	col.End()
}
