package control

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// colorControl shows a swatch, which opens a picker, and an intensity that takes the colour beyond white.
func (cs *Set) colorControl(key string, area geom.Rect, linear []float64, set func([]float64)) {
	srgb, intensity := ramp.SplitColor(linear)
	gain, swatch := area.CutRight(58)
	swatch.Max.X -= 3
	t := widget.Sense("swatch", swatch)
	cs.ui.Paint().Swatch(swatch, linear)
	if t.Hovered {
		cs.ui.Paint().Outline(swatch, theme.Text, 3, 1)
	}
	if t.Clicked {
		imgui.OpenPopup("color")
		cs.ramps.picked = srgb
	}
	cs.ui.Fields.Number(key+"intensity", gain, intensity, widget.Scale{Min: 1, Max: 1e6, Unit: "×"}, func(n float64) {
		set(ramp.JoinColor(srgb, n))
	})
	if widget.Hovering(gain) {
		cs.ui.Tooltip("Intensity: above 1, the color is brighter than white")
	}

	const width, height = 264, 378
	corner := geom.Pt(min(swatch.Min.X, cs.ui.Size.X-width-30), swatch.Max.Y+4)
	if corner.Y+height > cs.ui.Size.Y { // beside the swatch, then, so as not to cover it
		corner = geom.Pt(max(swatch.Min.X-width-26, 0), max(cs.ui.Size.Y-height-8, 0))
	}
	imgui.SetNextWindowPos(imgui.Vec2(corner))
	cs.ui.Popup("color", func() { cs.ColorPicker(key, width, linear, set) })
}

// ColorPicker draws a colour picker of some width in the current popup.
func (cs *Set) ColorPicker(key string, width float32, linear []float64, set func([]float64)) {
	const flags = imgui.ColorPickerFlagsNoSidePreview | imgui.ColorPickerFlagsNoSmallPreview | imgui.ColorPickerFlagsNoLabel |
		imgui.ColorPickerFlagsNoOptions | imgui.ColorPickerFlagsAlphaBar | imgui.ColorPickerFlagsHEX
	srgb, intensity := ramp.SplitColor(linear)
	// During a drag the picker keeps its own copy, since rounding for the file would make the hue wander.
	if !imgui.IsAnyItemActive() {
		cs.ramps.picked = srgb
	}
	imgui.SetNextItemWidth(width)
	if imgui.ColorPicker4V("##picker", &cs.ramps.picked, flags) {
		set(ramp.JoinColor(cs.ramps.picked, intensity))
	}
	col := widget.WindowColumn(width)
	cs.exposureRows(col, key, srgb, intensity, set)
	cs.ui.Note(col, "Linear red, green, blue and alpha", theme.TextFaint)
	col.Take(2)
	cs.ui.Fields.Numbers(
		key+"linear",
		col.Take(theme.FieldHeight),
		linear,
		widget.Scale{Max: math.Inf(1), Slider: [2]float64{0, 1}},
		func(changed []float64) {
			if changed[3] > 1 {
				changed[3] = 1
				cs.model.Warn("Alpha is at most 1")
			}
			set(changed)
		},
	)
	col.End()
}

// exposureRows shows the intensity in stops, and the colour a few stops to either side as the screen would clip it.
func (cs *Set) exposureRows(col *widget.Column, key string, srgb [4]float32, intensity float64, set func([]float64)) {
	label, field := col.Take(theme.FieldHeight).CutLeft(70)
	cs.ui.Paint().Text(label, widget.AlignLeft, theme.TextSoft, "Intensity")
	stops := widget.Scale{Max: 19, Slider: [2]float64{0, 8}, Unit: "stops"}
	cs.ui.Fields.Number(
		key+"stops",
		field,
		ramp.Round(math.Log2(intensity), 0.01),
		stops,
		func(n float64) { set(ramp.JoinColor(srgb, math.Exp2(n))) },
	)
	col.Take(RowSpacing)
	for i, cell := range widget.Cells(col.Take(theme.FieldHeight), 5, 3) {
		name := []string{"−2", "−1", "", "+1", "+2"}[i]
		exposed := ramp.JoinColor(srgb, intensity*math.Exp2(float64(i-2)))
		face, ink := theme.FromLinear([]float64{min(exposed[0], 1), min(exposed[1], 1), min(exposed[2], 1), 1}), theme.Shadow
		if r, g, b, _ := face.Channels(); 0.3*r+0.6*g+0.1*b < 0.5 {
			ink = theme.Text
		}
		t := widget.Sense("stops"+name, cell)
		cs.ui.Paint().Fill(cell, t.Shade(face), theme.Rounding)
		cs.ui.Paint().Text(cell, widget.AlignCenter, ink, name)
		if t.Clicked && name != "" {
			set(exposed)
		}
	}
	col.Take(8)
}
