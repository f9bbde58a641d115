package ui

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// canvasPopup is a text box or an editor that floats over the graph.
type canvasPopup struct {
	opening bool
	corner  geom.Point
	size    geom.Point // as last drawn
	bare    bool       // it has no margin
	content func()
	dismiss func()       // called when a click elsewhere closes it; may be nil
	tab     func(by int) // goes on from a text box; may be nil
}

func (e *editor) openOnCanvas(under geom.Rect, content func()) {
	e.graph.popup = &canvasPopup{opening: true, corner: geom.Pt(under.Min.X, under.Max.Y+2), content: content}
}

// typeOnCanvas puts a text box over an area. Enter, Tab or a click elsewhere passes new text to commit.
func (e *editor) typeOnCanvas(area geom.Rect, initial string, commit func(text string)) {
	text, width := initial, min(max(area.Width(), 72), 320)
	p := &canvasPopup{opening: true, bare: true, corner: geom.Pt(area.Min.X, area.Center().Y-theme.FieldHeight/2).Round()}
	p.dismiss = func() {
		if text != initial {
			commit(text)
		}
	}
	p.content = func() {
		entered, tabbed, cancelled := e.ui.Input.Take(glfw.KeyEnter) || e.ui.Input.Take(glfw.KeyKPEnter), e.ui.Input.Take(glfw.KeyTab), e.ui.Input.Take(glfw.KeyEscape)
		box := widget.WindowColumn(width).Take(theme.FieldHeight)
		if !entered && !tabbed && !cancelled {
			e.ui.SearchBox(box, "", &text)
			e.ui.Paint().Outline(box, theme.Accent, theme.Rounding, 1)
			return
		}
		imgui.ClearActiveID()
		imgui.CloseCurrentPopup()
		if e.graph.popup = nil; !cancelled {
			p.dismiss()
		}
		if by := 1; tabbed && p.tab != nil {
			if e.ui.Input.Holding(glfw.ModShift) {
				by = -1
			}
			p.tab(by)
		}
	}
	e.graph.popup = p
}

// showCanvasPopup runs among the inspector's fields, since the popup may hold some.
func (e *editor) showCanvasPopup() {
	const id = "on canvas"
	p := e.graph.popup
	if p == nil {
		return
	}
	if p.opening {
		imgui.OpenPopup(id)
		p.opening = false
	}
	if !imgui.IsPopupOpen(id) {
		if e.graph.popup = nil; p.dismiss != nil {
			p.dismiss()
		}
		return
	}
	imgui.SetNextWindowPos(e.ui.OnScreen(p.corner, p.size))
	if p.bare {
		imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{})
		defer imgui.PopStyleVar()
	}
	e.ui.Popup(id, func() {
		p.size = geom.Point(imgui.WindowSize())
		p.content()
	})
	if e.ui.ClosePopups && e.graph.popup == p {
		if e.graph.popup = nil; p.dismiss != nil {
			p.dismiss() // now, so that the command finds what was typed
		}
	}
}
