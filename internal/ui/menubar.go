package ui

import (
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
)

// menuBar draws the menus, and returns the command chosen from them, or nil.
func (e *editor) menuBar() (chosen func()) {
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, imgui.Vec2{X: 8, Y: (menuHeight - bodyText) / 2.0})
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	visible := imgui.BeginMainMenuBar()
	imgui.PopStyleVarV(2)
	if !visible {
		return nil
	}
	iconMotes(paint(), geom.Pt(20, menuHeight/2), familyColor("Emitters"))
	imgui.Dummy(imgui.Vec2{X: 14})
	for _, m := range e.menus {
		barMenu(m.name, func() { chosen = e.menuItems(m.items) })
	}
	e.documentTitle(imgui.CursorScreenPos().X)
	imgui.EndMainMenuBar()
	return chosen
}

func (e *editor) menuItems(items []command) (chosen func()) {
	for i, item := range items {
		imgui.PushIDInt(i) // two recent files may have one name
		switch {
		case item.hidden:
		case item.name == "":
			imgui.Separator()
		case item.list != nil:
			items := item.list()
			submenu(item.name, len(items) > 0 && item.enabled(), func() { chosen = e.menuItems(items) })
		case item.run == nil && slices.ContainsFunc(item.items, command.needsRow):
			submenu(item.name, item.enabled(), func() { chosen = e.menuItems(item.items) })
		case item.run == nil:
			submenu(item.name, item.enabled(), func() { chosen = e.menuColumns(item.items) })
		case item.show():
			chosen = item.run
		}
		imgui.PopID()
	}
	e.closeOnEscape()
	return chosen
}

// needsRow reports whether a command is more than a name, which is all that menuColumns shows.
func (c command) needsRow() bool {
	return len(c.keys) > 0 || c.checked != nil || c.state != nil || c.run == nil
}

// menuColumns lays a long list out side by side, so that it fits the smallest window.
func (e *editor) menuColumns(items []command) (chosen func()) {
	const mostRows = 12
	columns := max((len(items)+mostRows-1)/mostRows, 1)
	rows, width := (len(items)+columns-1)/columns, float32(0)
	for _, item := range items {
		width = max(width, textWidth(item.name)+32)
	}
	col, p := windowColumn(width*float32(columns)), paint()
	corner := col.take(float32(rows) * fieldHeight).Min
	for i, item := range items {
		area := geom.Sized(corner.Shift(float32(i/rows)*width, float32(i%rows)*fieldHeight), width, fieldHeight)
		t := sense(item.name, area)
		if t.hovered {
			p.fill(area, colorSelection, rounding)
		}
		if p.text(area.Inset(8, 0), alignLeft, colorText, item.name); t.clicked {
			chosen = item.run
			imgui.CloseCurrentPopup()
		}
	}
	col.end()
	e.closeOnEscape()
	return chosen
}

// show draws the command as a menu item, and reports whether it was clicked.
func (c command) show() bool {
	label, keys, enabled := c.name, "", true
	if c.state != nil {
		var detail string
		detail, enabled = c.state()
		label = strings.TrimSpace(label + " " + strings.ToLower(detail))
	}
	if len(c.keys) > 0 {
		keys = c.keys[0].String()
	}
	return menuItem(label, keys, c.checked != nil && c.checked(), enabled)
}
