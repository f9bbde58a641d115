package ui

import (
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

func (e *editor) helpCommands() []widget.Command {
	return []widget.Command{{Name: "Keyboard shortcuts", Keys: []widget.Chord{widget.Plain(glfw.KeyF1)}, Run: func() { e.dialog = &shortcutSheet{window: &e.ui.Size} }}}
}

// shortcutRow is a command as the lists of shortcuts show it.
type shortcutRow struct {
	menu, title string
	keys        []string
}

func (e *editor) shortcutRows() (rows []shortcutRow) {
	for _, m := range e.menus {
		for _, c := range m.leaves() {
			row := shortcutRow{menu: m.name, title: strings.TrimSuffix(c.Name, "…")}
			for _, keys := range c.Keys {
				row.keys = append(row.keys, keys.String())
			}
			if len(row.keys) > 0 {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// shortcutSheet is the dialog that lists every shortcut.
type shortcutSheet struct {
	window *geom.Point
	query  string
}

func (s *shortcutSheet) width() float32 { return min(s.window.X-100, 1120) }

func (s *shortcutSheet) show(e *editor, col *widget.Column) {
	search, title := col.Take(theme.FieldHeight).CutRight(240)
	e.ui.WithMedium(theme.HeadingText, func() { e.ui.Paint().Text(title, widget.AlignLeft, theme.Text, "Keyboard shortcuts") })
	e.ui.SearchBox(search, "Search", &s.query)
	col.Take(10)
	rows := slices.DeleteFunc(e.shortcutRows(), func(r shortcutRow) bool {
		return !strings.Contains(strings.ToLower(r.menu+" "+r.title+" "+strings.Join(r.keys, " ")), strings.ToLower(strings.TrimSpace(s.query)))
	})
	widget.Scrolling("shortcuts", col.Take(min(e.ui.Size.Y-230, 760)), func(list *widget.Column) { e.shortcutColumns(list, rows) })
	if e.ui.DialogButtons(col, "Close") >= 0 {
		e.dialog = nil
	}
}

// shortcutColumns runs the list down columns of about equal length.
func (e *editor) shortcutColumns(list *widget.Column, rows []shortcutRow) {
	const narrowest, gap, shortest = 300, 28, 10
	if len(rows) == 0 {
		e.ui.Paragraph(list, "No shortcut matches.", theme.TextFaint)
	}
	var columns []*widget.Column
	_, room := list.Take(0).CutRight(8)
	for _, cell := range widget.Cells(room, max(1, int(room.Width()/narrowest)), gap) {
		columns = append(columns, &widget.Column{Rest: cell})
	}
	p, col := e.ui.Paint(), columns[0]
	for i, row := range rows {
		previous := col
		if col = columns[i/max((len(rows)+len(columns)-1)/len(columns), shortest)]; i == 0 || row.menu != rows[i-1].menu || col != previous {
			col.Take(8)
			e.ui.WithMedium(theme.BodyText, func() { p.Text(col.Take(theme.FieldHeight), widget.AlignLeft, theme.Accent, row.menu) })
		}
		line := col.Take(theme.FieldHeight)
		e.ui.WithMedium(theme.SmallText, func() {
			var key geom.Rect
			key, line = line.CutRight(e.ui.TextWidth(row.keys[0]) + 14)
			p.Fill(key.Inset(0, 2), theme.FieldHot, theme.Rounding)
			p.Text(key, widget.AlignCenter, theme.Text, row.keys[0])
		})
		line.Max.X -= 8
		p.Text(line, widget.AlignLeft, theme.TextSoft, row.title)
		list.Take(max(0, col.Rest.Min.Y-list.Rest.Min.Y))
	}
}
