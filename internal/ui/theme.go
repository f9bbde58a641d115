package ui

import (
	"hash/crc32"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/nodes"
)

// color is sRGB with straight alpha, written 0xRRGGBBAA.
type color uint32

const (
	colorCanvas    color = 0x16181dff
	colorCanvasDot color = 0x2a2e37ff
	colorPanel     color = 0x202329ff
	colorPopup     color = 0x282c34ff
	colorNode      color = 0x292d35ff
	colorField     color = 0x30343dff
	colorFieldHot  color = 0x3b404bff
	colorWell      color = 0x15171bff
	colorLine      color = 0x383d47ff
	colorShadow    color = 0x0c0d10ff
	colorText      color = 0xe2e5ebff
	colorTextSoft  color = 0xaab1beff
	colorTextFaint color = 0x7b8392ff
	colorAccent    color = 0x6aa8f7ff
	colorSelection color = 0x35527aff
	colorError     color = 0xf2726fff
	colorWarning   color = 0xe9b95cff
	colorWhite     color = 0xffffffff
)

const (
	fieldHeight = 24
	rounding    = 4
	padding     = 14
)

func (c color) channels() (r, g, b, a float32) {
	return float32(c>>24) / 255, float32(c>>16&0xff) / 255, float32(c>>8&0xff) / 255, float32(c&0xff) / 255
}

func colorOf(r, g, b, a float32) color {
	channel := func(n float32) color { return color(min(max(n, 0), 1)*255 + 0.5) }
	return channel(r)<<24 | channel(g)<<16 | channel(b)<<8 | channel(a)
}

func (c color) alpha(share float32) color {
	r, g, b, a := c.channels()
	return colorOf(r, g, b, a*share)
}

func (c color) mix(other color, share float32) color {
	r, g, b, a := c.channels()
	r2, g2, b2, a2 := other.channels()
	return colorOf(r+(r2-r)*share, g+(g2-g)*share, b+(b2-b)*share, a+(a2-a)*share)
}

func (c color) vec() imgui.Vec4 {
	r, g, b, a := c.channels()
	return imgui.Vec4{X: r, Y: g, Z: b, W: a}
}

var familyColors = map[string]color{
	"Systems": 0xc9ced9ff, "Emitters": 0xf0a24fff, "Forces": 0x5fa8f5ff, "Modifiers": 0x55c6d0ff,
	"Events": 0xe87fa4ff, "Actions": 0xe0c95aff, "Shapes": 0x4fc7a5ff, "Values": 0x93bf6bff,
	"Renderers": 0xb08cf2ff, "Structure": 0x9aa3b5ff, "": colorError,
}

func familyColor(family string) color {
	if c, listed := familyColors[family]; listed {
		return c
	}
	return colorTextSoft.mix(color(crc32.ChecksumIEEE([]byte(family)))|0xff, 0.5)
}

// kindColors gives a part the colour of the family that supplies it.
var kindColors = map[nodes.Kind]color{
	nodes.Float: 0xa9b4c2ff, nodes.Int: 0x7fb58fff, nodes.Bool: 0xd9a3d0ff, nodes.Vector: 0x8d95f0ff,
	nodes.Color: 0xe6d067ff, nodes.Any: familyColors["Values"],
	nodes.Emitter: familyColors["Emitters"], nodes.Behavior: familyColors["Forces"], nodes.Action: familyColors["Actions"],
	nodes.Shape: familyColors["Shapes"], nodes.Renderer: familyColors["Renderers"],
}

func kindColor(kind nodes.Kind) color {
	if c, listed := kindColors[kind]; listed {
		return c
	}
	return colorTextFaint
}

// smallestText is the size below which the graph leaves its text out.
const smallestText = 7

// Sizes of text outside the graph.
const (
	smallText   = 13
	bodyText    = 15
	headingText = 18
)

func withFont(font imgui.Font, content func()) {
	imgui.PushFont(font)
	content()
	imgui.PopFont()
}

func applyTheme() {
	style := imgui.CurrentStyle()
	style.SetWindowPadding(imgui.Vec2{X: 10, Y: 10})
	style.SetFramePadding(imgui.Vec2{X: 8, Y: (fieldHeight - bodyText) / 2.0})
	style.SetItemSpacing(imgui.Vec2{X: 14, Y: 9})
	style.SetFrameRounding(rounding)
	style.SetPopupRounding(6)
	style.SetChildRounding(6) // a submenu is a child
	style.SetScrollbarSize(10)
	style.SetScrollbarRounding(5)
	for id, c := range map[imgui.StyleColorID]color{
		imgui.StyleColorText: colorText, imgui.StyleColorTextDisabled: colorTextFaint,
		imgui.StyleColorWindowBg: colorPanel, imgui.StyleColorMenuBarBg: colorPanel, imgui.StyleColorPopupBg: colorPopup,
		imgui.StyleColorBorder: colorLine, imgui.StyleColorSeparator: colorLine,
		imgui.StyleColorFrameBg: colorWell, imgui.StyleColorFrameBgHovered: colorWell, imgui.StyleColorFrameBgActive: colorWell,
		imgui.StyleColorHeader: colorFieldHot, imgui.StyleColorHeaderHovered: colorSelection,
		imgui.StyleColorHeaderActive: colorSelection, imgui.StyleColorTextSelectedBg: colorSelection,
		imgui.StyleColorScrollbarBg: 0, imgui.StyleColorScrollbarGrab: colorFieldHot,
		imgui.StyleColorScrollbarGrabHovered: colorTextFaint, imgui.StyleColorScrollbarGrabActive: colorTextFaint,
		imgui.StyleColorNavHighlight: 0, imgui.StyleColorModalWindowDarkening: colorShadow.alpha(0.55),
	} {
		style.SetColor(id, c.vec())
	}
}
