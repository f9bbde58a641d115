package naming

import (
	"regexp"
	"slices"
	"strings"

	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Kind is a kind of value on offer, and what a new one starts as.
type Kind struct {
	Label string
	Value effect.Value
}

// NewValue asks for the name and kind of a new parameter or attribute.
type NewValue struct {
	Model      *model.Model
	Noun, Help string
	Kinds      []Kind
	Taken      []string
	Add        func(name string, value effect.Value) effect.Edit

	name    string
	Kind    int // in Kinds
	Failure string
}

// Width returns the width of the dialog's content.
func (*NewValue) Width(*widget.Context) float32 { return 380 }

// Show draws the dialog, and acts on its buttons.
func (d *NewValue) Show(ui *widget.Context, col *widget.Column) {
	ui.Heading(col, "New "+d.Noun)
	ui.Paragraph(col, d.Help, theme.TextSoft)
	col.Take(12)
	if ui.SearchBox(col.Take(theme.FieldHeight), "Its name", &d.name) {
		d.Failure = ""
	}
	col.Take(8)
	d.kindButtons(ui, col.Take(theme.FieldHeight+2))
	if d.Failure != "" {
		col.Take(8)
		ui.Paragraph(col, d.Failure, theme.Error)
	}
	switch ui.DialogButtons(col, "Add", "Cancel") {
	case 0:
		d.finish(ui)
	case 1:
		ui.Dialog = nil
	}
}

func (d *NewValue) kindButtons(ui *widget.Context, row geom.Rect) {
	for i, cell := range widget.Cells(row, len(d.Kinds), 4) {
		fill := theme.Field
		if i == d.Kind {
			fill = theme.Selection
		}
		if ui.Button(d.Kinds[i].Label, cell, fill) {
			d.Kind = i
		}
	}
}

func (d *NewValue) finish(ui *widget.Context) {
	name := strings.TrimSpace(d.name)
	d.Failure = checkName(name, d.Taken)
	if d.Failure == "" {
		value := d.Kinds[d.Kind].Value
		d.Model.Session.History.Do(effect.Together("Add "+d.Noun, d.Add(name, value)))
		ui.Dialog = nil
	}
}

var identifier = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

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
