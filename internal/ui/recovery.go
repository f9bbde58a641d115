package ui

import (
	"cmp"
	"fmt"
	"slices"

	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// recoveryDialog offers the unsaved work of editors that crashed or were killed.
type recoveryDialog struct {
	orphans []*session.Orphan
	chosen  int
}

// offerRecovery reports whether there is anything to offer.
func (e *editor) offerRecovery() bool {
	if e.disk.autosaver == nil {
		return false
	}
	orphans := session.Orphans(e.disk.folder)
	if len(orphans) == 0 {
		return false
	}
	own := slices.IndexFunc(orphans, func(o *session.Orphan) bool { return e.session.IsHome(o.Path) })
	e.dialog = &recoveryDialog{orphans, max(own, 0)}
	return true
}

func (*recoveryDialog) width() float32 { return 500 }

func (d *recoveryDialog) show(e *editor, col *widget.Column) {
	const rowHeight, mostRows = 48, 5
	e.ui.Heading(col, "Recover unsaved work?")
	e.ui.Paragraph(col, "Mote ended before these edits were saved. If you leave them for later, the File menu can still recover them.", theme.TextSoft)
	col.Take(12)
	list, was := col.Take(float32(min(len(d.orphans), mostRows))*rowHeight+10), d.chosen
	d.chosen = min(max(d.chosen+e.ui.Input.Arrow(), 0), len(d.orphans)-1)
	e.ui.Paint().Fill(list, theme.Well, theme.Rounding)
	widget.Scrolling("orphans", list.Inset(4, 4), func(col *widget.Column) {
		for i, o := range d.orphans {
			row, p := col.Take(rowHeight), e.ui.Paint()
			if widget.Sense(fmt.Sprint(i), row).Pressed {
				d.chosen = i
			}
			if i == d.chosen {
				if p.Fill(row, theme.Selection, theme.Rounding); i != was {
					widget.ScrollTo(row)
				}
			}
			top, bottom := row.Inset(10, 5).CutTop(20)
			e.ui.WithRegular(theme.SmallText, func() {
				top.Max.X -= p.Text(top, widget.AlignRight, theme.TextSoft, o.Edited.Format("2 Jan 2006, 15:04")) + 8
				p.Text(bottom, widget.AlignLeft, theme.TextSoft, e.ui.Tail(cmp.Or(o.Path, "Never saved"), bottom.Width()))
			})
			p.Text(top, widget.AlignLeft, theme.Text, o.Name())
		}
	})
	switch o := d.orphans[d.chosen]; e.ui.DialogButtons(col, "Recover", "Later", "Discard") {
	case 0:
		d.release()
		e.dialog = nil
		e.afterSaving(func() { e.recoverWork(o) })
	case 1:
		d.release()
		e.dialog = nil
	case 2:
		d.release()
		e.confirmDiscard(o)
	}
}

func (d *recoveryDialog) release() {
	for _, o := range d.orphans {
		o.Release()
	}
}

func (e *editor) recoverWork(o *session.Orphan) {
	if !o.Claim() {
		e.warn("Another window has taken that work")
		return
	}
	e.open(o.Document, o.Path)
	e.session.Recover(o)
	e.disk.autosaver.Adopt(o, e.session)
	e.notify("Recovered " + o.Name() + ". Save to keep it.")
}

func (e *editor) confirmDiscard(o *session.Orphan) {
	discard := func() {
		if o.Claim() {
			o.Discard()
		}
		e.offerRecovery()
	}
	e.dialog = &question{
		title:   "Discard the edits to " + o.Name() + "?",
		text:    "They cannot be recovered afterwards.",
		answers: []answer{{"Discard", discard}, {"Cancel", func() { e.offerRecovery() }}},
	}
}
