package ui

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/ui/format"
	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

func takenNames(doc *effect.Document) []string {
	return append(slices.Collect(maps.Keys(doc.Parameters)), session.Observer)
}

func (e *editor) newParameterDialog() dialog {
	return &nameDialog{
		noun: "parameter", help: "A value of the whole effect, which nodes, formulas and scripts read by name.", taken: takenNames(e.session.Document()),
		add: func(name string, value effect.Value) effect.Edit {
			parameter := effect.Parameter{Value: value}
			if value.Kind == effect.Number { // a range makes it a slider
				parameter.Min, parameter.Max = new(0.0), new(10.0)
			}
			return effect.ReplaceParameter(name, name, parameter)
		},
	}
}

// parameterEditor is the dialog for a parameter's name and range.
type parameterEditor struct {
	old     string
	texts   [3]string // the name, the minimum and the maximum
	focus   int       // in texts
	failure string
}

func newParameterEditor(name string, parameter effect.Parameter) *parameterEditor {
	d := &parameterEditor{old: name, texts: [3]string{name}}
	for i, bound := range []*float64{parameter.Min, parameter.Max} {
		if bound != nil {
			d.texts[i+1] = effect.NumberOf(*bound).String()
		}
	}
	return d
}

func (*parameterEditor) width() float32 { return 340 }

func (d *parameterEditor) show(e *editor, col *widget.Column) {
	e.ui.Heading(col, "Parameter")
	e.ui.Paragraph(col, "Whatever reads it follows a new name.", theme.TextSoft)
	col.Take(6)
	if e.ui.Input.Take(glfw.KeyTab) {
		if d.focus = (d.focus + 1) % len(d.texts); e.ui.Input.Holding(glfw.ModShift) {
			d.focus = (d.focus + 1) % len(d.texts)
		}
		imgui.ClearActiveID()
	}
	for i, label := range []string{"Name", "Minimum", "Maximum"} {
		col.Take(6)
		name, box := col.Take(theme.FieldHeight).CutLeft(90)
		e.ui.Paint().Text(name, widget.AlignLeft, theme.Text, label)
		imgui.SetCursorScreenPos(imgui.Vec2(box.Min))
		imgui.SetNextItemWidth(box.Width())
		e.ui.ThroughBox(&d.texts[i], func(held *string) bool {
			return imgui.InputTextWithHintV("##"+label, "None", held, imgui.InputTextFlagsAutoSelectAll, nil)
		})
		if imgui.IsItemActive() {
			d.focus = i
		} else if d.focus == i && !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() {
			imgui.SetKeyboardFocusHereV(-1)
		}
	}
	if d.failure != "" {
		col.Take(8)
		e.ui.Paragraph(col, d.failure, theme.Error)
	}
	switch e.ui.DialogButtons(col, "Change", "Cancel") {
	case 0:
		if edit, err := d.edit(e.session.Document()); err != nil {
			d.failure = format.Sentence(err.Error())
		} else {
			e.session.History.Do(edit)
			e.dialog = nil
		}
	case 1:
		e.dialog = nil
	}
}

func (d *parameterEditor) edit(doc *effect.Document) (effect.Edit, error) {
	name, parameter := strings.TrimSpace(d.texts[0]), doc.Parameters[d.old]
	if failure := checkName(name, takenNames(doc)); failure != "" && name != d.old {
		return effect.Edit{}, errors.New(failure)
	}
	for i, bound := range []**float64{&parameter.Min, &parameter.Max} {
		text := strings.TrimSpace(d.texts[i+1])
		if n, ok := format.ParseNumber(text, ""); ok {
			*bound = &n
		} else if *bound = nil; text != "" {
			return effect.Edit{}, fmt.Errorf("%s is not a plain number", effect.TextOf(text).Brief())
		}
	}
	parameter.Value = session.Clamped(parameter, parameter.Value)
	err := parameter.Check(parameter.Value)
	if err == nil && parameter.IsKeyed() {
		err = parameter.CheckKeys(parameter.Keys)
	}
	return session.ChangeParameter(d.old, name, parameter), err
}
