package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/ui/geom"
)

// choice is one line of the picker.
type choice struct {
	title, detail, group, help string
	synonyms                   string // other words for it, in lower case
	unlisted                   bool   // only a search for its title finds it
	color                      color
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
	listHeight := min(float32(len(k.choices)+len(groups)), mostRows) * fieldHeight
	showGroups := len(groups) > 1 && len(k.choices) > mostRows
	if showGroups {
		width += groupsWidth
	}
	listHeight = max(listHeight, 2*fieldHeight)
	if k.opening {
		imgui.OpenPopup(id)
		k.opening = false
	}
	height := fieldHeight + 8 + listHeight + 21 + helpHeight + 2*margin
	imgui.SetNextWindowPos(imgui.Vec2{X: min(k.at.X, e.size.X-width-3*margin), Y: max(min(k.at.Y, e.size.Y-height-margin), 0)})
	e.popup(id, func() {
		col := windowColumn(width)
		if searchBox(col.take(fieldHeight), k.prompt, &k.query) {
			k.cursor, k.reveal, k.group = 0, true, ""
		}
		col.take(8)
		list := col.take(listHeight)
		if showGroups {
			var side geom.Rect
			side, list = list.CutLeft(groupsWidth)
			side.Max.X -= 8
			scrolling("groups", side, func(col *column) { k.groupRows(col, groups) })
		}
		matches := slices.DeleteFunc(search(k.choices, k.query), func(c choice) bool { return k.group != "" && c.group != k.group })
		k.followArrows(&e.input, len(matches))
		picked := e.input.take(glfw.KeyEnter)
		scrolling("choices", list, func(col *column) { picked = e.pickerRows(col, matches) || picked })
		col.rule()
		help := col.take(helpHeight)
		col.end()
		if len(matches) == 0 {
			return
		}
		withFont(e.fonts.regular[smallText], func() { brief(help, prose(matches[k.cursor].help)) })
		if picked {
			matches[k.cursor].pick()
			imgui.CloseCurrentPopup()
		}
	})
}

// brief draws as much of a text as fits three lines.
func brief(area geom.Rect, text string) {
	lines, col := wrap(strings.ReplaceAll(text, "\n", " "), area.Width()), column{area}
	if len(lines) > 3 {
		lines = append(lines[:2], strings.Join(lines[2:], " "))
	}
	for _, line := range lines {
		paint().text(col.take(area.Height()/3), alignLeft, colorTextSoft, line)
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
func (k *picker) groupRows(col *column, groups []string) {
	for _, group := range append([]string{""}, groups...) {
		row, label, ink := col.take(fieldHeight), cmp.Or(group, "All"), colorTextSoft
		t := sense(label, row)
		if t.clicked {
			k.group, k.cursor, k.reveal = group, 0, true
		}
		if group == k.group || t.hovered {
			paint().fill(row, colorFieldHot, rounding)
			ink = colorText
		}
		paint().text(row.Inset(8, 0), alignLeft, ink, label)
	}
}

func (k *picker) followArrows(in *input, count int) {
	if in.take(glfw.KeyDown) {
		k.cursor, k.reveal = k.cursor+1, true
	}
	if in.take(glfw.KeyUp) {
		k.cursor, k.reveal = k.cursor+count-1, true
	}
	k.cursor %= max(count, 1)
}

// pickerRows lists the matches, and reports whether the one at the cursor was clicked.
func (e *editor) pickerRows(col *column, matches []choice) (picked bool) {
	k, p, group := &e.picker, paint(), ""
	if len(matches) == 0 {
		p.text(col.take(2*fieldHeight), alignCenter, colorTextFaint, "Nothing matches")
	}
	for i, c := range matches {
		top := col.rest.Min
		if k.query == "" && c.group != group {
			group = c.group
			withFont(e.fonts.medium[smallText], func() { p.text(col.take(fieldHeight).Inset(6, 0), alignLeft, colorTextFaint, group) })
		}
		row := col.take(fieldHeight)
		t := sense(c.title+c.detail, row)
		// A pointer at rest must not take the cursor from the keyboard.
		if t.hovered && pointerDelta() != (geom.Point{}) || t.clicked {
			k.cursor, picked = i, t.clicked
		}
		if i == k.cursor {
			p.fill(row, colorSelection, rounding)
			if k.reveal {
				scrollTo(geom.Rect{Min: top, Max: row.Max})
			}
		}
		dot, label := row.Inset(4, 0).CutLeft(20)
		p.disc(dot.Center().Shift(-2, 0), 4, c.color)
		label.Min.X += p.text(label, alignLeft, colorText, c.title) + 8
		withFont(e.fonts.regular[smallText], func() { p.text(label.Inset(4, 0), alignRight, colorTextSoft.alpha(0.7), c.detail) })
	}
	k.reveal = false
	return picked
}
