package widget

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/theme"
)

func vec(c theme.Color) imgui.Vec4 {
	r, g, b, a := c.Channels()
	return imgui.Vec4{X: r, Y: g, Z: b, W: a}
}

// WithFont draws content in a font.
func WithFont(font imgui.Font, content func()) {
	imgui.PushFont(font)
	content()
	imgui.PopFont()
}

func applyTheme() {
	style := imgui.CurrentStyle()
	style.SetWindowPadding(imgui.Vec2{X: 10, Y: 10})
	style.SetFramePadding(imgui.Vec2{X: 8, Y: (theme.FieldHeight - theme.BodyText) / 2.0})
	style.SetItemSpacing(imgui.Vec2{X: 14, Y: 9})
	style.SetFrameRounding(theme.Rounding)
	style.SetPopupRounding(6)
	style.SetChildRounding(6) // a submenu is a child
	style.SetScrollbarSize(theme.ScrollbarWidth)
	style.SetScrollbarRounding(5)
	for id, c := range map[imgui.StyleColorID]theme.Color{
		imgui.StyleColorText: theme.Text, imgui.StyleColorTextDisabled: theme.TextFaint,
		imgui.StyleColorWindowBg: theme.Panel, imgui.StyleColorMenuBarBg: theme.Panel, imgui.StyleColorPopupBg: theme.Popup,
		imgui.StyleColorBorder: theme.Line, imgui.StyleColorSeparator: theme.Line,
		imgui.StyleColorFrameBg: theme.Well, imgui.StyleColorFrameBgHovered: theme.Well, imgui.StyleColorFrameBgActive: theme.Well,
		imgui.StyleColorHeader: theme.FieldHot, imgui.StyleColorHeaderHovered: theme.Selection,
		imgui.StyleColorHeaderActive: theme.Selection, imgui.StyleColorTextSelectedBg: theme.Selection,
		imgui.StyleColorScrollbarBg: 0, imgui.StyleColorScrollbarGrab: theme.FieldHot,
		imgui.StyleColorScrollbarGrabHovered: theme.TextFaint, imgui.StyleColorScrollbarGrabActive: theme.TextFaint,
		imgui.StyleColorNavHighlight: 0, imgui.StyleColorModalWindowDarkening: theme.Shadow.Alpha(0.55),
	} {
		style.SetColor(id, vec(c))
	}
}
