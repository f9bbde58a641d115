package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// choice is one line of the picker.
type choice struct {
	title, detail, group, help string
	synonyms                   string // other words for it, in lower case
	unlisted                   bool   // only a search for its title finds it
	color                      theme.Color
	pick                       func()
}

// picker is a popup list that narrows as the user types.
type picker struct {
	opening bool
	at      geom.Point
	prompt  string
	choices []choice
	query   string
	group   string // the only one listed; "" for all
	cursor  int
	reveal  bool // scroll to the cursor
}

func (k *picker) open(prompt string, at geom.Point, choices []choice) {
	*k = picker{opening: true, at: at, prompt: prompt, choices: choices, reveal: true}
}

// search returns the choices that hold every word of the query, the best first.
func search(choices []choice, query string) []choice {
	type ranked struct {
		choice
		rank int
	}
	var found []ranked
	for _, c := range choices {
		if rank, ok := c.match(strings.Fields(strings.ToLower(query))); ok {
			found = append(found, ranked{c, rank})
		}
	}
	slices.SortStableFunc(found, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	matches := make([]choice, len(found))
	for i, r := range found {
		matches[i] = r.choice
	}
	return matches
}

// match ranks each word by where it is found: in the title, then among the synonyms, in the name, and in the help.
func (c choice) match(words []string) (rank int, ok bool) {
	title := strings.ToLower(c.title)
	if c.unlisted {
		if rank = 1; !slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(title, word) }) {
			return 0, false
		}
	}
	for _, word := range words {
		place := slices.Index([]bool{
			title == word,
			strings.HasPrefix(title, word),
			strings.Contains(title, " "+word),
			strings.Contains(" "+c.synonyms, " "+word),
			strings.Contains(title, word),
			strings.Contains(strings.ToLower(c.detail+" "+c.group), word),
			strings.Contains(strings.ToLower(c.help), word),
			isMisspelling(word, title),
		}, true)
		if place < 0 {
			return 0, false
		}
		rank += place
	}
	return rank, true
}

func isMisspelling(word, title string) bool {
	const shortest = 5 // a shorter word is near too many others
	if len(word) < shortest {
		return false
	}
	_, near := effect.Nearest(word, strings.Fields(title))
	return near
}

func (e *editor) showPicker() {
	const id, groupsWidth, helpHeight, margin, mostRows = "picker", 104, 56, 10, 14
	k := &e.picker
	groups, width := groupsOf(k.choices), float32(320)
	listHeight := min(float32(len(k.choices)+len(groups)), mostRows) * theme.FieldHeight
	showGroups := len(groups) > 1 && len(k.choices) > mostRows
	if showGroups {
		width += groupsWidth
	}
	listHeight = max(listHeight, 2*theme.FieldHeight)
	if k.opening {
		imgui.OpenPopup(id)
		k.opening = false
	}
	height := theme.FieldHeight + 8 + listHeight + 21 + helpHeight + 2*margin
	imgui.SetNextWindowPos(imgui.Vec2{X: min(k.at.X, e.ui.Size.X-width-3*margin), Y: max(min(k.at.Y, e.ui.Size.Y-height-margin), 0)})
	e.ui.Popup(id, func() {
		col := widget.WindowColumn(width)
		if e.ui.SearchBox(col.Take(theme.FieldHeight), k.prompt, &k.query) {
			k.cursor, k.reveal, k.group = 0, true, ""
		}
		col.Take(8)
		list := col.Take(listHeight)
		if showGroups {
			var side geom.Rect
			side, list = list.CutLeft(groupsWidth)
			side.Max.X -= 8
			widget.Scrolling("groups", side, func(col *widget.Column) { k.groupRows(e.ui, col, groups) })
		}
		matches := slices.DeleteFunc(search(k.choices, k.query), func(c choice) bool { return k.group != "" && c.group != k.group })
		k.followArrows(&e.ui.Input, len(matches))
		picked := e.ui.Input.Take(glfw.KeyEnter)
		widget.Scrolling("choices", list, func(col *widget.Column) { picked = e.pickerRows(col, matches) || picked })
		e.ui.Rule(col)
		help := col.Take(helpHeight)
		col.End()
		if len(matches) == 0 {
			return
		}
		e.ui.WithRegular(theme.SmallText, func() { brief(e.ui, help, format.Prose(matches[k.cursor].help)) })
		if picked {
			matches[k.cursor].pick()
			imgui.CloseCurrentPopup()
		}
	})
}

