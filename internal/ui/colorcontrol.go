package ui

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/geom"
)

// shown returns a linear HDR colour as the screen can show it, with its hue kept.
func shown(linear []float64) color {
	srgb, _ := ramp.SplitColor(linear)
	return colorOf(srgb[0], srgb[1], srgb[2], srgb[3])
}

// swatch shows a colour opaque at the left, and with its alpha at the right.
func (p painter) swatch(area geom.Rect, linear []float64) {
	c := shown(linear)
	p.fill(area, c|0xff, 3)
	if c&0xff < 0xff {
		half, _ := area.CutRight(float32(int(area.Width() / 2)))
		p.checkers(half)
		p.fill(half, c, 0)
	}
}

// colorControl shows a swatch, which opens a picker, and an intensity that takes the colour beyond white.
func (e *editor) colorControl(key string, area geom.Rect, linear []float64, set func([]float64)) {
	srgb, intensity := ramp.SplitColor(linear)
	gain, swatch := area.CutRight(58)
	swatch.Max.X -= 3
	t := sense("swatch", swatch)
	paint().swatch(swatch, linear)
	if t.hovered {
		paint().outline(swatch, colorText, 3, 1)
	}
	if t.clicked {
		imgui.OpenPopup("color")
		e.ramps.picked = srgb
	}
	e.fields.number(key+"intensity", gain, intensity, scale{min: 1, max: 1e6, unit: "×"}, func(n float64) {
		set(ramp.JoinColor(srgb, n))
	})
	if hovering(gain) {
		e.tooltip("Intensity: above 1, the color is brighter than white")
	}

	const width, height = 264, 378
	corner := geom.Pt(min(swatch.Min.X, e.size.X-width-30), swatch.Max.Y+4)
	if corner.Y+height > e.size.Y { // beside the swatch, then, so as not to cover it
		corner = geom.Pt(max(swatch.Min.X-width-26, 0), max(e.size.Y-height-8, 0))
	}
	imgui.SetNextWindowPos(imgui.Vec2(corner))
	e.popup("color", func() { e.colorPicker(key, width, linear, set) })
}

func (e *editor) colorPicker(key string, width float32, linear []float64, set func([]float64)) {
	const flags = imgui.ColorPickerFlagsNoSidePreview | imgui.ColorPickerFlagsNoSmallPreview | imgui.ColorPickerFlagsNoLabel |
		imgui.ColorPickerFlagsNoOptions | imgui.ColorPickerFlagsAlphaBar | imgui.ColorPickerFlagsHEX
	srgb, intensity := ramp.SplitColor(linear)
	// During a drag the picker keeps its own copy, since rounding for the file would make the hue wander.
	if !imgui.IsAnyItemActive() {
		e.ramps.picked = srgb
	}
	imgui.SetNextItemWidth(width)
	if imgui.ColorPicker4V("##picker", &e.ramps.picked, flags) {
		set(ramp.JoinColor(e.ramps.picked, intensity))
	}
	col := windowColumn(width)
	e.exposureRows(col, key, srgb, intensity, set)
	e.note(col, "Linear red, green, blue and alpha", colorTextFaint)
	col.take(2)
	e.fields.numbers(key+"linear", col.take(fieldHeight), linear, scale{max: math.Inf(1), slider: [2]float64{0, 1}}, func(changed []float64) {
		if changed[3] > 1 {
			changed[3] = 1
			e.warn("Alpha is at most 1")
		}
		set(changed)
	})
	col.end()
}

// exposureRows shows the intensity in stops, and the colour a few stops to either side as the screen would clip it.
func (e *editor) exposureRows(col *column, key string, srgb [4]float32, intensity float64, set func([]float64)) {
	label, field := col.take(fieldHeight).CutLeft(70)
	paint().text(label, alignLeft, colorTextSoft, "Intensity")
	stops := scale{max: 19, slider: [2]float64{0, 8}, unit: "stops"}
	e.fields.number(key+"stops", field, ramp.Round(math.Log2(intensity), 0.01), stops, func(n float64) { set(ramp.JoinColor(srgb, math.Exp2(n))) })
	col.take(rowSpacing)
	for i, cell := range cells(col.take(fieldHeight), 5, 3) {
		name := []string{"−2", "−1", "", "+1", "+2"}[i]
		exposed := ramp.JoinColor(srgb, intensity*math.Exp2(float64(i-2)))
		face, ink := shown([]float64{min(exposed[0], 1), min(exposed[1], 1), min(exposed[2], 1), 1}), colorShadow
		if r, g, b, _ := face.channels(); 0.3*r+0.6*g+0.1*b < 0.5 {
			ink = colorText
		}
		t := sense("stops"+name, cell)
		paint().fill(cell, t.shade(face), rounding)
		if paint().text(cell, alignCenter, ink, name); t.clicked && name != "" {
			set(exposed)
		}
	}
	col.take(8)
}
