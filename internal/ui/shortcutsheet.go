package ui

import (
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui/geom"
)

func (e *editor) helpCommands() []command {
	return []command{{name: "Keyboard shortcuts", keys: []chord{plain(glfw.KeyF1)}, run: func() { e.dialog = &shortcutSheet{window: &e.size} }}}
}

// shortcutRow is a command as the lists of shortcuts show it.
type shortcutRow struct {
	menu, title string
	keys        []string
}

func (e *editor) shortcutRows() (rows []shortcutRow) {
	for _, m := range e.menus {
		for _, c := range m.leaves() {
			row := shortcutRow{menu: m.name, title: strings.TrimSuffix(c.name, "…")}
			for _, keys := range c.keys {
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

func (s *shortcutSheet) show(e *editor, col *column) {
	search, title := col.take(fieldHeight).CutRight(240)
	withFont(e.fonts.medium[headingText], func() { paint().text(title, alignLeft, colorText, "Keyboard shortcuts") })
	searchBox(search, "Search", &s.query)
	col.take(10)
	rows := slices.DeleteFunc(e.shortcutRows(), func(r shortcutRow) bool {
		return !strings.Contains(strings.ToLower(r.menu+" "+r.title+" "+strings.Join(r.keys, " ")), strings.ToLower(strings.TrimSpace(s.query)))
	})
	scrolling("shortcuts", col.take(min(e.size.Y-230, 760)), func(list *column) { e.shortcutColumns(list, rows) })
	if e.dialogButtons(col, "Close") >= 0 {
		e.dialog = nil
	}
}

// shortcutColumns runs the list down columns of about equal length.
func (e *editor) shortcutColumns(list *column, rows []shortcutRow) {
	const narrowest, gap, shortest = 300, 28, 10
	if len(rows) == 0 {
		list.paragraph("No shortcut matches.", colorTextFaint)
	}
	var columns []*column
	_, room := list.take(0).CutRight(8)
	for _, cell := range cells(room, max(1, int(room.Width()/narrowest)), gap) {
		columns = append(columns, &column{cell})
	}
	p, col := paint(), columns[0]
	for i, row := range rows {
		previous := col
		if col = columns[i/max((len(rows)+len(columns)-1)/len(columns), shortest)]; i == 0 || row.menu != rows[i-1].menu || col != previous {
			col.take(8)
			withFont(e.fonts.medium[bodyText], func() { p.text(col.take(fieldHeight), alignLeft, colorAccent, row.menu) })
		}
		line := col.take(fieldHeight)
		withFont(e.fonts.medium[smallText], func() {
			var key geom.Rect
			key, line = line.CutRight(textWidth(row.keys[0]) + 14)
			p.fill(key.Inset(0, 2), colorFieldHot, rounding)
			p.text(key, alignCenter, colorText, row.keys[0])
		})
		line.Max.X -= 8
		p.text(line, alignLeft, colorTextSoft, row.title)
		list.take(max(0, col.rest.Min.Y-list.rest.Min.Y))
	}
}
