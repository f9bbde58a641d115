package widget

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
)

// Scale describes the numbers that a field takes.
type Scale struct {
	Min, Max float64
	Slider   [2]float64 // the useful range; zeros where there is none
	Whole    bool
	Unit     string
	tint     theme.Color // marks an axis or a channel; 0 for none
}

// Unbounded returns a scale that takes any number.
func Unbounded() Scale { return Scale{Min: math.Inf(-1), Max: math.Inf(1)} }

// Clamp returns the nearest number that the scale takes.
func (s Scale) Clamp(n float64) float64 {
	if s.Whole {
		n = math.Round(n)
	}
	return min(max(n, s.Min), s.Max)
}

// ReadChange reads typed text as read does, but the text may also work on the present number, as "*2" does.
func (s Scale) ReadChange(current float64, text string) (n float64, complaint string, ok bool) {
	spelt := format.RelativeTo(current, strings.TrimSuffix(strings.TrimSpace(text), s.Unit))
	if _, ok := format.ParseNumber(spelt, ""); ok {
		text = spelt
	}
	return s.read(text)
}

// read returns the number that typed text gives a field, if any, and a complaint unless it is just what was typed.
func (s Scale) read(text string) (n float64, complaint string, ok bool) {
	typed, ok := format.ParseNumber(text, s.Unit)
	if !ok {
		want := "a number or a calculation"
		if s.Unit != "" {
			want += " (the unit is " + s.Unit + ")"
		}
		return 0, effect.TextOf(text).Brief() + " is not " + want + ", so nothing changed", false
	}
	n = s.Clamp(typed)
	switch {
	case typed < s.Min:
		complaint = " is below the minimum"
	case typed > s.Max:
		complaint = " is above the maximum"
	case typed != n:
		complaint = " is not a whole number"
	default:
		return n, "", true
	}
	return n, effect.NumberOf(typed).String() + complaint + ", so it became " + format.WithUnit(format.Number(n), s.Unit), true
}

// PerPixel returns how much a pixel of drag changes a number.
func (s Scale) PerPixel(n float64) float64 {
	if span := s.Slider[1] - s.Slider[0]; span > 0 {
		return max(span/250, math.Abs(n)/250)
	}
	if s.Whole {
		return max(math.Abs(n)/100, 0.1)
	}
	return max(math.Abs(n)/100, 0.01)
}

// Number shows a number that a drag changes and a click lets the user type. It passes a new one to set.
func (f *Fields) Number(key string, area geom.Rect, n float64, s Scale, set func(float64)) {
	exact := effect.NumberOf(n).String()
	if f.TypeIn(key, area, exact, func(text string) {
		typed, complaint, ok := s.ReadChange(n, text)
		if complaint != "" {
			f.warn(complaint)
		}
		if ok {
			set(typed)
		}
	}) {
		return
	}
	t := Sense(key, area)
	switch {
	case t.Pressed:
		f.dragged, f.cancelled, f.exact = false, false, n
	case t.Held && f.cancelled:
	case t.Held && f.Cancel != nil && f.ui.Input.Take(glfw.KeyEscape):
		f.Cancel()
		f.dragged, f.cancelled = true, true
	case t.Held:
		f.dragged = f.dragged || imgui.IsMouseDragging(LeftButton, 3)
		if by := float64(PointerDelta().X); f.dragged && by != 0 {
			step := s.PerPixel(f.exact)
			if f.ui.Input.Holding(glfw.ModShift) {
				step /= 10
			}
			f.exact = min(max(f.exact+by*step, s.Min, -math.MaxFloat32), s.Max, math.MaxFloat32)
			n = s.Clamp(ramp.Round(f.exact, step))
			set(n)
		}
	case t.Clicked && !f.dragged:
		f.Clicked(key, exact)
	}
	if t.Hovered || t.Held {
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	}
	s.paint(f.ui, area, n, t)
}

func (s Scale) paint(ui *Context, area geom.Rect, n float64, t Touch) {
	p := ui.Paint()
	p.Fill(area, t.Shade(theme.Field), theme.Rounding)
	part := func(from, to float32, c theme.Color) {
		p.Clipped(geom.Between(area.Min.Shift(from, 0), area.Min.Shift(to, area.Height())), func() { p.Fill(area, c, theme.Rounding) })
	}
	if s.tint != 0 {
		part(0, 3, s.tint)
	} else if span := s.Slider[1] - s.Slider[0]; span > 0 {
		place := func(n float64) float32 { return area.Width() * float32(min(max((n-s.Slider[0])/span, 0), 1)) }
		part(place(0), place(n), t.Shade(theme.Selection.Mix(theme.Field, 0.25)))
	}
	text := format.WithUnit(format.Number(n), s.Unit)
	if ui.TextWidth(text) > area.Width()-8 {
		text = format.Number(n)
	}
	for digits := 4; digits >= 2 && ui.TextWidth(text) > area.Width()-8; digits-- {
		if shorter := strconv.FormatFloat(n, 'g', digits, 64); len(shorter) < len(text) {
			text = shorter
		}
	}
	p.Text(area.Inset(3, 0), AlignCenter, theme.Text, text)
}

// Numbers shows the parts of a vector or a colour side by side.
func (f *Fields) Numbers(key string, area geom.Rect, values []float64, s Scale, set func([]float64)) {
	s.Unit = ""
	for i, cell := range Cells(area, len(values), 3) {
		s.tint = theme.AxisColors[i]
		f.Number(key+"xyzw"[i:i+1], cell, values[i], s, func(n float64) {
			changed := slices.Clone(values)
			changed[i] = n
			set(changed)
		})
	}
}

// ScaleOf returns the numbers that an input takes.
func ScaleOf(input *schema.Input) Scale {
	s := Scale{Min: input.Min, Max: input.Max, Slider: input.Slider, Whole: input.Kind == schema.Int, Unit: input.Unit}
	if s.Min >= s.Max {
		s.Min, s.Max = math.Inf(-1), math.Inf(1)
	}
	return s
}
