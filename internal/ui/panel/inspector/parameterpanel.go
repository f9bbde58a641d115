package inspector

import (
	"maps"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/ui/dialog/naming"
	"mote/internal/ui/geom"
	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

const parameterHeading = 38

// parameterNames lists the panel's rows. The observer is last, above its buttons.
func (ip *Panel) parameterNames() []string {
	names := slices.Sorted(maps.Keys(ip.model.Session.Document().Parameters))
	names = slices.DeleteFunc(names, func(name string) bool { return name == session.Observer })
	if ip.model.Session.ReadsObserver || ip.host.Following() {
		names = append(names, session.Observer)
	}
	return names
}

// ParameterPanelHeight fits the rows, up to a share of the room.
func (ip *Panel) ParameterPanelHeight(room float32) float32 {
	names := ip.parameterNames()
	rows := len(names)
	if rows == 0 || *ip.host.ParametersFolded {
		return parameterHeading
	}
	if names[rows-1] == session.Observer {
		rows++
	}
	return min(parameterHeading+float32(rows*(theme.FieldHeight+control.RowSpacing)+control.RowSpacing), float32(int(room*0.45)))
}

// ParameterPanel stands under the inspector, whatever is selected.
func (ip *Panel) ParameterPanel(area geom.Rect) {
	p, names := ip.ui.Paint(), ip.parameterNames()
	p.Fill(area, theme.Panel.Mix(theme.Canvas, 0.35), 0)
	edge, _ := area.CutTop(1)
	p.Fill(edge, theme.Line, 0)
	heading, list := area.CutTop(parameterHeading)
	left, right := area.Min.X+theme.Padding-theme.SplitterSize, area.Max.X-12
	heading.Min.X, heading.Max.X = left, right-control.ResetWidth
	add, title := heading.Inset(0, (parameterHeading-theme.FieldHeight)/2).CutRight(64)
	if ip.ui.Button("Add…", add, theme.Field) {
		ip.ui.Dialog, *ip.host.ParametersFolded = ip.newParameterDialog(), false
	}
	if widget.Sense("fold", title).Clicked {
		*ip.host.ParametersFolded = !*ip.host.ParametersFolded
	}
	arrow, title := title.CutLeft(20)
	symbol := widget.IconDown
	if *ip.host.ParametersFolded {
		symbol = widget.IconUp
	}
	symbol(p, arrow.Center().Shift(-4, 0).Round(), theme.TextSoft)
	ip.ui.WithMedium(theme.BodyText, func() { p.Text(title, widget.AlignLeft, theme.Text, "Parameters") })
	if list.Height() < 1 {
		return
	}
	widget.Scrolling("parameters", list, func(col *widget.Column) {
		col.Rest.Min.X, col.Rest.Max.X = left, right
		for _, name := range names {
			ip.parameterRow(col, name)
		}
	})
}

func (ip *Panel) parameterRow(col *widget.Column, name string) {
	parameter, declared := ip.model.Session.Document().Parameters[name]
	value := parameter.Value
	if name == session.Observer && control.KindOf(value) != schema.Vector {
		at := ip.model.Session.ObserverAt(ip.model.Clock.Seconds())
		value = effect.NumbersOf(at[:]...)
	}
	s := control.Slot{Input: parameterInput(name, parameter, value), Key: control.InputKey("", name), Value: value, Given: true}
	s.Set = func(value effect.Value) { ip.host.SetParameter(name, value) }
	imgui.PushID(s.Key)
	corner, row := col.Take(theme.FieldHeight).CutRight(control.ResetWidth)
	corner.Min.X += 2
	label, cell := row.CutLeft(float32(int(row.Width()*0.39)) + control.DiamondWidth/2)
	label.Max.X -= control.DiamondWidth + 1
	s = ip.controls.Keyable(cell, s, keys.Find(ip.model.Session.Document(), keys.ID{Parameter: name}))
	ink := theme.Text
	if name == session.Observer {
		ink = theme.Observer
	} else if t := widget.Sense("name", label); t.Clicked {
		ip.ui.Dialog = naming.EditParameter(ip.model, name, parameter)
	} else if t.Hovered {
		ink = theme.Accent
		imgui.SetMouseCursor(imgui.MouseCursorHand)
		ip.ui.Tooltip(name + "\nClick to rename it, or to set its range")
	}
	ip.ui.Paint().Text(label, widget.AlignLeft, ink, name)
	if declared && ip.ui.IconButton("Remove", corner, widget.IconCross, theme.TextFaint) {
		ip.model.Edit(effect.RemoveParameter(name))
	}
	if name == session.Observer && ip.host.Following() {
		ip.ui.Paint().Text(cell, widget.AlignCenter, theme.TextSoft, "At the camera")
	} else {
		ip.controls.Show(col, cell, s)
	}
	imgui.PopID()
	col.Take(control.RowSpacing)
	if name == session.Observer {
		buttons := col.Take(theme.FieldHeight)
		buttons.Max.X -= control.ResetWidth
		ip.host.FollowButtons(buttons)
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

func (ip *Panel) newParameterDialog() widget.Dialog {
	return &naming.NewValue{
		Model: ip.model,
		Kinds: newValueKinds(),
		Noun:  "parameter",
		Help:  "A value of the whole effect, which nodes, formulas and scripts read by name.",
		Taken: naming.TakenByParameters(ip.model.Session.Document()),
		Add: func(name string, value effect.Value) effect.Edit {
			parameter := effect.Parameter{Value: value}
			if value.Kind == effect.Number { // a range makes it a slider
				parameter.Min, parameter.Max = new(0.0), new(10.0)
			}
			return effect.ReplaceParameter(name, name, parameter)
		},
	}
}
