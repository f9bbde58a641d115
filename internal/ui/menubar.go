package ui

import (
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/dialog/shortcuts"
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/panel/scriptpanel"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// menuBar shows the table of commands as menus, and finds the command of a key.
type menuBar struct {
	ui     *widget.Context
	model  *model.Model
	script *scriptpanel.Panel
	menus  []menu
}

type menu struct {
	name  string
	items []widget.Command
}

// withSeparators joins groups of commands, with a separator between each two.
func withSeparators(groups ...[]widget.Command) []widget.Command {
	var items []widget.Command
	for i, group := range groups {
		if i > 0 {
			items = append(items, widget.Command{})
		}
		items = append(items, group...)
	}
	return items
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

// show draws the menus, and returns the command chosen from them, or nil.
func (b *menuBar) show() (chosen func()) {
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, imgui.Vec2{X: 8, Y: (theme.MenuHeight - theme.BodyText) / 2.0})
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	visible := imgui.BeginMainMenuBar()
	imgui.PopStyleVarV(2)
	if !visible {
		return nil
	}
	widget.IconMotes(b.ui.Paint(), geom.Pt(20, theme.MenuHeight/2), theme.CategoryColor("Emitters"))
	imgui.Dummy(imgui.Vec2{X: 14})
	for _, m := range b.menus {
		b.ui.BarMenu(m.name, func() { chosen = b.ui.MenuItems(m.items) })
	}
	b.documentTitle(imgui.CursorScreenPos().X)
	imgui.EndMainMenuBar()
	return chosen
}

func (b *menuBar) documentTitle(menusEnd float32) {
	bar, p := geom.Sized(geom.Point{}, b.ui.Size.X, theme.MenuHeight), b.ui.Paint()
	name := b.model.Session.Name()
	_, room := bar.Inset(theme.Padding, 0).CutLeft(menusEnd)
	if b.model.Session.History.Dirty() {
		name += "  •  edited"
	}
	if b.ui.Now.Before(b.model.Notice.Until) {
		room.Max.X -= p.Text(room, widget.AlignRight, b.model.Notice.Ink, b.model.Notice.Text) + theme.Padding
		b.ui.RedrawBy(b.model.Notice.Until)
	}
	// The name is in the middle of the window, as far as the menus and the notice allow.
	width := b.ui.TextWidth(name)
	room.Min.X = max(room.Min.X, min(bar.Center().X-width/2, room.Max.X-width))
	p.Text(room, widget.AlignLeft, theme.TextSoft, name)
}

// shortcut returns the command of the key pressed in this frame, or nil.
// Of commands that share a key, the first that is enabled has it, unless the pointer is over the panel of another.
// While text is being typed, only the File menu's keys apply. A menu or a picker gives way to keys with Ctrl.
func (b *menuBar) shortcut() func() {
	withCtrl := b.ui.Input.Pressed.Mods&glfw.ModControl != 0
	keptByPopup := imgui.IsPopupOpenV("", imgui.PopupFlagsAnyPopup) && (b.ui.Dialog != nil || !withCtrl)
	if b.ui.Input.Pressed == (widget.Chord{}) || keptByPopup || imgui.IsAnyMouseDown() {
		return nil
	}
	typing := b.ui.Fields.Typing != "" || b.script.Focused || imgui.CurrentIO().WantTextInput()
	var chosen func()
	for _, m := range b.menus {
		if typing && (m.name != "File" || !withCtrl) {
			continue
		}
		for _, item := range m.leaves() {
			first := item.Pointed == nil && chosen == nil || item.Pointed != nil && item.Pointed()
			if first && slices.Contains(item.Keys, b.ui.Input.Pressed) && item.Enabled() {
				chosen = item.Run
			}
		}
	}
	if chosen != nil {
		b.ui.Input.Take(b.ui.Input.Pressed.Key)
	}
	return chosen
}

func (b *menuBar) shortcutRows() (rows []shortcuts.Row) {
	for _, m := range b.menus {
		for _, c := range m.leaves() {
			row := shortcuts.Row{Menu: m.name, Title: strings.TrimSuffix(c.Name, "…")}
			if c.Pointed != nil {
				row.Title += ", pointing at the " + strings.ToLower(m.name)
			}
			for _, keys := range c.Keys {
				row.Keys = append(row.Keys, keys.String())
			}
			if len(row.Keys) > 0 {
				rows = append(rows, row)
			}
		}
	}
	return rows
}
