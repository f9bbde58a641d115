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
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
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
func (e *editor) namedSection(col *widget.Column, title string, dialog *nameDialog) {
	heading := e.section(col, title)
	heading.Max.X -= resetWidth
	area, _ := heading.Inset(0, -2).CutRight(64)
	if e.ui.Button("Add…", area, theme.Field) {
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

func (d *nameDialog) show(e *editor, col *widget.Column) {
	e.ui.Heading(col, "New "+d.noun)
	e.ui.Paragraph(col, d.help, theme.TextSoft)
	col.Take(12)
	if e.ui.SearchBox(col.Take(theme.FieldHeight), "Its name", &d.name) {
		d.failure = ""
	}
	col.Take(8)
	d.kindButtons(e.ui, col.Take(theme.FieldHeight+2))
	if d.failure != "" {
		col.Take(8)
		e.ui.Paragraph(col, d.failure, theme.Error)
	}
	switch e.ui.DialogButtons(col, "Add", "Cancel") {
	case 0:
		d.finish(e)
	case 1:
		e.dialog = nil
	}
}

func (d *nameDialog) kindButtons(ui *widget.Context, row geom.Rect) {
	for i, cell := range widget.Cells(row, len(valueKinds), 4) {
		fill := theme.Field
		if i == d.kind {
			fill = theme.Selection
		}
		if ui.Button(valueKindNames[i], cell, fill) {
			d.kind = i
		}
	}
}

// checkName says why a name will not do, or returns "".
func checkName(name string, taken []string) string {
	switch {
	case !identifier.MatchString(name):
		return "A name has letters, digits and underscores, and does not start with a digit."
	case slices.Contains(taken, name):
		return "That name is taken."
	}
	return ""
}

func (d *nameDialog) finish(e *editor) {
	name := strings.TrimSpace(d.name)
	if d.failure = checkName(name, d.taken); d.failure == "" {
		value := startingValue(namedInput(name, effect.Value{}), valueKinds[d.kind])
		e.session.History.Do(effect.Together("Add "+d.noun, d.add(name, value)))
		e.dialog = nil
	}
}
