// Package theme holds the editor's colours and sizes.
package theme

import (
	"hash/crc32"

	"mote/internal/compile/schema"
	"mote/internal/effect/edit/ramp"
)

// Color is sRGB with straight alpha, written 0xRRGGBBAA.
type Color uint32

// The palette.
const (
	Canvas    Color = 0x16181dff
	CanvasDot Color = 0x2a2e37ff
	Panel     Color = 0x202329ff
	Popup     Color = 0x282c34ff
	Node      Color = 0x292d35ff
	Field     Color = 0x30343dff
	FieldHot  Color = 0x3b404bff
	Well      Color = 0x15171bff
	Line      Color = 0x383d47ff
	Shadow    Color = 0x0c0d10ff
	Text      Color = 0xe2e5ebff
	TextSoft  Color = 0xaab1beff
	TextFaint Color = 0x7b8392ff
	Accent    Color = 0x6aa8f7ff
	Selection Color = 0x35527aff
	Error     Color = 0xf2726fff
	Warning   Color = 0xe9b95cff
	Key       Color = 0xf2c14eff
	Observer  Color = 0xffd76aff
	Cached    Color = 0x4fc7a5ff
	PlayTest  Color = 0x62d98aff
	Birth     Color = 0xff8f73ff
	Comment   Color = 0xd8cba0ff
	White     Color = 0xffffffff
)

// Sizes, in units of layout.
const (
	MenuHeight     = 32
	FieldHeight    = 24
	SplitterSize   = 5
	Rounding       = 4
	ScrollbarWidth = 10
	Padding        = 14
)

// Channels returns red, green, blue and alpha, each from 0 to 1.
func (c Color) Channels() (r, g, b, a float32) {
	return float32(c>>24) / 255, float32(c>>16&0xff) / 255, float32(c>>8&0xff) / 255, float32(c&0xff) / 255
}

// ColorOf makes a colour from channels that run from 0 to 1.
func ColorOf(r, g, b, a float32) Color {
	channel := func(n float32) Color { return Color(min(max(n, 0), 1)*255 + 0.5) }
	return channel(r)<<24 | channel(g)<<16 | channel(b)<<8 | channel(a)
}

// Alpha returns the colour with a share of its opacity.
func (c Color) Alpha(share float32) Color {
	r, g, b, a := c.Channels()
	return ColorOf(r, g, b, a*share)
}

// Mix returns the colour a share of the way to another.
func (c Color) Mix(other Color, share float32) Color {
	r, g, b, a := c.Channels()
	r2, g2, b2, a2 := other.Channels()
	return ColorOf(r+(r2-r)*share, g+(g2-g)*share, b+(b2-b)*share, a+(a2-a)*share)
}

var categoryColors = map[string]Color{
	"Systems": 0xc9ced9ff, "Emitters": 0xf0a24fff, "Forces": 0x5fa8f5ff, "Modifiers": 0x55c6d0ff,
	"Events": 0xe87fa4ff, "Actions": 0xe0c95aff, "Shapes": 0x4fc7a5ff, "Values": 0x93bf6bff,
	"Renderers": 0xb08cf2ff, "Structure": 0x9aa3b5ff, "": Error,
}

// CategoryColor returns the colour of a category of nodes. One that is not listed gets a colour from its name.
func CategoryColor(category string) Color {
	if c, listed := categoryColors[category]; listed {
		return c
	}
	return TextSoft.Mix(Color(crc32.ChecksumIEEE([]byte(category)))|0xff, 0.5)
}

// EventColor tells the names of a play-test's events apart.
func EventColor(name string) Color {
	colors := [...]Color{0x6fd6e8ff, 0xf29ac0ff, 0xb7a0f7ff, 0xc4e37aff, 0x8fb8ffff, 0xf5c58aff}
	return colors[crc32.ChecksumIEEE([]byte(name))%uint32(len(colors))]
}

// kindColors gives a part the colour of the category that supplies it.
var kindColors = map[schema.Kind]Color{
	schema.Float: 0xa9b4c2ff, schema.Int: 0x7fb58fff, schema.Bool: 0xd9a3d0ff, schema.Vector: 0x8d95f0ff,
	schema.Color: 0xe6d067ff, schema.Any: categoryColors["Values"],
	schema.Emitter: categoryColors["Emitters"], schema.Behavior: categoryColors["Forces"], schema.Action: categoryColors["Actions"],
	schema.Shape: categoryColors["Shapes"], schema.Renderer: categoryColors["Renderers"],
}

// KindColor returns the colour of a kind of socket.
func KindColor(kind schema.Kind) Color {
	if c, listed := kindColors[kind]; listed {
		return c
	}
	return TextFaint
}

// SmallestText is the size below which the graph leaves its text out.
const SmallestText = 7

// Sizes of text outside the graph.
const (
	SmallText   = 13
	BodyText    = 15
	HeadingText = 18
	CodeText    = 14
)

// AxisColors mark the parts of a vector or a colour.
var AxisColors = [4]Color{0xd9736fff, 0x86bd6aff, 0x6f9fe8ff, TextSoft}

// Linear returns the colour in linear light, for the renderer.
func (c Color) Linear() [4]float32 {
	r, g, b, a := c.Channels()
	light := ramp.JoinColor([4]float32{r, g, b, a}, 1)
	return [4]float32{float32(light[0]), float32(light[1]), float32(light[2]), a}
}

// FromLinear returns a linear HDR colour as the screen can show it, with its hue kept.
func FromLinear(linear []float64) Color {
	srgb, _ := ramp.SplitColor(linear)
	return ColorOf(srgb[0], srgb[1], srgb[2], srgb[3])
}
