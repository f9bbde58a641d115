package ui

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/ui/geom"
)

// valueKinds are what a parameter, an attribute or an input of any kind may hold.
var (
	valueKinds     = []nodes.Kind{nodes.Float, nodes.Vector, nodes.Color, nodes.Bool}
	valueKindNames = []string{"Number", "Vector", "Color", "On or off"}
)

// kindOf returns the kind that a literal looks like.
func kindOf(value effect.Value) nodes.Kind {
	switch {
	case value.Kind == effect.Bool:
		return nodes.Bool
	case len(value.Items) == 3:
		return nodes.Vector
	case len(value.Items) == 4:
		return nodes.Color
	}
	return nodes.Float
}

func namedInput(name string, value effect.Value) *nodes.Input {
	return &nodes.Input{Name: name, Kind: kindOf(value), Min: math.Inf(-1), Max: math.Inf(1)}
}

// namedRow edits a value that the user has named. The name is shown as formulas spell it.
func (e *editor) namedRow(col *column, s slot) {
	imgui.PushID(s.key)
	control, corner := e.labelled(col, s.input.Name, s.input.Name, colorText)
	if e.iconButton("Remove", corner, iconCross, colorTextFaint) {
		s.reset()
	}
	e.control(col, control, s)
	imgui.PopID()
	col.take(rowSpacing)
}

func (e *editor) parameterRows(col *column) {
	parameters := e.session.Document().Parameters
	names := slices.Sorted(maps.Keys(parameters))
	e.namedSection(col, "Parameters", &nameDialog{
		noun: "parameter", help: "A value of the whole effect, which nodes and formulas read by name.", taken: names,
		add: effect.SetParameter,
	})
	for _, name := range names {
		parameter := parameters[name]
		input := namedInput(name, parameter.Value)
		if parameter.Min != nil {
			input.Min = *parameter.Min
		}
		if parameter.Max != nil {
			input.Max = *parameter.Max
		}
		if parameter.Min != nil && parameter.Max != nil {
			input.Slider = [2]float64{input.Min, input.Max}
		}
		e.namedRow(col, slot{
			input: input, key: inputKey("", name), value: parameter.Value, given: true,
			reset: func() { e.edit(effect.RemoveParameter(name)) },
			set: func(value effect.Value) {
				if err := parameter.Check(value); err != nil { // the saved file would not open
					e.warn(sentence(err.Error()))
					return
				}
				e.edit(effect.SetParameter(name, value))
			},
		})
	}
}

// attributeKey cannot begin with the key of an input of the same name.
func attributeKey(node, name string) string { return "attribute" + inputKey(node, name) }

func (e *editor) attributeRows(col *column, id string, attributes map[string]effect.Value) {
	names := slices.Sorted(maps.Keys(attributes))
	e.namedSection(col, "Attributes", &nameDialog{
		noun: "attribute", help: "A value that whatever feeds this node can read by name. An emitter's is copied to its particles.",
		taken: names, add: func(name string, value effect.Value) effect.Edit { return effect.SetAttribute(id, name, value) },
	})
	for _, name := range names {
		e.namedRow(col, slot{
			input: namedInput(name, attributes[name]), key: attributeKey(id, name), value: attributes[name], given: true,
			reset: func() { e.edit(effect.RemoveAttribute(id, name)) },
			set:   func(value effect.Value) { e.edit(effect.SetAttribute(id, name, value)) },
		})
	}
}

// namedSection is a heading with a button that opens the dialog.
func (e *editor) namedSection(col *column, title string, dialog *nameDialog) {
	heading := e.section(col, title)
	heading.Max.X -= resetWidth
	area, _ := heading.Inset(0, -2).CutRight(64)
	if button("Add…", area, colorField) {
		e.dialog = dialog
	}
}

// nameDialog asks for the name and kind of a new parameter or attribute.
type nameDialog struct {
	noun, help string
	taken      []string
	add        func(name string, value effect.Value) effect.Edit

	name    string
	kind    int // in valueKinds
	failure string
}

var identifier = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

func (*nameDialog) width() float32 { return 380 }

func (d *nameDialog) show(e *editor, col *column) {
	e.heading(col, "New "+d.noun)
	col.paragraph(d.help, colorTextSoft)
	col.take(12)
	if searchBox(col.take(fieldHeight), "Its name", &d.name) {
		d.failure = ""
	}
	col.take(8)
	d.kindButtons(col.take(fieldHeight + 2))
	if d.failure != "" {
		col.take(8)
		col.paragraph(d.failure, colorError)
	}
	switch e.dialogButtons(col, "Add", "Cancel") {
	case 0:
		d.finish(e)
	case 1:
		e.dialog = nil
	}
}

func (d *nameDialog) kindButtons(row geom.Rect) {
	for i, cell := range cells(row, len(valueKinds), 4) {
		fill := colorField
		if i == d.kind {
			fill = colorSelection
		}
		if button(valueKindNames[i], cell, fill) {
			d.kind = i
		}
	}
}

func (d *nameDialog) finish(e *editor) {
	switch name := strings.TrimSpace(d.name); {
	case !identifier.MatchString(name):
		d.failure = "A name has letters, digits and underscores, and does not start with a digit."
	case slices.Contains(d.taken, name):
		d.failure = "That name is taken."
	default:
		value := startingValue(namedInput(name, effect.Value{}), valueKinds[d.kind])
		e.session.History.Do(effect.Together("Add "+d.noun, d.add(name, value)))
		e.dialog = nil
	}
}
