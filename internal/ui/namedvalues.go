package ui

import (
	"maps"
	"math"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/ui/dialog/naming"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// valueKinds are what a parameter, an attribute or an input of any kind may hold.
var (
	valueKinds     = []schema.Kind{schema.Float, schema.Vector, schema.Color, schema.Bool}
	valueKindNames = []string{"Number", "Vector", "Color", "On or off"}
)

// kindOf returns the kind that a literal looks like.
func kindOf(value effect.Value) schema.Kind {
	switch {
	case value.Kind == effect.Bool:
		return schema.Bool
	case len(value.Items) == 3:
		return schema.Vector
	case len(value.Items) == 4:
		return schema.Color
	}
	return schema.Float
}

func namedInput(name string, value effect.Value) *schema.Input {
	return &schema.Input{Name: name, Kind: kindOf(value), Min: math.Inf(-1), Max: math.Inf(1)}
}

// namedRow edits a value that the user has named. The name is shown as formulas spell it.
func (e *editor) namedRow(col *widget.Column, s slot) {
	imgui.PushID(s.key)
	control, corner := e.labelled(col, s.input.Name, s.input.Name, theme.Text)
	if e.ui.IconButton("Remove", corner, widget.IconCross, theme.TextFaint) {
		s.reset()
	}
	e.control(col, control, s)
	imgui.PopID()
	col.Take(rowSpacing)
}

// attributeKey cannot begin with the key of an input of the same name.
func attributeKey(node, name string) string { return "attribute" + inputKey(node, name) }

func (e *editor) attributeRows(col *widget.Column, id string, attributes map[string]effect.Value) {
	names := slices.Sorted(maps.Keys(attributes))
	e.namedSection(col, "Attributes", &naming.NewValue{
		Model: e.model, Kinds: newValueKinds(),
		Noun: "attribute", Help: "A value that whatever feeds this node can read by name. An emitter's is copied to its particles.",
		Taken: names, Add: func(name string, value effect.Value) effect.Edit { return effect.SetAttribute(id, name, value) },
	})
	for _, name := range names {
		e.namedRow(col, slot{
			input: namedInput(name, attributes[name]), key: attributeKey(id, name), value: attributes[name], given: true,
			reset: func() { e.model.Edit(effect.RemoveAttribute(id, name)) },
			set:   func(value effect.Value) { e.model.Edit(effect.SetAttribute(id, name, value)) },
		})
	}
}

// namedSection is a heading with a button that opens the dialog.
func (e *editor) namedSection(col *widget.Column, title string, dialog *naming.NewValue) {
	heading := e.section(col, title)
	heading.Max.X -= resetWidth
	area, _ := heading.Inset(0, -2).CutRight(64)
	if e.ui.Button("Add…", area, theme.Field) {
		e.ui.Dialog = dialog
	}
}

// newValueKinds returns the choices for a new parameter or attribute.
func newValueKinds() (kinds []naming.Kind) {
	for i, kind := range valueKinds {
		kinds = append(kinds, naming.Kind{Label: valueKindNames[i], Value: startingValue(namedInput("", effect.Value{}), kind)})
	}
	return kinds
}
