package ui

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
)

// dialog is a modal window. It closes by clearing or replacing editor.dialog.
type dialog interface {
	width() float32
	show(e *editor, col *column)
}

func (e *editor) showDialog() {
	const id = "dialog"
	if e.dialog != nil && !imgui.IsPopupOpen(id) {
		imgui.OpenPopup(id)
	}
	imgui.SetNextWindowPosV(imgui.Vec2{X: e.size.X / 2, Y: e.size.Y * 0.46}, imgui.ConditionAlways, imgui.Vec2{X: 0.5, Y: 0.5})
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{X: 22, Y: 20})
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 8)
	visible := imgui.BeginPopupModalV(id, nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoMove|imgui.WindowFlagsAlwaysAutoResize)
	imgui.PopStyleVarV(2)
	if !visible {
		return
	}
	if e.dialog != nil {
		col := windowColumn(e.dialog.width())
		e.dialog.show(e, col)
		col.end()
	}
	if e.dialog == nil {
		imgui.CloseCurrentPopup()
	}
	imgui.EndPopup()
}

func (e *editor) heading(col *column, text string) {
	withFont(e.fonts.medium[headingText], func() { col.paragraph(text, colorText) })
	col.take(8)
}

// dialogButtons draws buttons from right to left, and returns the index of the one chosen, or -1.
// Enter chooses the first, and Escape the second, or the only one.
func (e *editor) dialogButtons(col *column, labels ...string) int {
	col.take(16)
	row, chosen := col.take(30), -1
	for i, label := range labels {
		var area geom.Rect
		area, row = row.CutRight(100)
		_, row = row.CutRight(8)
		fill := colorFieldHot
		if i == 0 {
			fill = colorSelection.mix(colorAccent, 0.25)
		}
		if button(label, area, fill) {
			chosen = i
		}
	}
	switch {
	case e.input.take(glfw.KeyEnter):
		return 0
	case e.input.take(glfw.KeyEscape):
		return min(1, len(labels)-1)
	}
	return chosen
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

func (q *question) show(e *editor, col *column) {
	e.heading(col, q.title)
	col.paragraph(q.text, colorTextSoft)
	labels := make([]string, len(q.answers))
	for i, a := range q.answers {
		labels[i] = a.label
	}
	if chosen := e.dialogButtons(col, labels...); chosen >= 0 {
		e.dialog = nil
		if then := q.answers[chosen].then; then != nil {
			then()
		}
	}
}

// arrow takes Down as 1 and Up as -1.
func (in *input) arrow() int {
	switch {
	case in.take(glfw.KeyDown):
		return 1
	case in.take(glfw.KeyUp):
		return -1
	}
	return 0
}
