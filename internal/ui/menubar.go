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

func (e *editor) documentTitle(menusEnd float32) {
	bar, p := geom.Sized(geom.Point{}, e.ui.Size.X, theme.MenuHeight), e.ui.Paint()
	name := e.model.Session.Name()
	_, room := bar.Inset(theme.Padding, 0).CutLeft(menusEnd)
	if e.model.Session.History.Dirty() {
		name += "  •  edited"
	}
	if e.ui.Now.Before(e.model.Notice.Until) {
		room.Max.X -= p.Text(room, widget.AlignRight, e.model.Notice.Ink, e.model.Notice.Text) + theme.Padding
		e.ui.RedrawBy(e.model.Notice.Until)
	}
	// It is in the middle of the window, as far as the menus and the notice allow.
	width := e.ui.TextWidth(name)
	room.Min.X = max(room.Min.X, min(bar.Center().X-width/2, room.Max.X-width))
	p.Text(room, widget.AlignLeft, theme.TextSoft, name)
}
