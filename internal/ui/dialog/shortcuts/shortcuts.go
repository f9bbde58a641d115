// Package shortcuts is the dialog that lists the keyboard shortcuts.
package shortcuts

import (
	"slices"
	"strings"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Row is a command as the lists of shortcuts show it.
type Row struct {
	Menu, Title string
	Keys        []string
}

// Dialog is the dialog that lists every shortcut.
type Dialog struct {
	Rows  []Row
	Query string
}

// Width returns the width of the dialog's content.
func (s *Dialog) Width(ui *widget.Context) float32 { return min(ui.Size.X-100, 1120) }

// Show draws the dialog, and acts on its buttons.
func (s *Dialog) Show(ui *widget.Context, col *widget.Column) {
	search, title := col.Take(theme.FieldHeight).CutRight(240)
	ui.WithMedium(theme.HeadingText, func() { ui.Paint().Text(title, widget.AlignLeft, theme.Text, "Keyboard shortcuts") })
	ui.SearchBox(search, "Search", &s.Query)
	col.Take(10)
	rows := slices.DeleteFunc(slices.Clone(s.Rows), func(r Row) bool {
		return !strings.Contains(
			strings.ToLower(r.Menu+" "+r.Title+" "+strings.Join(r.Keys, " ")),
			strings.ToLower(strings.TrimSpace(s.Query)),
		)
	})
	widget.Scrolling("shortcuts", col.Take(min(ui.Size.Y-230, 760)), func(list *widget.Column) { showColumns(ui, list, rows) })
	if ui.DialogButtons(col, "Close") >= 0 {
		ui.Dialog = nil
	}
}

// showColumns runs the list down columns of about equal length.
func showColumns(ui *widget.Context, list *widget.Column, rows []Row) {
	const narrowest, gap, shortest = 300, 28, 10
	if len(rows) == 0 {
		ui.Paragraph(list, "No shortcut matches.", theme.TextFaint)
	}
	var columns []*widget.Column
	_, room := list.Take(0).CutRight(8)
	for _, cell := range widget.Cells(room, max(1, int(room.Width()/narrowest)), gap) {
		columns = append(columns, &widget.Column{Rest: cell})
	}
	p, col := ui.Paint(), columns[0]
	for i, row := range rows {
		previous := col
		col = columns[i/max((len(rows)+len(columns)-1)/len(columns), shortest)]
		if i == 0 || row.Menu != rows[i-1].Menu || col != previous {
			col.Take(8)
			ui.WithMedium(theme.BodyText, func() { p.Text(col.Take(theme.FieldHeight), widget.AlignLeft, theme.Accent, row.Menu) })
		}
		line := col.Take(theme.FieldHeight)
		ui.WithMedium(theme.SmallText, func() {
			var key geom.Rect
			key, line = line.CutRight(ui.TextWidth(row.Keys[0]) + 14)
			p.Fill(key.Inset(0, 2), theme.FieldHot, theme.Rounding)
			p.Text(key, widget.AlignCenter, theme.Text, row.Keys[0])
		})
		line.Max.X -= 8
		p.Text(line, widget.AlignLeft, theme.TextSoft, row.Title)
		list.Take(max(0, col.Rest.Min.Y-list.Rest.Min.Y))
	}
}
