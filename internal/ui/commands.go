package ui

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/widget"
)

type menu struct {
	name  string
	items []widget.Command
}

// withRules joins groups of commands, with a separator between each two.
func withRules(groups ...[]widget.Command) []widget.Command {
	var items []widget.Command
	for i, group := range groups {
		if i > 0 {
			items = append(items, widget.Command{})
		}
		items = append(items, group...)
	}
	return items
}

// shortcut returns the command of the key pressed in this frame, or nil.
// Of commands that share a key, the first that is enabled has it.
// While text is being typed, only the File menu's keys apply. A menu or a picker gives way to keys with Ctrl.
func (e *editor) shortcut() func() {
	withCtrl := e.ui.Input.Pressed.Mods&glfw.ModControl != 0
	keptByPopup := imgui.IsPopupOpenV("", imgui.PopupFlagsAnyPopup) && (e.ui.Dialog != nil || !withCtrl)
	if e.ui.Input.Pressed == (widget.Chord{}) || keptByPopup || imgui.IsAnyMouseDown() {
		return nil
	}
	typing := e.ui.Fields.Typing != "" || e.script.Focused || imgui.CurrentIO().WantTextInput()
	for _, m := range e.menus {
		if typing && (m.name != "File" || !withCtrl) {
			continue
		}
		for _, item := range m.leaves() {
			if slices.Contains(item.Keys, e.ui.Input.Pressed) && item.Enabled() {
				e.ui.Input.Take(e.ui.Input.Pressed.Key)
				return item.Run
			}
		}
	}
	return nil
}

// leaves returns a menu's commands, with those of its submenus.
func (m menu) leaves() []widget.Command {
	var found []widget.Command
	for _, item := range m.items {
		if item.Run != nil {
			found = append(found, item)
		}
		found = append(found, menu{items: item.Items}.leaves()...)
	}
	return found
}
