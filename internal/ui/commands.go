package ui

import (
	"slices"
	"strconv"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"
)

// command is a menu item and its shortcut. The zero command is a separator.
type command struct {
	name    string
	keys    []chord // the first is shown
	run     func()
	state   func() (detail string, enabled bool) // nil if it always applies
	checked func() bool                          // nil if it has no tick
	items   []command                            // a submenu
	list    func() []command                     // a submenu that changes, such as the recent files
	hidden  bool                                 // it is a shortcut only
}

type menu struct {
	name  string
	items []command
}

func plain(key glfw.Key) chord { return chord{key, 0} }

func shift(key glfw.Key) chord { return chord{key, glfw.ModShift} }

func ctrl(key glfw.Key) chord { return chord{key, glfw.ModControl} }

func ctrlShift(key glfw.Key) chord { return chord{key, glfw.ModControl | glfw.ModShift} }

func (c chord) String() string {
	name, named := map[glfw.Key]string{
		glfw.KeySpace: "Space", glfw.KeyTab: "Tab", glfw.KeyDelete: "Delete", glfw.KeyHome: "Home", glfw.KeyEnd: "End",
		glfw.KeyLeft: "Left", glfw.KeyRight: "Right", glfw.KeyUp: "Up", glfw.KeyDown: "Down",
		glfw.KeyBackspace: "Backspace", glfw.KeyEnter: "Enter", glfw.KeyEscape: "Escape", glfw.KeyInsert: "Insert",
		glfw.KeyComma: "Comma", glfw.KeyPeriod: "Period", glfw.KeyMinus: "Minus",
		glfw.KeyPageUp: "Page Up", glfw.KeyPageDown: "Page Down", glfw.KeyKPAdd: "Numpad +", glfw.KeyKPSubtract: "Numpad -",
		glfw.KeyKPDecimal: "Numpad .", glfw.KeyKPDivide: "Numpad /", glfw.KeyKPMultiply: "Numpad *",
	}[c.key]
	switch {
	case named:
	case c.key >= glfw.KeyF1 && c.key <= glfw.KeyF25:
		name = "F" + strconv.Itoa(int(c.key-glfw.KeyF1)+1)
	case c.key >= glfw.KeyKP0 && c.key <= glfw.KeyKP9:
		name = "Numpad " + strconv.Itoa(int(c.key-glfw.KeyKP0))
	default:
		name = string(rune(c.key))
	}
	if c.mods&glfw.ModShift != 0 {
		name = "Shift+" + name
	}
	if c.mods&glfw.ModAlt != 0 {
		name = "Alt+" + name
	}
	if c.mods&glfw.ModControl != 0 {
		name = "Ctrl+" + name
	}
	return name
}

func toggle(name string, flag *bool, keys ...chord) command {
	return command{name: name, keys: keys, checked: func() bool { return *flag }, run: func() { *flag = !*flag }}
}

// withRules joins groups of commands, with a separator between each two.
func withRules(groups ...[]command) []command {
	var items []command
	for i, group := range groups {
		if i > 0 {
			items = append(items, command{})
		}
		items = append(items, group...)
	}
	return items
}

// when makes a command's state from a test of whether it applies.
func when(enabled func() bool) func() (string, bool) {
	return func() (string, bool) { return "", enabled() }
}

func (c command) enabled() bool {
	if c.state == nil {
		return true
	}
	_, enabled := c.state()
	return enabled
}

// shortcut returns the command of the key pressed in this frame, or nil.
// Of commands that share a key, the first that is enabled has it.
// While text is being typed, only the File menu's keys apply. A menu or a picker gives way to keys with Ctrl.
func (e *editor) shortcut() func() {
	withCtrl := e.input.pressed.mods&glfw.ModControl != 0
	keptByPopup := imgui.IsPopupOpenV("", imgui.PopupFlagsAnyPopup) && (e.dialog != nil || !withCtrl)
	if e.input.pressed == (chord{}) || keptByPopup || imgui.IsAnyMouseDown() {
		return nil
	}
	typing := e.fields.typing != "" || e.script.focused || imgui.CurrentIO().WantTextInput()
	for _, m := range e.menus {
		if typing && (m.name != "File" || !withCtrl) {
			continue
		}
		for _, item := range m.leaves() {
			if slices.Contains(item.keys, e.input.pressed) && item.enabled() {
				e.input.take(e.input.pressed.key)
				return item.run
			}
		}
	}
	return nil
}

// leaves returns a menu's commands, with those of its submenus.
func (m menu) leaves() []command {
	var found []command
	for _, item := range m.items {
		if item.run != nil {
			found = append(found, item)
		}
		found = append(found, menu{items: item.items}.leaves()...)
	}
	return found
}
