package widget

import (
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
)

// Command is a menu item and its shortcut. The zero command is a separator.
type Command struct {
	Name    string
	Keys    []Chord // the first is shown
	Run     func()
	State   func() (detail string, enabled bool) // nil if it always applies
	Checked func() bool                          // nil if it has no tick
	Pointed func() bool                          // if set, its keys need the pointer over its panel, and then come first
	Items   []Command                            // a submenu
	List    func() []Command                     // a submenu that changes, such as the recent files
	Hidden  bool                                 // it is a shortcut only
}

// Toggle returns a command that flips a flag, and is ticked while the flag is set.
func Toggle(name string, flag *bool, keys ...Chord) Command {
	return Command{Name: name, Keys: keys, Checked: func() bool { return *flag }, Run: func() { *flag = !*flag }}
}

// When makes a command's state from a test of whether it applies.
func When(enabled func() bool) func() (string, bool) {
	return func() (string, bool) { return "", enabled() }
}

// Enabled reports whether the command applies now.
func (c Command) Enabled() bool {
	if c.State == nil {
		return true
	}
	_, enabled := c.State()
	return enabled
}

// MenuItems draws commands as a menu, and returns the action of the one chosen, or nil.
func (ui *Context) MenuItems(items []Command) (chosen func()) {
	for i, item := range items {
		imgui.PushIDInt(i) // two recent files may have one name
		switch {
		case item.Hidden:
		case item.Name == "":
			imgui.Separator()
		case item.List != nil:
			items := item.List()
			ui.submenu(item.Name, len(items) > 0 && item.Enabled(), func() { chosen = ui.MenuItems(items) })
		case item.Run == nil && slices.ContainsFunc(item.Items, Command.needsRow):
			ui.submenu(item.Name, item.Enabled(), func() { chosen = ui.MenuItems(item.Items) })
		case item.Run == nil:
			ui.submenu(item.Name, item.Enabled(), func() { chosen = ui.menuColumns(item.Items) })
		case item.show(ui):
			chosen = item.Run
		}
		imgui.PopID()
	}
	ui.closeOnEscape()
	return chosen
}

// needsRow reports whether a command is more than a name, which is all that menuColumns shows.
func (c Command) needsRow() bool {
	return len(c.Keys) > 0 || c.Checked != nil || c.State != nil || c.Run == nil
}

// menuColumns lays a long list out side by side, so that it fits the smallest window.
func (ui *Context) menuColumns(items []Command) (chosen func()) {
	const mostRows = 12
	columns := max((len(items)+mostRows-1)/mostRows, 1)
	rows, width := (len(items)+columns-1)/columns, float32(0)
	for _, item := range items {
		width = max(width, ui.TextWidth(item.Name)+32)
	}
	col, p := WindowColumn(width*float32(columns)), ui.Paint()
	corner := col.Take(float32(rows) * theme.FieldHeight).Min
	for i, item := range items {
		area := geom.Sized(corner.Shift(float32(i/rows)*width, float32(i%rows)*theme.FieldHeight), width, theme.FieldHeight)
		t := Sense(item.Name, area)
		if t.Hovered {
			p.Fill(area, theme.Selection, theme.Rounding)
		}
		p.Text(area.Inset(8, 0), AlignLeft, theme.Text, item.Name)
		if t.Clicked {
			chosen = item.Run
			imgui.CloseCurrentPopup()
		}
	}
	col.End()
	ui.closeOnEscape()
	return chosen
}

// show draws the command as a menu item, and reports whether it was clicked.
func (c Command) show(ui *Context) bool {
	label, keys, enabled := c.Name, "", true
	if c.State != nil {
		var detail string
		detail, enabled = c.State()
		label = strings.TrimSpace(label + " " + strings.ToLower(detail))
	}
	if len(c.Keys) > 0 {
		keys = c.Keys[0].String()
	}
	return ui.MenuItem(label, keys, c.Checked != nil && c.Checked(), enabled)
}
