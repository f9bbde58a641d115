package naming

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
	"mote/internal/ui/model"
	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// TakenByParameters returns the names that a new parameter cannot have.
func TakenByParameters(doc *effect.Document) []string {
	return append(slices.Collect(maps.Keys(doc.Parameters)), session.Observer)
}

// Parameter is the dialog for a parameter's name and range.
type Parameter struct {
	model   *model.Model
	old     string
	texts   [3]string // the name, the minimum and the maximum
	focus   int       // in texts
	Failure string
}

// EditParameter returns the dialog for a parameter.
func EditParameter(m *model.Model, name string, parameter effect.Parameter) *Parameter {
	d := &Parameter{model: m, old: name, texts: [3]string{name}}
	for i, bound := range []*float64{parameter.Min, parameter.Max} {
		if bound != nil {
			d.texts[i+1] = effect.NumberOf(*bound).String()
		}
	}
	return d
}

// Width returns the width of the dialog's content.
func (*Parameter) Width(*widget.Context) float32 { return 340 }

// Show draws the dialog, and acts on its buttons.
func (d *Parameter) Show(ui *widget.Context, col *widget.Column) {
	ui.Heading(col, "Parameter")
	ui.Paragraph(col, "Whatever reads it follows a new name.", theme.TextSoft)
	col.Take(6)
	if ui.Input.Take(glfw.KeyTab) {
		d.focus = (d.focus + 1) % len(d.texts)
		if ui.Input.Holding(glfw.ModShift) {
			d.focus = (d.focus + 1) % len(d.texts)
		}
		imgui.ClearActiveID()
	}
	for i, label := range []string{"Name", "Minimum", "Maximum"} {
		col.Take(6)
		name, box := col.Take(theme.FieldHeight).CutLeft(90)
		ui.Paint().Text(name, widget.AlignLeft, theme.Text, label)
		imgui.SetCursorScreenPos(imgui.Vec2(box.Min))
		imgui.SetNextItemWidth(box.Width())
		ui.ThroughBox(&d.texts[i], func(held *string) bool {
			return imgui.InputTextWithHintV("##"+label, "None", held, imgui.InputTextFlagsAutoSelectAll, nil)
		})
		if imgui.IsItemActive() {
			d.focus = i
		} else if d.focus == i && !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() {
			imgui.SetKeyboardFocusHereV(-1)
		}
	}
	if d.Failure != "" {
		col.Take(8)
		ui.Paragraph(col, d.Failure, theme.Error)
	}
	switch ui.DialogButtons(col, "Change", "Cancel") {
	case 0:
		if edit, err := d.edit(d.model.Session.Document()); err != nil {
			d.Failure = format.Sentence(err.Error())
		} else {
			d.model.Session.History.Do(edit)
			ui.Dialog = nil
		}
	case 1:
		ui.Dialog = nil
	}
}

func (d *Parameter) edit(doc *effect.Document) (effect.Edit, error) {
	name, parameter := strings.TrimSpace(d.texts[0]), doc.Parameters[d.old]
	if failure := checkName(name, TakenByParameters(doc)); failure != "" && name != d.old {
		return effect.Edit{}, errors.New(failure)
	}
	for i, bound := range []**float64{&parameter.Min, &parameter.Max} {
		text := strings.TrimSpace(d.texts[i+1])
		*bound = nil
		if n, ok := format.ParseNumber(text, ""); ok {
			*bound = &n
		} else if text != "" {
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
