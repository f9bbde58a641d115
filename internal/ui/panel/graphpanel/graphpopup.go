package graphpanel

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
	Corner  geom.Point
	size    geom.Point // as last drawn
	bare    bool       // it has no margin
	content func()
	dismiss func()       // called when a click elsewhere closes it; may be nil
	tab     func(by int) // goes on from a text box; may be nil
}

func (gp *Panel) openOnCanvas(under geom.Rect, content func()) {
	gp.Popup = &canvasPopup{opening: true, Corner: geom.Pt(under.Min.X, under.Max.Y+2), content: content}
}

// typeOnCanvas puts a text box over an area. Enter, Tab or a click elsewhere passes new text to commit.
func (gp *Panel) typeOnCanvas(area geom.Rect, initial string, commit func(text string)) {
	text, width := initial, min(max(area.Width(), 72), 320)
	p := &canvasPopup{opening: true, bare: true, Corner: geom.Pt(area.Min.X, area.Center().Y-theme.FieldHeight/2).Round()}
	p.dismiss = func() {
		if text != initial {
			commit(text)
		}
	}
	p.content = func() {
		entered, tabbed, cancelled := gp.ui.Input.Take(glfw.KeyEnter) ||
			gp.ui.Input.Take(glfw.KeyKPEnter), gp.ui.Input.Take(
			glfw.KeyTab,
		), gp.ui.Input.Take(
			glfw.KeyEscape,
		)
		box := widget.WindowColumn(width).Take(theme.FieldHeight)
		if !entered && !tabbed && !cancelled {
			gp.ui.SearchBox(box, "", &text)
			gp.ui.Paint().Outline(box, theme.Accent, theme.Rounding, 1)
			return
		}
		imgui.ClearActiveID()
		imgui.CloseCurrentPopup()
		gp.Popup = nil
		if !cancelled {
			p.dismiss()
		}
		if by := 1; tabbed && p.tab != nil {
			if gp.ui.Input.Holding(glfw.ModShift) {
				by = -1
			}
			p.tab(by)
		}
	}
	gp.Popup = p
}

// ShowCanvasPopup runs among the inspector's fields, since the popup may hold some.
func (gp *Panel) ShowCanvasPopup() {
	const id = "on canvas"
	p := gp.Popup
	if p == nil {
		return
	}
	if p.opening {
		imgui.OpenPopup(id)
		p.opening = false
	}
	if !imgui.IsPopupOpen(id) {
		gp.Popup = nil
		if p.dismiss != nil {
			p.dismiss()
		}
		return
	}
	imgui.SetNextWindowPos(gp.ui.OnScreen(p.Corner, p.size))
	if p.bare {
		imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{})
		defer imgui.PopStyleVar()
	}
	gp.ui.Popup(id, func() {
		p.size = geom.Point(imgui.WindowSize())
		p.content()
	})
	if gp.ui.ClosePopups && gp.Popup == p {
		gp.Popup = nil
		if p.dismiss != nil {
			p.dismiss() // now, so that the command finds what was typed
		}
	}
}
