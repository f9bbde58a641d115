package ui

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// dialog is a modal window. It closes by clearing or replacing editor.dialog.
type dialog interface {
	width() float32
	show(e *editor, col *widget.Column)
}

func (e *editor) showDialog() {
	const id = "dialog"
	if e.dialog != nil && !imgui.IsPopupOpen(id) {
		imgui.OpenPopup(id)
	}
	imgui.SetNextWindowPosV(imgui.Vec2{X: e.ui.Size.X / 2, Y: e.ui.Size.Y * 0.46}, imgui.ConditionAlways, imgui.Vec2{X: 0.5, Y: 0.5})
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{X: 22, Y: 20})
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 8)
	visible := imgui.BeginPopupModalV(id, nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoMove|imgui.WindowFlagsAlwaysAutoResize)
	imgui.PopStyleVarV(2)
	if !visible {
		return
	}
	if e.dialog != nil {
		col := widget.WindowColumn(e.dialog.width())
		e.dialog.show(e, col)
		col.End()
	}
	if e.dialog == nil {
		imgui.CloseCurrentPopup()
	}
	imgui.EndPopup()
}

// question is a dialog with some text and a row of answers.
type question struct {
	title, text string
	answers     []answer
}

type answer struct {
	label string
	then  func() // may be nil
}

func (*question) width() float32 { return 420 }

func (q *question) show(e *editor, col *widget.Column) {
	e.ui.Heading(col, q.title)
	e.ui.Paragraph(col, q.text, theme.TextSoft)
	labels := make([]string, len(q.answers))
	for i, a := range q.answers {
		labels[i] = a.label
	}
	if chosen := e.ui.DialogButtons(col, labels...); chosen >= 0 {
		e.dialog = nil
		if then := q.answers[chosen].then; then != nil {
			then()
		}
	}
}