// brief draws as much of a text as fits three lines.
func brief(ui *widget.Context, area geom.Rect, text string) {
	lines, col := ui.Wrap(strings.ReplaceAll(text, "\n", " "), area.Width()), widget.Column{Rest: area}
	if len(lines) > 3 {
		lines = append(lines[:2], strings.Join(lines[2:], " "))
	}
	for _, line := range lines {
		ui.Paint().Text(col.Take(area.Height()/3), widget.AlignLeft, theme.TextSoft, line)
	}
}

func groupsOf(choices []choice) []string {
	var groups []string
	for _, c := range choices {
		if c.group != "" && !slices.Contains(groups, c.group) {
			groups = append(groups, c.group)
		}
	}
	return groups
}

// groupRows lists the families beside a long list. A click narrows it to one.
func (k *picker) groupRows(ui *widget.Context, col *widget.Column, groups []string) {
	for _, group := range append([]string{""}, groups...) {
		row, label, ink := col.Take(theme.FieldHeight), cmp.Or(group, "All"), theme.TextSoft
		t := widget.Sense(label, row)
		if t.Clicked {
			k.group, k.cursor, k.reveal = group, 0, true
		}
		if group == k.group || t.Hovered {
			ui.Paint().Fill(row, theme.FieldHot, theme.Rounding)
			ink = theme.Text
		}
		ui.Paint().Text(row.Inset(8, 0), widget.AlignLeft, ink, label)
	}
}

func (k *picker) followArrows(in *widget.Input, count int) {
	if in.Take(glfw.KeyDown) {
		k.cursor, k.reveal = k.cursor+1, true
	}
	if in.Take(glfw.KeyUp) {
		k.cursor, k.reveal = k.cursor+count-1, true
	}
	k.cursor %= max(count, 1)
}

// pickerRows lists the matches, and reports whether the one at the cursor was clicked.
func (e *editor) pickerRows(col *widget.Column, matches []choice) (picked bool) {
	k, p, group := &e.picker, e.ui.Paint(), ""
	if len(matches) == 0 {
		p.Text(col.Take(2*theme.FieldHeight), widget.AlignCenter, theme.TextFaint, "Nothing matches")
	}
	for i, c := range matches {
		top := col.Rest.Min
		if k.query == "" && c.group != group {
			group = c.group
			e.ui.WithMedium(theme.SmallText, func() { p.Text(col.Take(theme.FieldHeight).Inset(6, 0), widget.AlignLeft, theme.TextFaint, group) })
		}
		row := col.Take(theme.FieldHeight)
		t := widget.Sense(c.title+c.detail, row)
		// A pointer at rest must not take the cursor from the keyboard.
		if t.Hovered && widget.PointerDelta() != (geom.Point{}) || t.Clicked {
			k.cursor, picked = i, t.Clicked
		}
		if i == k.cursor {
			p.Fill(row, theme.Selection, theme.Rounding)
			if k.reveal {
				widget.ScrollTo(geom.Rect{Min: top, Max: row.Max})
			}
		}
		dot, label := row.Inset(4, 0).CutLeft(20)
		p.Disc(dot.Center().Shift(-2, 0), 4, c.color)
		label.Min.X += p.Text(label, widget.AlignLeft, theme.Text, c.title) + 8
		e.ui.WithRegular(theme.SmallText, func() { p.Text(label.Inset(4, 0), widget.AlignRight, theme.TextSoft.Alpha(0.7), c.detail) })
	}
	k.reveal = false
	return picked
}
