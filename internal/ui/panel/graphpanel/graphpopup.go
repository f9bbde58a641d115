package graphpanel

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// overlay holds the one popup that may float over the canvas.
type overlay struct {
	ui   *widget.Context
	open *canvasPopup // nil if none is
}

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

func (o *overlay) showUnder(under geom.Rect, content func()) {
	o.open = &canvasPopup{opening: true, corner: geom.Pt(under.Min.X, under.Max.Y+2), content: content}
}

// typeOver puts a text box over an area. Enter, Tab or a click elsewhere passes new text to commit.
func (o *overlay) typeOver(area geom.Rect, initial string, commit func(text string)) {
	text, width := initial, min(max(area.Width(), 72), 320)
	p := &canvasPopup{opening: true, bare: true, corner: geom.Pt(area.Min.X, area.Center().Y-theme.FieldHeight/2).Round()}
	p.dismiss = func() {
		if text != initial {
			commit(text)
		}
	}
	p.content = func() {
		entered := o.ui.Input.Take(glfw.KeyEnter) || o.ui.Input.Take(glfw.KeyKPEnter)
		tabbed, cancelled := o.ui.Input.Take(glfw.KeyTab), o.ui.Input.Take(glfw.KeyEscape)
		box := widget.WindowColumn(width).Take(theme.FieldHeight)
		if !entered && !tabbed && !cancelled {
			o.ui.SearchBox(box, "", &text)
			o.ui.Paint().Outline(box, theme.Accent, theme.Rounding, 1)
			return
		}
		imgui.ClearActiveID()
		imgui.CloseCurrentPopup()
		o.open = nil
		if !cancelled {
			p.dismiss()
		}
		if tabbed && p.tab != nil {
			by := 1
			if o.ui.Input.Holding(glfw.ModShift) {
				by = -1
			}
			p.tab(by)
		}
	}
	o.open = p
}

func (o *overlay) show() {
	const id = "on canvas"
	p := o.open
	if p == nil {
		return
	}
	if p.opening {
		imgui.OpenPopup(id)
		p.opening = false
	}
	if !imgui.IsPopupOpen(id) {
		o.open = nil
		if p.dismiss != nil {
			p.dismiss()
		}
		return
	}
	imgui.SetNextWindowPos(o.ui.OnScreen(p.corner, p.size))
	if p.bare {
		imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{})
		defer imgui.PopStyleVar()
	}
	o.ui.Popup(id, func() {
		p.size = geom.Point(imgui.WindowSize())
		p.content()
	})
	if o.ui.ClosePopups && o.open == p {
		o.open = nil
		if p.dismiss != nil {
			p.dismiss() // now, so that the command finds what was typed
		}
	}
}
