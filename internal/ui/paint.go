package ui

import (
	"math/bits"
	"sort"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
)

// painter draws into the current window.
type painter struct{ list imgui.DrawList }

func paint() painter { return painter{imgui.WindowDrawList()} }

func (c color) packed() imgui.PackedColor { return imgui.PackedColor(bits.ReverseBytes32(uint32(c))) }

func (p painter) fill(r geom.Rect, c color, radius float32) {
	p.list.AddRectFilledV(imgui.Vec2(r.Min), imgui.Vec2(r.Max), c.packed(), radius, imgui.DrawFlagsNone)
}

func (p painter) fillTop(r geom.Rect, c color, radius float32) {
	p.list.AddRectFilledV(imgui.Vec2(r.Min), imgui.Vec2(r.Max), c.packed(), radius, imgui.DrawFlagsRoundCornersTop)
}

// blend fills a rectangle from one colour at the left to another at the right.
func (p painter) blend(r geom.Rect, from, to color) {
	p.list.AddRectFilledMultiColor(imgui.Vec2(r.Min), imgui.Vec2(r.Max), from.packed(), to.packed(), to.packed(), from.packed())
}

func (p painter) outline(r geom.Rect, c color, radius, thickness float32) {
	p.list.AddRectV(imgui.Vec2(r.Min), imgui.Vec2(r.Max), c.packed(), radius, imgui.DrawFlagsNone, thickness)
}

// path draws joined lines. imgui moves each by half a pixel, which is undone here so that they meet discs.
func (p painter) path(c color, thickness float32, points ...geom.Point) {
	for i := 1; i < len(points); i++ {
		p.list.AddLineV(imgui.Vec2(points[i-1].Shift(-0.5, -0.5)), imgui.Vec2(points[i].Shift(-0.5, -0.5)), c.packed(), thickness)
	}
}

func (p painter) disc(center geom.Point, radius float32, c color) {
	p.list.AddCircleFilledV(imgui.Vec2(center), radius, c.packed(), 16)
}

// triangle takes its corners clockwise, as imgui's antialiasing needs.
func (p painter) triangle(a, b, c geom.Point, fill color) {
	p.list.AddTriangleFilled(imgui.Vec2(a), imgui.Vec2(b), imgui.Vec2(c), fill.packed())
}

func (p painter) clipped(r geom.Rect, content func()) {
	p.list.PushClipRectV(imgui.Vec2(r.Min), imgui.Vec2(r.Max), true)
	content()
	p.list.PopClipRect()
}

// alignment is where text sits in the width that it does not fill.
type alignment float32

const (
	alignLeft   alignment = 0
	alignCenter alignment = 0.5
	alignRight  alignment = 1
)

// text draws one line, centred in height and cut to fit, and returns its width.
func (p painter) text(r geom.Rect, align alignment, c color, text string) float32 {
	text, width := fit(text, r.Width())
	at := geom.Pt(r.Min.X+(r.Width()-width)*float32(align), r.Center().Y-imgui.FontSize()/2)
	p.list.AddText(imgui.Vec2(at.Round()), c.packed(), text)
	return width
}

func textWidth(text string) float32 {
	if text == "" {
		return 0
	}
	needGlyphs(text)
	return imgui.CalcTextSize(text, false, 0).X
}

// fit makes text one line, and ends it with an ellipsis if it is wider than the room.
func fit(text string, room float32) (string, float32) {
	text = strings.ReplaceAll(text, "\n", " ")
	if width := textWidth(text); width <= room+0.5 {
		return text, width
	}
	runes := []rune(text)
	count := sort.Search(len(runes), func(n int) bool { return textWidth(string(runes[:n+1])+"…") > room })
	if count == 0 {
		return "", 0
	}
	text = string(runes[:count]) + "…"
	return text, textWidth(text)
}

// wrap breaks text into lines that fit a width, between words where it can.
func wrap(text string, width float32) []string {
	var lines []string
	for paragraph := range strings.Lines(text) {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if longer := strings.TrimPrefix(line+" "+word, " "); textWidth(longer) <= width {
				line = longer
				continue
			}
			if line != "" {
				lines = append(lines, line)
			}
			runes := []rune(word)
			for len(runes) > 1 && textWidth(string(runes)) > width {
				count := max(1, sort.Search(len(runes), func(n int) bool { return textWidth(string(runes[:n+1])) > width }))
				lines, runes = append(lines, string(runes[:count])), runes[count:]
			}
			line = string(runes)
		}
		lines = append(lines, line)
	}
	return lines
}

// checkers fills a rectangle with the pattern that stands for transparency.
func (p painter) checkers(r geom.Rect) {
	const side = 6
	p.fill(r, colorWell, 0)
	for y := 0; r.Min.Y+float32(y*side) < r.Max.Y; y++ {
		for x := y % 2; r.Min.X+float32(x*side) < r.Max.X; x += 2 {
			corner := r.Min.Shift(float32(x*side), float32(y*side))
			p.fill(geom.Rect{Min: corner, Max: geom.Pt(min(corner.X+side, r.Max.X), min(corner.Y+side, r.Max.Y))}, colorFieldHot, 0)
		}
	}
}
