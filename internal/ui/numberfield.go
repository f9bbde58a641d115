package ui

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/geom"
)

// scale describes the numbers that a field takes.
type scale struct {
	min, max float64
	slider   [2]float64 // the useful range; zeros where there is none
	whole    bool
	unit     string
	tint     color // marks an axis or a channel; 0 for none
}

func unbounded() scale { return scale{min: math.Inf(-1), max: math.Inf(1)} }

func (s scale) clamp(n float64) float64 {
	if s.whole {
		n = math.Round(n)
	}
	return min(max(n, s.min), s.max)
}

// readChange is read for a field that holds a number, which the text may work on.
func (s scale) readChange(current float64, text string) (n float64, complaint string, ok bool) {
	spelt := relativeTo(current, strings.TrimSuffix(strings.TrimSpace(text), s.unit))
	if _, ok := parseNumber(spelt, ""); ok {
		text = spelt
	}
	return s.read(text)
}

// read returns the number that typed text gives a field, if any, and a complaint unless it is just what was typed.
func (s scale) read(text string) (n float64, complaint string, ok bool) {
	typed, ok := parseNumber(text, s.unit)
	if !ok {
		want := "a number or a calculation"
		if s.unit != "" {
			want += " (the unit is " + s.unit + ")"
		}
		return 0, effect.TextOf(text).Brief() + " is not " + want + ", so nothing changed", false
	}
	n = s.clamp(typed)
	switch {
	case typed < s.min:
		complaint = " is below the minimum"
	case typed > s.max:
		complaint = " is above the maximum"
	case typed != n:
		complaint = " is not a whole number"
	default:
		return n, "", true
	}
	return n, effect.NumberOf(typed).String() + complaint + ", so it became " + withUnit(formatNumber(n), s.unit), true
}

// perPixel returns how much a pixel of drag changes a number.
func (s scale) perPixel(n float64) float64 {
	if span := s.slider[1] - s.slider[0]; span > 0 {
		return max(span/250, math.Abs(n)/250)
	}
	if s.whole {
		return max(math.Abs(n)/100, 0.1)
	}
	return max(math.Abs(n)/100, 0.01)
}

// number shows a number that a drag changes and a click lets the user type. It passes a new one to set.
func (f *fields) number(key string, area geom.Rect, n float64, s scale, set func(float64)) {
	exact := effect.NumberOf(n).String()
	if f.typeIn(key, area, exact, func(text string) {
		typed, complaint, ok := s.readChange(n, text)
		if complaint != "" {
			f.warn(complaint)
		}
		if ok {
			set(typed)
		}
	}) {
		return
	}
	t := sense(key, area)
	switch {
	case t.pressed:
		f.dragged, f.exact = false, n
	case t.held:
		f.dragged = f.dragged || imgui.IsMouseDragging(leftButton, 3)
		if by := float64(pointerDelta().X); f.dragged && by != 0 {
			step := s.perPixel(f.exact)
			if f.input.holding(glfw.ModShift) {
				step /= 10
			}
			f.exact = min(max(f.exact+by*step, s.min, -math.MaxFloat32), s.max, math.MaxFloat32)
			n = s.clamp(ramp.Round(f.exact, step))
			set(n)
		}
	case t.clicked && !f.dragged:
		f.clicked(key, exact)
	}
	if t.hovered || t.held {
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	}
	s.paint(area, n, t)
}

func (s scale) paint(area geom.Rect, n float64, t touch) {
	p := paint()
	p.fill(area, t.shade(colorField), rounding)
	part := func(from, to float32, c color) {
		p.clipped(geom.Between(area.Min.Shift(from, 0), area.Min.Shift(to, area.Height())), func() { p.fill(area, c, rounding) })
	}
	if s.tint != 0 {
		part(0, 3, s.tint)
	} else if span := s.slider[1] - s.slider[0]; span > 0 {
		place := func(n float64) float32 { return area.Width() * float32(min(max((n-s.slider[0])/span, 0), 1)) }
		part(place(0), place(n), t.shade(colorSelection.mix(colorField, 0.25)))
	}
	text := withUnit(formatNumber(n), s.unit)
	if textWidth(text) > area.Width()-8 {
		text = formatNumber(n)
	}
	for digits := 4; digits >= 2 && textWidth(text) > area.Width()-8; digits-- {
		if shorter := strconv.FormatFloat(n, 'g', digits, 64); len(shorter) < len(text) {
			text = shorter
		}
	}
	p.text(area.Inset(3, 0), alignCenter, colorText, text)
}

var axisColors = [4]color{0xd9736fff, 0x86bd6aff, 0x6f9fe8ff, colorTextSoft}

// numbers shows the parts of a vector or a colour side by side.
func (f *fields) numbers(key string, area geom.Rect, values []float64, s scale, set func([]float64)) {
	s.unit = ""
	for i, cell := range cells(area, len(values), 3) {
		s.tint = axisColors[i]
		f.number(key+"xyzw"[i:i+1], cell, values[i], s, func(n float64) {
			changed := slices.Clone(values)
			changed[i] = n
			set(changed)
		})
	}
}
