package control

import (
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/effect/edit/tangent"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/curveview"
)

// turnTangents works the handles of a curve's chosen key. It returns the keys as they now are, and the tangent that has
// the pointer, if one has.
func (cs *Set) turnTangents(s Slot, t widget.Touch, pl Plot, room geom.Rect, keys ramp.Keys) (ramp.Keys, *tangent.Tangent) {
	if turn := cs.ramps.turn; turn != nil && t.Held {
		if curve, moved := turn.Follow(cs.ui); moved {
			keys = ramp.KeysOf(curve)
			s.Set(keys.Value())
		}
		return keys, &turn.Tangent
	}
	if !t.Hovered || t.Held && !t.Pressed {
		return keys, nil
	}
	curve := cs.curveOf(s, keys)
	for _, h := range pl.Handles(curve, min(cs.ramps.selected[s.Key], len(keys)-1), 0, room) {
		distance, near := h.Reach()
		if next := keys[h.Key+int(h.Side)]; !near || pl.Point(next.X, next.Y[0]).Distance(widget.Pointer()) < distance {
			continue
		}
		imgui.SetMouseCursor(imgui.MouseCursorHand)
		cs.ui.Tooltip(curveview.HandleHelp)
		if t.Pressed && (imgui.IsMouseDoubleClicked(widget.LeftButton) || !imgui.IsMouseDown(widget.LeftButton)) {
			keys, cs.ramps.spent = ramp.KeysOf(curve.Automatic(h.Key)), true
			s.Set(keys.Value())
		} else if t.Pressed {
			cs.ramps.turn = pl.Take(curve, h)
		}
		return keys, &h.Tangent
	}
	return keys, nil
}

// interpolationRow sets how a curve or a gradient runs from the chosen key to the next, or up to it if it is the last.
func (cs *Set) interpolationRow(col *widget.Column, s Slot, curve tangent.Curve, chosen int) {
	label := "To next key"
	if chosen == len(curve.Keys)-1 {
		label = "To this key"
	}
	var names []string
	for _, name := range effect.Interpolations {
		names = append(names, graph.Label(name))
	}
	for _, segment := range curve.SegmentsAfter(chosen) {
		col.Take(RowSpacing)
		area, _ := cs.Labelled(col, label, "How it runs between the two keys", theme.TextSoft)
		if picked, ok := cs.ui.Dropdown("key interpolation", area, graph.Label(curve.After(segment)), names); ok {
			s.Set(ramp.KeysOf(curve.WithInterpolation(strings.ToLower(picked), segment)).Value())
		}
	}
}

// easingRow offers the easings for the same segment, and the way back to automatic tangents.
func (cs *Set) easingRow(col *widget.Column, s Slot, curve tangent.Curve, chosen int) {
	const target = "It applies to the shaded stretch of the curve."
	for _, segment := range curve.SegmentsAfter(chosen) {
		col.Take(RowSpacing)
		area, corner := cs.Labelled(col, "Easing", "Ready-made ways between the two keys", theme.TextSoft)
		if easing, picked := curveview.EasingButtons(cs.ui, area, target); picked {
			s.Set(ramp.KeysOf(curve.Eased(easing, func(x float64) float64 { return ramp.Round(x, 0.001) }, segment)).Value())
		}
		if !curve.IsAutomatic(chosen) && cs.ui.IconButton("Make its tangents automatic", corner, widget.IconReset, theme.TextFaint) {
			s.Set(ramp.KeysOf(curve.Automatic(chosen)).Value())
		}
	}
}
