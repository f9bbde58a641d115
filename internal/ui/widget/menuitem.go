package widget

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
)

// unseen lets imgui lay out and work a menu's row, which is then painted in the editor's own style.
func unseen(widget func()) {
	hidden := [...]imgui.StyleColorID{
		imgui.StyleColorText,
		imgui.StyleColorTextDisabled,
		imgui.StyleColorHeader,
		imgui.StyleColorHeaderHovered,
		imgui.StyleColorHeaderActive,
	}
	for _, id := range hidden {
		imgui.PushStyleColor(id, imgui.Vec4{})
	}
	widget()
	imgui.PopStyleColorV(len(hidden))
}

// menuRow is the place of the next row in the current popup.
type menuRow struct {
	Painter
	area geom.Rect
}

func (ui *Context) nextMenuRow() menuRow {
	const margin = 4
	top := imgui.CursorScreenPos().Y - (theme.FieldHeight-theme.BodyText)/2.0 - 0.5
	return menuRow{ui.Paint(), geom.Sized(geom.Pt(imgui.WindowPos().X+margin, top), imgui.WindowWidth()-2*margin, theme.FieldHeight)}
}

// show paints the row. A symbol, if there is one, has the right edge.
func (r menuRow) show(label, keys string, symbol Icon, lit, enabled bool) {
	ink, soft := theme.Text, theme.TextFaint
	if !enabled {
		ink, soft = theme.TextFaint.Alpha(0.8), theme.TextFaint.Alpha(0.5)
	} else if lit {
		r.Fill(r.area, theme.Selection, theme.Rounding)
		soft = theme.TextSoft
	}
	edge, rest := r.area.CutRight(theme.FieldHeight + 4)
	_, rest = rest.CutLeft(8)
	r.Text(geom.Rect{Min: rest.Min, Max: r.area.Max}, AlignLeft, ink, label)
	r.Text(rest, AlignRight, soft, keys)
	if symbol != nil {
		symbol(r.Painter, edge.Center().Round(), ink.Mix(soft, 0.3))
	}
}

// MenuItem draws a row of a menu or a popup, and reports whether it was clicked.
func (ui *Context) MenuItem(label, keys string, checked, enabled bool) (clicked bool) {
	row := ui.nextMenuRow()
	ui.needGlyphs(label)
	unseen(func() { clicked = imgui.MenuItemV(label, keys, false, enabled) })
	var symbol Icon
	if checked {
		symbol = iconCheck
	}
	row.show(label, keys, symbol, imgui.IsItemHovered(), enabled)
	return clicked
}

// RefusedItem draws a row that cannot be chosen, with the reason beside it.
func (ui *Context) RefusedItem(label, reason string) {
	row := ui.nextMenuRow()
	unseen(func() { imgui.MenuItemV(label, reason, false, false) })
	row.show(label, "", nil, false, false)
	ui.WithRegular(theme.SmallText, func() { row.Text(row.area.Inset(8, 0), AlignRight, theme.TextFaint, reason) })
}

// submenu draws a row that opens another menu.
func (ui *Context) submenu(label string, enabled bool, content func()) {
	row, open := ui.nextMenuRow(), false
	ui.needGlyphs(label)
	unseen(func() { open = imgui.BeginMenuV(label, enabled) })
	if open {
		content()
		imgui.EndMenu()
	}
	row.show(label, "", iconSubmenu, open || imgui.IsItemHovered(), enabled)
}

// BarMenu draws a name in the menu bar, and its menu if that is open.
func (ui *Context) BarMenu(name string, content func()) {
	p, open := ui.Paint(), false
	area := geom.Sized(geom.Pt(imgui.CursorScreenPos().X-3, 4), ui.TextWidth(name)+20, theme.MenuHeight-8)
	unseen(func() { open = imgui.BeginMenu(name) })
	if open {
		content()
		imgui.EndMenu()
	}
	if open || imgui.IsItemHovered() {
		p.Fill(area, theme.FieldHot, theme.Rounding)
	}
	p.Text(area, AlignCenter, theme.Text, name)
}

func iconSubmenu(p Painter, at geom.Point, c theme.Color) {
	p.Path(c, 1.5, at.Shift(-2, -4), at.Shift(2, 0), at.Shift(-2, 4))
}
