package inspector

import (
	"maps"
	"math"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/feed"
	"mote/internal/ui/dialog/naming"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

func namedInput(name string, value effect.Value) *schema.Input {
	value = feed.Middle(schema.AttributeInput(name), value)
	return &schema.Input{Name: name, Kind: control.KindOf(value), Min: math.Inf(-1), Max: math.Inf(1)}
}

// namedRow edits a value that the user has named. The name is shown as formulas spell it.
func (ip *Panel) namedRow(col *widget.Column, s control.Slot) {
	top := col.Rest.Min
	imgui.PushID(s.Key)
	cell, corner := ip.controls.Labelled(col, s.Input.Name, s.Input.Name, theme.Text)
	if ip.ui.IconButton("Remove", corner, widget.IconCross, theme.TextFaint) {
		s.Reset()
	}
	ip.controls.Show(col, cell, s)
	ip.offerMenu(top, col, s)
	imgui.PopID()
	col.Take(control.RowSpacing)
}

// attributeKey cannot begin with the key of an input of the same name.
func attributeKey(node, name string) string { return "attribute" + control.InputKey(node, name) }

func (ip *Panel) attributeRows(col *widget.Column, id string, attributes map[string]effect.Value) {
	names := slices.Sorted(maps.Keys(attributes))
	ip.namedSection(col, "Attributes", &naming.NewValue{
		Model: ip.model, Kinds: newValueKinds(),
		Noun: "attribute", Help: "A value that whatever feeds this node can read by name. An emitter's is copied to its particles.",
		Taken: names, Add: func(name string, value effect.Value) effect.Edit { return effect.SetAttribute(id, name, value) },
	})
	for _, name := range names {
		ip.namedRow(col, control.Slot{
			Input: namedInput(name, attributes[name]), Key: attributeKey(id, name), Value: attributes[name], Given: true,
			Reset: func() { ip.model.Edit(effect.RemoveAttribute(id, name)) },
			Set:   func(value effect.Value) { ip.model.Edit(effect.SetAttribute(id, name, value)) },
		})
	}
}

// namedSection is a heading with a button that opens the dialog.
func (ip *Panel) namedSection(col *widget.Column, title string, dialog *naming.NewValue) {
	heading := ip.section(col, title)
	heading.Max.X -= control.ResetWidth
	area, _ := heading.Inset(0, -2).CutRight(64)
	if ip.ui.Button("Add…", area, theme.Field) {
		ip.ui.Dialog = dialog
	}
}

// newValueKinds returns the choices for a new parameter or attribute.
func newValueKinds() (kinds []naming.Kind) {
	for i, kind := range control.ValueKinds {
		kinds = append(
			kinds,
			naming.Kind{Label: control.ValueKindNames[i], Value: control.StartingValue(namedInput("", effect.Value{}), kind)},
		)
	}
	return kinds
}
