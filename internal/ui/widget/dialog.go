package widget

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
)

// Heading draws a dialog's title.
func (ui *Context) Heading(col *Column, text string) {
	ui.WithMedium(theme.HeadingText, func() { ui.Paragraph(col, text, theme.Text) })
	col.Take(8)
}

// DialogButtons draws buttons from right to left, and returns the index of the one chosen, or -1.
// Enter chooses the first, and Escape the second, or the only one.
func (ui *Context) DialogButtons(col *Column, labels ...string) int {
	col.Take(16)
	row, chosen := col.Take(30), -1
	for i, label := range labels {
		var area geom.Rect
		area, row = row.CutRight(100)
		_, row = row.CutRight(8)
		fill := theme.FieldHot
		if i == 0 {
			fill = theme.Selection.Mix(theme.Accent, 0.25)
		}
		if ui.Button(label, area, fill) {
			chosen = i
		}
	}
	switch {
	case ui.Input.Take(glfw.KeyEnter):
		return 0
	case ui.Input.Take(glfw.KeyEscape):
		return min(1, len(labels)-1)
	}
	return chosen
}

// Dialog is a modal window. It closes by clearing or replacing Context.Dialog.
type Dialog interface {
	Width(ui *Context) float32
	Show(ui *Context, col *Column)
}

// ShowDialog draws the open dialog, if there is one, over the panels.
func (ui *Context) ShowDialog() {
	const id = "dialog"
	if ui.Dialog != nil && !imgui.IsPopupOpen(id) {
		imgui.OpenPopup(id)
	}
	imgui.SetNextWindowPosV(imgui.Vec2{X: ui.Size.X / 2, Y: ui.Size.Y * 0.46}, imgui.ConditionAlways, imgui.Vec2{X: 0.5, Y: 0.5})
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{X: 22, Y: 20})
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 8)
	visible := imgui.BeginPopupModalV(
		id,
		nil,
		imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoMove|imgui.WindowFlagsAlwaysAutoResize,
	)
	imgui.PopStyleVarV(2)
	if !visible {
		return
	}
	if ui.Dialog != nil {
		col := WindowColumn(ui.Dialog.Width(ui))
		ui.Dialog.Show(ui, col)
		col.End()
	}
	if ui.Dialog == nil {
		imgui.CloseCurrentPopup()
	}
	imgui.EndPopup()
}

// Question is a dialog with some text and a row of answers.
type Question struct {
	Title, Text string
	Answers     []Answer
}

// Answer is a button of a Question.
type Answer struct {
	Label string
	Then  func() // may be nil
}

// Width returns the width of the dialog's content.
func (*Question) Width(*Context) float32 { return 420 }

// Show draws the dialog, and acts on its buttons.
func (q *Question) Show(ui *Context, col *Column) {
	ui.Heading(col, q.Title)
	ui.Paragraph(col, q.Text, theme.TextSoft)
	labels := make([]string, len(q.Answers))
	for i, a := range q.Answers {
		labels[i] = a.Label
	}
	if chosen := ui.DialogButtons(col, labels...); chosen >= 0 {
		ui.Dialog = nil
		if then := q.Answers[chosen].Then; then != nil {
			then()
		}
	}
}

// Report opens a dialog that tells of an error.
func (ui *Context) Report(title string, err error) {
	ui.Dialog = &Question{Title: title, Text: err.Error(), Answers: []Answer{{Label: "OK"}}}
}
