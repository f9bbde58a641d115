package ui

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
)

// unseen lets imgui lay out and work a menu's row, which is then painted in the editor's own style.
func unseen(widget func()) {
	hidden := [...]imgui.StyleColorID{
		imgui.StyleColorText, imgui.StyleColorTextDisabled, imgui.StyleColorHeader, imgui.StyleColorHeaderHovered, imgui.StyleColorHeaderActive,
	}
	for _, id := range hidden {
		imgui.PushStyleColor(id, imgui.Vec4{})
	}
	widget()
	imgui.PopStyleColorV(len(hidden))
}

// menuRow is the place of the next row in the current popup.
type menuRow struct {
	painter
	area geom.Rect
}

func nextMenuRow() menuRow {
	const margin = 4
	top := imgui.CursorScreenPos().Y - (fieldHeight-bodyText)/2.0 - 0.5
	return menuRow{paint(), geom.Sized(geom.Pt(imgui.WindowPos().X+margin, top), imgui.WindowWidth()-2*margin, fieldHeight)}
}

// show paints the row. A symbol, if there is one, has the right edge.
func (r menuRow) show(label, keys string, symbol icon, lit, enabled bool) {
	ink, soft := colorText, colorTextFaint
	if !enabled {
		ink, soft = colorTextFaint.alpha(0.8), colorTextFaint.alpha(0.5)
	} else if lit {
		r.fill(r.area, colorSelection, rounding)
		soft = colorTextSoft
	}
	edge, rest := r.area.CutRight(fieldHeight + 4)
	_, rest = rest.CutLeft(8)
	r.text(geom.Rect{Min: rest.Min, Max: r.area.Max}, alignLeft, ink, label)
	r.text(rest, alignRight, soft, keys)
	if symbol != nil {
		symbol(r.painter, edge.Center().Round(), ink.mix(soft, 0.3))
	}
}

// menuItem draws a row of a menu or a popup, and reports whether it was clicked.
func menuItem(label, keys string, checked, enabled bool) (clicked bool) {
	row := nextMenuRow()
	needGlyphs(label)
	unseen(func() { clicked = imgui.MenuItemV(label, keys, false, enabled) })
	var symbol icon
	if checked {
		symbol = iconCheck
	}
	row.show(label, keys, symbol, imgui.IsItemHovered(), enabled)
	return clicked
}

// submenu draws a row that opens another menu.
func submenu(label string, enabled bool, content func()) {
	row, open := nextMenuRow(), false
	needGlyphs(label)
	if unseen(func() { open = imgui.BeginMenuV(label, enabled) }); open {
		content()
		imgui.EndMenu()
	}
	row.show(label, "", iconSubmenu, open || imgui.IsItemHovered(), enabled)
}

// barMenu draws a name in the menu bar, and its menu if that is open.
func barMenu(name string, content func()) {
	p, open := paint(), false
	area := geom.Sized(geom.Pt(imgui.CursorScreenPos().X-3, 4), textWidth(name)+20, menuHeight-8)
	if unseen(func() { open = imgui.BeginMenu(name) }); open {
		content()
		imgui.EndMenu()
	}
	if open || imgui.IsItemHovered() {
		p.fill(area, colorFieldHot, rounding)
	}
	p.text(area, alignCenter, colorText, name)
}

func iconSubmenu(p painter, at geom.Point, c color) {
	p.path(c, 1.5, at.Shift(-2, -4), at.Shift(2, 0), at.Shift(-2, 4))
}
