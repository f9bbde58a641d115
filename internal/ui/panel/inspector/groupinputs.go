package inspector

import (
	"slices"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/rework"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// DeclarationKey is the key of a field that declares a group's input: "min", "max", "from", "to", "unit" or "help".
func DeclarationKey(input, part string) string { return "declare" + control.InputKey(input, part) }

// groupInputs is the page of the Inputs node: the group's help, and for each input its default and how it is offered.
func (ip *Panel) groupInputs(col *widget.Column, slots []control.Slot) {
	doc := ip.model.Session.Graph()
	group := doc.Groups[doc.Inside]
	col.Take(8)
	ip.helpRow(col, "group help", "Group help", "What the add menu and the inspector say of the group", group.Doc,
		func(text string) { ip.model.Edit(ip.reworked().SetGroupHelp(text)) })
	col.Take(3)
	for _, s := range slots {
		i := slices.IndexFunc(group.Inputs, func(in effect.GroupInput) bool { return in.Name == s.Input.Name })
		if i >= 0 && ip.sectionHeading(col, graph.Label(s.Input.Name), []control.Slot{s}) {
			ip.inspectInput(col, s)
			ip.declaration(col, group.Inputs[i], s.Input.Kind)
			col.Take(3)
		}
	}
	ip.Reveal = ""
	if len(slots) == 0 {
		ip.ui.Note(col, "It has no inputs yet. Select a node, and choose Node > Expose an input.", theme.TextFaint)
	}
}

func (ip *Panel) reworked() rework.Graph {
	return rework.Graph{Document: ip.model.Session.Graph(), File: ip.model.Session.Path}
}

func (ip *Panel) redeclare(in effect.GroupInput) {
	if edit, err := ip.reworked().Redeclare(in); err != nil {
		ip.model.Warn(format.Sentence(err.Error()) + ", so nothing changed")
	} else {
		ip.model.Edit(edit)
	}
}

func (ip *Panel) declaration(col *widget.Column, in effect.GroupInput, kind schema.Kind) {
	row := func(label, help string) geom.Rect {
		cell, _ := ip.controls.Labelled(col, label, help, theme.TextSoft)
		col.Take(control.RowSpacing)
		return cell
	}
	if kind.IsValue() && kind != schema.Bool && kind != schema.Color {
		cells := widget.Cells(row("Range", "The least and the most that it takes. Leave one empty for no limit."), 2, 3)
		ip.boundField(DeclarationKey(in.Name, "min"), cells[0], "no min", in.Min, func(n *float64) { in.Min = n; ip.redeclare(in) })
		ip.boundField(DeclarationKey(in.Name, "max"), cells[1], "no max", in.Max, func(n *float64) { in.Max = n; ip.redeclare(in) })
		if kind != schema.Vector {
			ip.sliderFields(row("Slider", "The useful part of the range. A number beyond it can still be typed."), in)
		}
		cell := row("Unit", "What is written after the number, such as m or m/s")
		ip.hintedField(DeclarationKey(in.Name, "unit"), cell, "none", in.Unit, func(text string) {
			in.Unit = strings.TrimSpace(text)
			ip.redeclare(in)
		})
	}
	ip.helpRow(col, DeclarationKey(in.Name, "help"), "Help", "The input's tooltip", in.Doc, func(text string) {
		in.Doc = text
		ip.redeclare(in)
	})
}

// sliderFields edits the ends of an input's slider. Emptying either gives the slider the whole range again.
func (ip *Panel) sliderFields(area geom.Rect, in effect.GroupInput) {
	for i, cell := range widget.Cells(area, 2, 3) {
		var end *float64
		if in.Slider != [2]float64{} {
			end = new(in.Slider[i])
		}
		part := [2]string{"from", "to"}[i]
		ip.boundField(DeclarationKey(in.Name, part), cell, part, end, func(n *float64) {
			switch {
			case n == nil:
				in.Slider = [2]float64{}
			case end == nil:
				in.Slider = newSlider(in, i, *n)
			default:
				in.Slider[i] = *n
			}
			ip.redeclare(in)
		})
	}
}

// newSlider returns a slider with one end given. The other is the range's, or else near by.
func newSlider(in effect.GroupInput, end int, n float64) [2]float64 {
	slider := [2]float64{min(0, n-1), n + 1}
	for i, bound := range []*float64{in.Min, in.Max} {
		if bound != nil {
			slider[i] = *bound
		}
	}
	if end == 1 && in.Min == nil && n > 0 {
		slider[0] = 0
	}
	slider[end] = n
	return slider
}

// boundField edits a number that may be left out.
func (ip *Panel) boundField(key string, area geom.Rect, hint string, bound *float64, set func(*float64)) {
	text := ""
	if bound != nil {
		text = effect.NumberOf(*bound).String()
	}
	ip.hintedField(key, area, hint, text, func(text string) {
		switch n, ok := format.ParseNumber(text, ""); {
		case ok:
			set(&n)
		case strings.TrimSpace(text) == "":
			set(nil)
		default:
			ip.model.Warn(effect.TextOf(text).Brief() + " is not a number, so nothing changed")
		}
	})
}

// hintedField is a text field that says what being empty means.
func (ip *Panel) hintedField(key string, area geom.Rect, hint, text string, set func(string)) {
	ip.ui.Fields.TextField(key, area, text, set)
	if text == "" && ip.ui.Fields.Typing != key {
		ip.ui.Paint().Text(area.Inset(8, 0), widget.AlignLeft, theme.TextFaint, hint)
	}
}

// helpRow edits some sentences, and grows to hold them.
func (ip *Panel) helpRow(col *widget.Column, key, label, help, text string, set func(string)) {
	cell, _ := ip.controls.Labelled(col, label, help, theme.TextSoft)
	within := widget.Column{Rest: cell}
	ip.ui.Fields.Prose(key, &within, text, theme.Text, func(text string) { set(strings.TrimSpace(text)) })
	col.Take(within.Rest.Min.Y - cell.Max.Y + control.RowSpacing)
}
