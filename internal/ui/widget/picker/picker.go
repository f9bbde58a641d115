// Package picker is the popup that searches a list of choices, such as the node types.
package picker

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Choice is one line of the picker.
type Choice struct {
	Title, Detail, Group, Help string
	Synonyms                   string // other words for it, in lower case
	Unlisted                   bool   // only a search for its title finds it
	Parts                      []Part // what else it is found by
	Color                      theme.Color
	Pick                       func()
}

// Popup is a popup list that narrows as the user types.
type Popup struct {
	ui *widget.Context

	Opening bool
	at      geom.Point
	prompt  string
	Choices []Choice
	query   string
	found   []Choice // by the query
	only    string   // the one group that is listed; "" for all
	Cursor  int
	reveal  bool // scroll to the cursor
}

// New returns a closed popup.
func New(ui *widget.Context) *Popup { return &Popup{ui: ui} }

// Open makes the popup appear at a place the next time that it is drawn.
func (k *Popup) Open(prompt string, at geom.Point, choices []Choice) {
	*k = Popup{ui: k.ui, Opening: true, at: at, prompt: prompt, Choices: choices, found: Search(choices, ""), reveal: true}
}

// Show draws the popup if it is open, and runs the choice that is picked.
func (k *Popup) Show() {
	const id, groupsWidth, helpHeight, margin, mostRows = "picker", 104, 56, 10, 14
	groups, width := groupsOf(k.Choices), float32(320)
	listHeight := min(float32(len(k.Choices)+len(groups)), mostRows) * theme.FieldHeight
	showGroups := len(groups) > 1 && len(k.Choices) > mostRows
	if showGroups {
		width += groupsWidth
	}
	listHeight = max(listHeight, 2*theme.FieldHeight)
	if k.Opening {
		imgui.OpenPopup(id)
		k.Opening = false
	}
	height := theme.FieldHeight + 8 + listHeight + 21 + helpHeight + 2*margin
	imgui.SetNextWindowPos(imgui.Vec2{X: min(k.at.X, k.ui.Size.X-width-3*margin), Y: max(min(k.at.Y, k.ui.Size.Y-height-margin), 0)})
	k.ui.Popup(id, func() {
		col := widget.WindowColumn(width)
		if k.ui.SearchBox(col.Take(theme.FieldHeight), k.prompt, &k.query) {
			k.Cursor, k.reveal, k.only, k.found = 0, true, "", Search(k.Choices, k.query)
		}
		col.Take(8)
		list := col.Take(listHeight)
		if showGroups {
			var side geom.Rect
			side, list = list.CutLeft(groupsWidth)
			side.Max.X -= 8
			widget.Scrolling("groups", side, func(col *widget.Column) { k.groupRows(col, groups) })
		}
		matches := slices.DeleteFunc(slices.Clone(k.found), func(c Choice) bool { return k.only != "" && c.Group != k.only })
		k.followArrows(&k.ui.Input, len(matches))
		picked := k.ui.Input.Take(glfw.KeyEnter)
		widget.Scrolling("choices", list, func(col *widget.Column) { picked = k.rows(col, matches) || picked })
		k.ui.Rule(col)
		help := col.Take(helpHeight)
		col.End()
		if len(matches) == 0 {
			return
		}
		k.ui.WithRegular(theme.SmallText, func() { brief(k.ui, help, format.Prose(matches[k.Cursor].Help)) })
		if picked {
			matches[k.Cursor].Pick()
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

func groupsOf(choices []Choice) []string {
	var groups []string
	for _, c := range choices {
		if c.Group != "" && !slices.Contains(groups, c.Group) {
			groups = append(groups, c.Group)
		}
	}
	return groups
}

// groupRows lists the families beside a long list. A click narrows it to one.
func (k *Popup) groupRows(col *widget.Column, groups []string) {
	for _, group := range append([]string{""}, groups...) {
		row, label, ink := col.Take(theme.FieldHeight), cmp.Or(group, "All"), theme.TextSoft
		t := widget.Sense(label, row)
		if t.Clicked {
			k.only, k.Cursor, k.reveal = group, 0, true
		}
		if group == k.only || t.Hovered {
			k.ui.Paint().Fill(row, theme.FieldHot, theme.Rounding)
			ink = theme.Text
		}
		k.ui.Paint().Text(row.Inset(8, 0), widget.AlignLeft, ink, label)
	}
}

func (k *Popup) followArrows(in *widget.Input, count int) {
	if in.Take(glfw.KeyDown) {
		k.Cursor, k.reveal = k.Cursor+1, true
	}
	if in.Take(glfw.KeyUp) {
		k.Cursor, k.reveal = k.Cursor+count-1, true
	}
	k.Cursor %= max(count, 1)
}

// rows lists the matches, and reports whether the one at the cursor was clicked.
func (k *Popup) rows(col *widget.Column, matches []Choice) (picked bool) {
	p, group := k.ui.Paint(), ""
	if len(matches) == 0 {
		p.Text(col.Take(2*theme.FieldHeight), widget.AlignCenter, theme.TextFaint, "Nothing matches")
	}
	for i, c := range matches {
		top := col.Rest.Min
		if k.query == "" && c.Group != group {
			group = c.Group
			k.ui.WithMedium(
				theme.SmallText,
				func() { p.Text(col.Take(theme.FieldHeight).Inset(6, 0), widget.AlignLeft, theme.TextFaint, group) },
			)
		}
		row := col.Take(theme.FieldHeight)
		t := widget.Sense(c.Title+c.Detail, row)
		// A pointer at rest must not take the cursor from the keyboard.
		if t.Hovered && widget.PointerDelta() != (geom.Point{}) || t.Clicked {
			k.Cursor, picked = i, t.Clicked
		}
		if i == k.Cursor {
			p.Fill(row, theme.Selection, theme.Rounding)
			if k.reveal {
				widget.ScrollTo(geom.Rect{Min: top, Max: row.Max})
			}
		}
		dot, label := row.Inset(4, 0).CutLeft(20)
		p.Disc(dot.Center().Shift(-2, 0), 4, c.Color)
		label.Min.X += p.Text(label, widget.AlignLeft, theme.Text, c.Title) + 8
		k.ui.WithRegular(theme.SmallText, func() { p.Text(label.Inset(4, 0), widget.AlignRight, theme.TextSoft.Alpha(0.7), c.Detail) })
	}
	k.reveal = false
	return picked
}
