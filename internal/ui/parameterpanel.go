package ui

import (
	"maps"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/ui/dialog/naming"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

const parameterHeading = 38

// parameterNames lists the panel's rows. The observer is last, above its buttons.
func (e *editor) parameterNames() []string {
	names := slices.Sorted(maps.Keys(e.model.Session.Document().Parameters))
	names = slices.DeleteFunc(names, func(name string) bool { return name == session.Observer })
	if e.model.Session.ReadsObserver || e.viewport.Follow.On {
		names = append(names, session.Observer)
	}
	return names
}

// parameterPanelHeight fits the rows, up to a share of the room.
func (e *editor) parameterPanelHeight(room float32) float32 {
	names := e.parameterNames()
	rows := len(names)
	if rows == 0 || e.layout.parametersFolded {
		return parameterHeading
	}
	if names[rows-1] == session.Observer {
		rows++
	}
	return min(parameterHeading+float32(rows*(theme.FieldHeight+rowSpacing)+rowSpacing), float32(int(room*0.45)))
}

// parameterPanel stands under the inspector, whatever is selected.
func (e *editor) parameterPanel(area geom.Rect) {
	p, names := e.ui.Paint(), e.parameterNames()
	p.Fill(area, theme.Panel.Mix(theme.Canvas, 0.35), 0)
	edge, _ := area.CutTop(1)
	p.Fill(edge, theme.Line, 0)
	heading, list := area.CutTop(parameterHeading)
	left, right := area.Min.X+theme.Padding-splitterSize, area.Max.X-12
	heading.Min.X, heading.Max.X = left, right-resetWidth
	add, title := heading.Inset(0, (parameterHeading-theme.FieldHeight)/2).CutRight(64)
	if e.ui.Button("Add…", add, theme.Field) {
		e.ui.Dialog, e.layout.parametersFolded = e.newParameterDialog(), false
	}
	if widget.Sense("fold", title).Clicked {
		e.layout.parametersFolded = !e.layout.parametersFolded
	}
	arrow, title := title.CutLeft(20)
	symbol := widget.IconDown
	if e.layout.parametersFolded {
		symbol = widget.IconUp
	}
	symbol(p, arrow.Center().Shift(-4, 0).Round(), theme.TextSoft)
	e.ui.WithMedium(theme.BodyText, func() { p.Text(title, widget.AlignLeft, theme.Text, "Parameters") })
	if list.Height() < 1 {
		return
	}
	widget.Scrolling("parameters", list, func(col *widget.Column) {
		col.Rest.Min.X, col.Rest.Max.X = left, right
		for _, name := range names {
			e.parameterRow(col, name)
		}
	})
}

func (e *editor) parameterRow(col *widget.Column, name string) {
	parameter, declared := e.model.Session.Document().Parameters[name]
	value := parameter.Value
	if name == session.Observer && kindOf(value) != schema.Vector {
		at := e.model.Session.ObserverAt(e.model.Clock.Seconds())
		value = effect.NumbersOf(at[:]...)
	}
	s := slot{input: parameterInput(name, parameter, value), key: inputKey("", name), value: value, given: true}
	s.set = func(value effect.Value) { e.setParameter(name, value) }
	imgui.PushID(s.key)
	corner, row := col.Take(theme.FieldHeight).CutRight(resetWidth)
	corner.Min.X += 2
	label, control := row.CutLeft(float32(int(row.Width()*0.39)) + diamondWidth/2)
	label.Max.X -= diamondWidth + 1
	s = e.keyable(control, s, keys.Find(e.model.Session.Document(), keys.ID{Parameter: name}))
	ink := theme.Text
	if name == session.Observer {
		ink = theme.Observer
	} else if t := widget.Sense("name", label); t.Clicked {
		e.ui.Dialog = naming.EditParameter(e.model, name, parameter)
	} else if t.Hovered {
		ink = theme.Accent
		imgui.SetMouseCursor(imgui.MouseCursorHand)
		e.ui.Tooltip(name + "\nClick to rename it, or to set its range")
	}
	e.ui.Paint().Text(label, widget.AlignLeft, ink, name)
	if declared && e.ui.IconButton("Remove", corner, widget.IconCross, theme.TextFaint) {
		e.model.Edit(effect.RemoveParameter(name))
	}
	if name == session.Observer && e.viewport.Follow.On {
		e.ui.Paint().Text(control, widget.AlignCenter, theme.TextSoft, "At the camera")
	} else {
		e.control(col, control, s)
	}
	imgui.PopID()
	if col.Take(rowSpacing); name == session.Observer {
		buttons := col.Take(theme.FieldHeight)
		buttons.Max.X -= resetWidth
		e.viewport.FollowButtons(buttons)
	}
}

func parameterInput(name string, parameter effect.Parameter, value effect.Value) *schema.Input {
	input := namedInput(name, value)
	if parameter.Min != nil {
		input.Min = *parameter.Min
	}
	if parameter.Max != nil {
		input.Max = *parameter.Max
	}
	if parameter.Min != nil && parameter.Max != nil {
		input.Slider = [2]float64{input.Min, input.Max}
	}
	return input
}

// setParameter sets a parameter's value, or its key at the playhead if it has keys.
func (e *editor) setParameter(name string, value effect.Value) {
	parameter := e.model.Session.Document().Parameters[name]
	if err := parameter.Check(value); err != nil { // the saved file would not open
		e.model.Warn(format.Sentence(err.Error()))
		return
	}
	if track := keys.Find(e.model.Session.Document(), keys.ID{Parameter: name}); len(track.Keys) > 0 {
		e.timeline.EditTrack("Set key", track.With(e.model.Clock.Frame, value))
	} else {
		e.model.Edit(effect.SetParameter(name, value))
	}
}

func (e *editor) newParameterDialog() widget.Dialog {
	return &naming.NewValue{
		Model: e.model, Kinds: newValueKinds(),
		Noun: "parameter", Help: "A value of the whole effect, which nodes, formulas and scripts read by name.", Taken: naming.TakenByParameters(e.model.Session.Document()),
		Add: func(name string, value effect.Value) effect.Edit {
			parameter := effect.Parameter{Value: value}
			if value.Kind == effect.Number { // a range makes it a slider
				parameter.Min, parameter.Max = new(0.0), new(10.0)
			}
			return effect.ReplaceParameter(name, name, parameter)
		},
	}
}
