// Package recovery is the dialog that offers the work of an editor that crashed.
package recovery

import (
	"cmp"
	"fmt"

	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Dialog offers the unsaved work of editors that crashed or were killed.
type Dialog struct {
	Orphans []*session.Orphan
	Chosen  int

	Recover, Discard func(*session.Orphan) // what the buttons do with the chosen one
}

// Width returns the width of the dialog's content.
func (*Dialog) Width(*widget.Context) float32 { return 500 }

// Show draws the dialog, and acts on its buttons.
func (d *Dialog) Show(ui *widget.Context, col *widget.Column) {
	const rowHeight, mostRows = 48, 5
	ui.Heading(col, "Recover unsaved work?")
	ui.Paragraph(
		col,
		"Mote ended before these edits were saved. If you leave them for later, the File menu can still recover them.",
		theme.TextSoft,
	)
	col.Take(12)
	list, was := col.Take(float32(min(len(d.Orphans), mostRows))*rowHeight+10), d.Chosen
	d.Chosen = min(max(d.Chosen+ui.Input.Arrow(), 0), len(d.Orphans)-1)
	ui.Paint().Fill(list, theme.Well, theme.Rounding)
	widget.Scrolling("orphans", list.Inset(4, 4), func(col *widget.Column) {
		for i, o := range d.Orphans {
			row, p := col.Take(rowHeight), ui.Paint()
			if widget.Sense(fmt.Sprint(i), row).Pressed {
				d.Chosen = i
			}
			if i == d.Chosen {
				p.Fill(row, theme.Selection, theme.Rounding)
				if i != was {
					widget.ScrollTo(row)
				}
			}
			top, bottom := row.Inset(10, 5).CutTop(20)
			ui.WithRegular(theme.SmallText, func() {
				top.Max.X -= p.Text(top, widget.AlignRight, theme.TextSoft, o.Edited.Format("2 Jan 2006, 15:04")) + 8
				p.Text(bottom, widget.AlignLeft, theme.TextSoft, ui.Tail(cmp.Or(o.Path, "Never saved"), bottom.Width()))
			})
			p.Text(top, widget.AlignLeft, theme.Text, o.Name())
		}
	})
	switch o := d.Orphans[d.Chosen]; ui.DialogButtons(col, "Recover", "Later", "Discard") {
	case 0:
		d.Release()
		ui.Dialog = nil
		d.Recover(o)
	case 1:
		d.Release()
		ui.Dialog = nil
	case 2:
		d.Release()
		d.Discard(o)
	}
}

// Release lets other windows claim the work on offer.
func (d *Dialog) Release() {
	for _, o := range d.Orphans {
		o.Release()
	}
}
