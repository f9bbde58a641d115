package control

import (
	"slices"

	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/effect/edit/tangent"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/curveview"
)

// rampPreset is a curve or a gradient to start from.
type rampPreset struct {
	name string
	keys ramp.Keys
}

// curveOf takes an x and a y for each key.
func curveOf(numbers ...float64) (keys ramp.Keys) {
	for i := 0; i < len(numbers); i += 2 {
		keys = append(keys, ramp.Key{X: numbers[i], Y: []float64{numbers[i+1]}})
	}
	return keys
}

func stopAt(x float64, rgba ...float64) ramp.Key { return ramp.Key{X: x, Y: rgba} }

var curvePresets = []rampPreset{
	{"Rise", curveOf(0, 0, 1, 1)},
	{"Fall", curveOf(0, 1, 1, 0)},
	{"Swell and shrink", curveOf(0, 0, 0.25, 0.75, 0.5, 1, 0.75, 0.75, 1, 0)},
	{"Pop, then fade", curveOf(0, 0, 0.1, 1, 0.4, 0.4, 1, 0)},
	{"Hold", curveOf(0, 0, 0.15, 1, 0.85, 1, 1, 0)},
}

// eased gives each segment of a curve an easing.
func eased(keys ramp.Keys, easings ...tangent.Easing) ramp.Keys {
	curve := keys.Tangents(effect.Interpolations[0])
	for i, easing := range slices.Backward(easings) {
		curve = curve.Eased(easing, func(x float64) float64 { return ramp.Round(x, 0.01) }, i)
	}
	return ramp.KeysOf(curve)
}

// sharpPresets have the timing of an impact: most happens at once.
var sharpPresets = []rampPreset{
	{"Burst out", eased(curveOf(0, 0, 1, 1), tangent.FastOut)},
	{"Die away", eased(curveOf(0, 1, 1, 0), tangent.FastOut)},
	{"Flash", eased(curveOf(0, 0, 0.08, 1, 1, 0), tangent.FastOut, tangent.FastOut)},
	{"Punch, then collapse", eased(curveOf(0, 0, 0.3, 1, 1, 0), tangent.Overshoot, tangent.SlowIn)},
	{"Hold, then vanish", eased(curveOf(0, 1, 1, 0), tangent.SlowIn)},
}

var gradientPresets = []rampPreset{
	{"Fade out", ramp.Keys{stopAt(0, 1, 1, 1, 1), stopAt(1, 1, 1, 1, 0)}},
	{
		"Fire",
		ramp.Keys{
			stopAt(0, 4, 3, 1.2, 1),
			stopAt(0.3, 3, 0.8, 0.08, 1),
			stopAt(0.7, 0.6, 0.04, 0.01, 0.6),
			stopAt(1, 0.03, 0.01, 0.01, 0),
		},
	},
	{"Smoke", ramp.Keys{stopAt(0, 0.08, 0.08, 0.08, 0), stopAt(0.15, 0.12, 0.12, 0.12, 0.7), stopAt(1, 0.4, 0.4, 0.42, 0)}},
	{"Ice", ramp.Keys{stopAt(0, 2, 2.5, 3, 1), stopAt(0.4, 0.15, 0.8, 2, 1), stopAt(1, 0.02, 0.08, 0.5, 0)}},
	{"Magic", ramp.Keys{stopAt(0, 3, 1.5, 3, 1), stopAt(0.5, 0.7, 0.1, 2, 1), stopAt(1, 0.05, 0.6, 0.9, 0)}},
}

// presetButtons offers small pictures of ramps, one of which a click takes.
func (cs *Set) presetButtons(area geom.Rect, presets []rampPreset, set func(effect.Value)) {
	for i, cell := range widget.Cells(area.Inset(0, 2), len(presets), 3) {
		keys := presets[i].keys
		curve := keys.Tangents(effect.Interpolations[0])
		if len(keys[0].Y) == 1 {
			if curveview.PictureButton(cs.ui, cell, presets[i].name, curve, theme.CategoryColor("Values")) {
				set(keys.Value())
			}
			continue
		}
		t, p := widget.Sense("preset "+presets[i].name, cell), cs.ui.Paint()
		p.Fill(cell, theme.Field, 3)
		PaintGradient(p, cell.Inset(2, 2), curve)
		if t.Hovered {
			p.Outline(cell, theme.TextSoft, 3, 1)
			cs.ui.Tooltip(presets[i].name)
		}
		if t.Clicked {
			set(keys.Value())
		}
	}
}
