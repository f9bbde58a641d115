package timelinepanel

import (
	"maps"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/effect/edit/tangent"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/curveview"
)

// Sizes, in units of layout.
const (
	sidebarWidth   = 200
	trackRowHeight = 22
)

// sidebarAreas is where the parts of the column beside the curves lie.
type sidebarAreas struct{ Interpolation, Easings, Automatic, Components, Shared, Fit, List geom.Rect }

// divideSidebar lays out the curve editor's sidebar.
func divideSidebar(area geom.Rect) (a sidebarAreas) {
	const gap, buttonWidth = 3, 44
	col := widget.Column{Rest: area}
	a.Interpolation = col.Take(theme.FieldHeight)
	col.Take(gap)
	a.Automatic, a.Easings = col.Take(theme.FieldHeight).CutRight(buttonWidth)
	a.Easings.Max.X -= gap
	col.Take(gap)
	a.Fit, a.Components = col.Take(theme.FieldHeight).CutRight(buttonWidth)
	a.Components.Max.X -= gap
	a.Shared, a.Components = a.Components.CutRight(56)
	a.Components.Max.X -= gap
	col.Take(gap + 2)
	a.List = col.Rest
	return a
}

// sidebar lists the tracks, under the controls of those that are shown.
func (ce *curveEditor) sidebar(area geom.Rect) {
	a, c, shown := divideSidebar(area), &ce.tracks.chosen, ce.tracks.shown()
	if len(shown) == 0 {
		ce.ui.Paint().Fill(area, theme.Well, theme.Rounding)
		ce.ui.Paint().Text(area, widget.AlignCenter, theme.TextFaint, "No tracks")
		return
	}
	ce.shapeButtons(a, shown)
	ce.componentSwitches(a.Components, shown[len(shown)-1])
	if ce.button("Shared", "Give all the curves one range of values. Otherwise each fills the height.", a.Shared, c.shared) {
		c.shared = !c.shared
		c.refit()
	}
	if ce.button("Fit", "Fit the range of values to the curves", a.Fit, false) {
		c.refit()
	}
	ce.ui.Paint().Fill(a.List, theme.Well, theme.Rounding)
	widget.Scrolling("tracks", a.List.Inset(2, 2), func(col *widget.Column) {
		for i, t := range ce.tracks.all() {
			imgui.PushIDInt(i)
			ce.trackRow(col.Take(trackRowHeight), shownTrack{t, c.views[t.ID], trackColor(i)}, shown)
			imgui.PopID()
		}
	})
}

func (ce *curveEditor) button(label, help string, area geom.Rect, on bool) bool {
	fill := theme.Field
	if on {
		fill = theme.Selection
	}
	if widget.Hovering(area) {
		ce.ui.Tooltip(help)
	}
	return ce.ui.Button(label, area, fill)
}

// shapeButtons set how the curves run at the selected keys.
func (ce *curveEditor) shapeButtons(a sidebarAreas, shown []shownTrack) {
	all, whole := ce.shapings(shown)
	target, common := "It applies to the selected keys.", commonInterpolation(all)
	if whole {
		target = "With no key selected, it applies to the whole track."
	}
	for i, cell := range widget.Cells(a.Interpolation, len(effect.Interpolations), 2) {
		name := effect.Interpolations[i]
		if !ce.button(graph.Label(name), "How the curve runs to the next key.\n"+target, cell, name == common) {
			continue
		}
		ce.reshape("Set interpolation", all, func(s shaping) tangent.Curve {
			if whole {
				s.curve.Interpolation = name
			}
			return s.curve.WithInterpolation(name, s.curve.SegmentsAfter(s.selected...)...)
		})
	}
	if easing, picked := curveview.EasingButtons(ce.ui, a.Easings, target); picked {
		ce.reshape(easing.Name, all, func(s shaping) tangent.Curve {
			return s.curve.Eased(easing, s.Snap, s.curve.SegmentsBetween(s.selected...)...)
		})
	}
	if ce.button("Auto", "Make the tangents automatic again.\n"+target, a.Automatic, false) {
		ce.reshape("Make tangents automatic", all, func(s shaping) tangent.Curve { return s.curve.Automatic(s.selected...) })
	}
}

// componentSwitches show and hide the curves of a vector or a colour. One always stays.
func (ce *curveEditor) componentSwitches(area geom.Rect, track shownTrack) {
	p := ce.ui.Paint()
	names := map[int]string{3: "XYZ", 4: "RGBA"}[track.Width()]
	if names == "" {
		p.Text(area.Inset(4, 0), widget.AlignLeft, track.color, format.Summary(track.ValueOn(ce.model.Clock.Frame), track.Limits.Unit))
		return
	}
	for i, cell := range widget.Cells(area, len(names), 2) {
		t := widget.Sense("component "+names[i:i+1], cell)
		fill, ink := theme.AxisColors[i].Mix(theme.Panel, 0.75), theme.AxisColors[i].Mix(theme.White, 0.3)
		if track.hidden[i] {
			fill, ink = theme.Well, theme.TextFaint
		}
		p.Fill(cell, t.Shade(fill), theme.Rounding)
		p.Text(cell, widget.AlignCenter, ink, names[i:i+1])
		if t.Hovered {
			ce.ui.Tooltip("Show or hide this curve")
		}
		if t.Clicked && (track.hidden[i] || len(track.components()) > 1) {
			track.hidden[i] = !track.hidden[i]
			ce.tracks.chosen.refit()
		}
	}
}

// trackRow shows a track alone on a click, and its node in the inspector on a double click. Its swatch, or Shift or Ctrl,
// shows it beside the others. The track has no view if it is hidden.
func (ce *curveEditor) trackRow(row geom.Rect, track shownTrack, shown []shownTrack) {
	t, p, c := widget.Sense("track", row), ce.ui.Paint(), &ce.tracks.chosen
	swatch, label := row.CutLeft(22)
	switch {
	case t.Pressed && (swatch.Contains(widget.Pointer()) || ce.ui.Input.Holding(glfw.ModShift|glfw.ModControl)):
		c.toggle(track.ID, shown)
		maps.DeleteFunc(ce.editor.keys, func(ref keys.Ref, _ bool) bool { return c.views[ref.Track] == nil })
	case t.Pressed && imgui.IsMouseDoubleClicked(widget.LeftButton):
		ce.model.Canvas.Select(track.nodes[:min(len(track.nodes), 1)]...)
	case t.Pressed:
		c.showOnly(track.ListedTrack)
		maps.DeleteFunc(ce.editor.keys, func(ref keys.Ref, _ bool) bool { return ref.Track != track.ID })
	case t.Hovered:
		ce.ui.Tooltip(track.name() + "\nClick to show it alone\nClick its colour to show it with others")
	}
	if track.ID == c.track {
		p.Fill(row, theme.Selection, theme.Rounding)
	} else if t.Hovered {
		p.Fill(row, theme.Field, theme.Rounding)
	}
	ink, box := theme.Text, geom.Sized(swatch.Center().Round().Shift(-6, -6), 12, 12)
	for i, stripe := range widget.Cells(box, min(track.Width(), 3), 0) {
		p.Fill(stripe, track.ink(i), 1)
	}
	if c.views[track.ID] == nil {
		ink = theme.TextFaint
		p.Fill(box.Inset(1, 1), theme.Well, 0)
	}
	label.Max.X -= 6
	label.Min.X += p.Text(label, widget.AlignLeft, ink, track.title) + 8
	p.Text(label, widget.AlignRight, ink.Mix(theme.TextFaint, 0.5), track.owner)
}
