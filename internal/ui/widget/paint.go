package widget

import (
	"math/bits"
	"sort"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
)

// Painter draws into the current window.
type Painter struct {
	ui   *Context
	List imgui.DrawList
}

// Paint returns a painter for the current window.
func (ui *Context) Paint() Painter { return Painter{ui, imgui.WindowDrawList()} }

// Packed returns a colour as imgui's draw lists take it.
func Packed(c theme.Color) imgui.PackedColor {
	return imgui.PackedColor(bits.ReverseBytes32(uint32(c)))
}

// Fill fills a rectangle with rounded corners.
func (p Painter) Fill(r geom.Rect, c theme.Color, radius float32) {
	p.List.AddRectFilledV(imgui.Vec2(r.Min), imgui.Vec2(r.Max), Packed(c), radius, imgui.DrawFlagsNone)
}

// FillTop fills a rectangle whose top corners alone are rounded.
func (p Painter) FillTop(r geom.Rect, c theme.Color, radius float32) {
	p.List.AddRectFilledV(imgui.Vec2(r.Min), imgui.Vec2(r.Max), Packed(c), radius, imgui.DrawFlagsRoundCornersTop)
}

// Blend fills a rectangle from one colour at the left to another at the right.
func (p Painter) Blend(r geom.Rect, from, to theme.Color) {
	p.List.AddRectFilledMultiColor(imgui.Vec2(r.Min), imgui.Vec2(r.Max), Packed(from), Packed(to), Packed(to), Packed(from))
}

// Outline draws a rectangle's border.
func (p Painter) Outline(r geom.Rect, c theme.Color, radius, thickness float32) {
	p.List.AddRectV(imgui.Vec2(r.Min), imgui.Vec2(r.Max), Packed(c), radius, imgui.DrawFlagsNone, thickness)
}

// Path draws joined lines. imgui moves each by half a pixel, which is undone here so that they meet discs.
func (p Painter) Path(c theme.Color, thickness float32, points ...geom.Point) {
	for i := 1; i < len(points); i++ {
		p.List.AddLineV(imgui.Vec2(points[i-1].Shift(-0.5, -0.5)), imgui.Vec2(points[i].Shift(-0.5, -0.5)), Packed(c), thickness)
	}
}

// Disc fills a circle.
func (p Painter) Disc(center geom.Point, radius float32, c theme.Color) {
	p.List.AddCircleFilledV(imgui.Vec2(center), radius, Packed(c), 16)
}

// Triangle takes its corners clockwise, as imgui's antialiasing needs.
func (p Painter) Triangle(a, b, c geom.Point, fill theme.Color) {
	p.List.AddTriangleFilled(imgui.Vec2(a), imgui.Vec2(b), imgui.Vec2(c), Packed(fill))
}

// Clipped draws only the part of content that is inside a rectangle.
func (p Painter) Clipped(r geom.Rect, content func()) {
	p.List.PushClipRectV(imgui.Vec2(r.Min), imgui.Vec2(r.Max), true)
	content()
	p.List.PopClipRect()
}

// Alignment is where text sits in the width that it does not fill.
type Alignment float32

// The usual alignments.
const (
	AlignLeft   Alignment = 0
	AlignCenter Alignment = 0.5
	AlignRight  Alignment = 1
)

// Text draws one line, centred in height and cut to fit, and returns its width.
func (p Painter) Text(r geom.Rect, align Alignment, c theme.Color, text string) float32 {
	text, width := p.ui.Fit(text, r.Width())
	at := geom.Pt(r.Min.X+(r.Width()-width)*float32(align), r.Center().Y-imgui.FontSize()/2)
	p.List.AddText(imgui.Vec2(at.Round()), Packed(c), text)
	return width
}

// TextWidth measures text in the current font.
func (ui *Context) TextWidth(text string) float32 {
	if text == "" {
		return 0
	}
	ui.needGlyphs(text)
	return imgui.CalcTextSize(text, false, 0).X
}

// Fit makes text one line, and ends it with an ellipsis if it is wider than the room.
func (ui *Context) Fit(text string, room float32) (string, float32) {
	text = strings.ReplaceAll(text, "\n", " ")
	if width := ui.TextWidth(text); width <= room+0.5 {
		return text, width
	}
	runes := []rune(text)
	count := sort.Search(len(runes), func(n int) bool { return ui.TextWidth(string(runes[:n+1])+"…") > room })
	if count == 0 {
		return "", 0
	}
	text = string(runes[:count]) + "…"
	return text, ui.TextWidth(text)
}

// Wrap breaks text into lines that fit a width, between words where it can.
func (ui *Context) Wrap(text string, width float32) []string {
	var lines []string
	for paragraph := range strings.Lines(text) {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if longer := strings.TrimPrefix(line+" "+word, " "); ui.TextWidth(longer) <= width {
				line = longer
				continue
			}
			if line != "" {
				lines = append(lines, line)
			}
			runes := []rune(word)
			for len(runes) > 1 && ui.TextWidth(string(runes)) > width {
				count := max(1, sort.Search(len(runes), func(n int) bool { return ui.TextWidth(string(runes[:n+1])) > width }))
				lines, runes = append(lines, string(runes[:count])), runes[count:]
			}
			line = string(runes)
		}
		lines = append(lines, line)
	}
	return lines
}

// Checkers fills a rectangle with the pattern that stands for transparency.
func (p Painter) Checkers(r geom.Rect) {
	const side = 6
	p.Fill(r, theme.Well, 0)
	for y := 0; r.Min.Y+float32(y*side) < r.Max.Y; y++ {
		for x := y % 2; r.Min.X+float32(x*side) < r.Max.X; x += 2 {
			corner := r.Min.Shift(float32(x*side), float32(y*side))
			p.Fill(geom.Rect{Min: corner, Max: geom.Pt(min(corner.X+side, r.Max.X), min(corner.Y+side, r.Max.Y))}, theme.FieldHot, 0)
		}
	}
}

// Tail cuts a path to fit a width. The end of a long one says more than its start.
func (ui *Context) Tail(text string, width float32) string {
	path := []rune(text)
	for len(path) > 2 && ui.TextWidth(string(path)) > width {
		path = append([]rune{'…'}, path[2:]...)
	}
	return string(path)
}

// Swatch shows a colour opaque at the left, and with its alpha at the right.
func (p Painter) Swatch(area geom.Rect, linear []float64) {
	c := theme.FromLinear(linear)
	p.Fill(area, c|0xff, 3)
	if c&0xff < 0xff {
		half, _ := area.CutRight(float32(int(area.Width() / 2)))
		p.Checkers(half)
		p.Fill(half, c, 0)
	}
}
