// Package naming has the dialogs that ask for a name: of a node, a parameter or an attribute.
package naming

import (
	"strings"

	"mote/internal/ui/format"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Prompt is a dialog that asks for a name until one is accepted.
type Prompt struct {
	Title, Help, Name string
	Accept            func(name string) error
	failure           string
}

// Width returns the width of the dialog's content.
func (*Prompt) Width(*widget.Context) float32 { return 360 }

// Show draws the dialog, and acts on its buttons.
func (d *Prompt) Show(ui *widget.Context, col *widget.Column) {
	ui.Heading(col, d.Title)
	ui.Paragraph(col, d.Help, theme.TextSoft)
	col.Take(12)
	if ui.SearchBox(col.Take(theme.FieldHeight), "Its name", &d.Name) {
		d.failure = ""
	}
	if d.failure != "" {
		col.Take(8)
		ui.Paragraph(col, d.failure, theme.Error)
	}
	switch ui.DialogButtons(col, "OK", "Cancel") {
	case 0:
		ui.Dialog = nil
		if err := d.Accept(strings.TrimSpace(d.Name)); err != nil {
			ui.Dialog, d.failure = d, format.Sentence(err.Error())
		}
	case 1:
		ui.Dialog = nil
	}
}
