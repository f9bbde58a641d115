package ui

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// menuBar draws the menus, and returns the command chosen from them, or nil.
func (e *editor) menuBar() (chosen func()) {
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, imgui.Vec2{X: 8, Y: (theme.MenuHeight - theme.BodyText) / 2.0})
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	visible := imgui.BeginMainMenuBar()
	imgui.PopStyleVarV(2)
	if !visible {
		return nil
	}
	widget.IconMotes(e.ui.Paint(), geom.Pt(20, theme.MenuHeight/2), theme.FamilyColor("Emitters"))
	imgui.Dummy(imgui.Vec2{X: 14})
	for _, m := range e.menus {
		e.ui.BarMenu(m.name, func() { chosen = e.ui.MenuItems(m.items) })
	}
	e.documentTitle(imgui.CursorScreenPos().X)
	imgui.EndMainMenuBar()
	return chosen
}
