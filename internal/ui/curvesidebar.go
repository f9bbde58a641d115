package ui

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

const (
	sidebarWidth   = 200
	trackRowHeight = 22
)

// sidebarAreas is where the parts of the column beside the curves lie.
type sidebarAreas struct{ interpolation, components, fit, list geom.Rect }

func divideSidebar(area geom.Rect) (a sidebarAreas) {
	col := widget.Column{Rest: area}
	a.interpolation = col.Take(theme.FieldHeight)
	col.Take(4)
	a.fit, a.components = col.Take(theme.FieldHeight).CutRight(48)
	a.components.Max.X -= 4
	col.Take(6)
	a.list = col.Rest
	return a
}

// curveSidebar lists the tracks, under the controls of the one that is shown.
func (e *editor) curveSidebar(area geom.Rect) {
	a, c := divideSidebar(area), &e.timeline.curves
	track, ok := e.curveTrack()
	if !ok {
		e.ui.Paint().Fill(area, theme.Well, theme.Rounding)
		e.ui.Paint().Text(area, widget.AlignCenter, theme.TextFaint, "No tracks")
		return
	}
	for i, cell := range widget.Cells(a.interpolation, len(effect.Interpolations), 2) {
		name, fill := effect.Interpolations[i], theme.Field
		if name == track.Interpolation {
			fill = theme.Selection
		}
		if e.ui.Button(graph.Label(name), cell, fill) {
			track.Interpolation = name
			e.editTrack("Set interpolation", track.Track)
		}
	}
	e.componentSwitches(a.components, track)
	if widget.Hovering(a.fit) {
		e.ui.Tooltip("Fit the value range to the keys")
	}
	if e.ui.Button("Fit", a.fit, theme.Field) {
		c.fit(track.Track)
	}
	e.ui.Paint().Fill(a.list, theme.Well, theme.Rounding)
	widget.Scrolling("tracks", a.list.Inset(2, 2), func(col *widget.Column) {
		for i, t := range e.tracks() {
			imgui.PushIDInt(i)
			e.trackRow(col.Take(trackRowHeight), t)
			imgui.PopID()
		}
	})
}

// componentSwitches show and hide the curves of a vector or a colour. One always stays.
func (e *editor) componentSwitches(area geom.Rect, track listedTrack) {
	c, p := &e.timeline.curves, e.ui.Paint()
	names := map[int]string{3: "XYZ", 4: "RGBA"}[track.Width()]
	if names == "" {
		p.Text(area.Inset(4, 0), widget.AlignLeft, theme.TextSoft, format.Summary(track.ValueOn(e.model.Clock.Frame), track.limits.Unit))
		return
	}
	for i, cell := range widget.Cells(area, len(names), 2) {
		t, fill, ink := widget.Sense("component "+names[i:i+1], cell), theme.AxisColors[i].Mix(theme.Panel, 0.75), theme.AxisColors[i].Mix(theme.White, 0.3)
		if c.hidden[i] {
			fill, ink = theme.Well, theme.TextFaint
		}
		p.Fill(cell, t.Shade(fill), theme.Rounding)
		p.Text(cell, widget.AlignCenter, ink, names[i:i+1])
		if t.Hovered {
			e.ui.Tooltip("Show or hide this curve")
		}
		if t.Clicked && (c.hidden[i] || len(c.components(track.Track)) > 1) {
			c.hidden[i] = !c.hidden[i]
			c.fit(track.Track)
		}
	}
}

// trackRow shows a track in the plot on a click, and its node in the inspector on a double click.
func (e *editor) trackRow(row geom.Rect, track listedTrack) {
	t, p := widget.Sense("track", row), e.ui.Paint()
	if t.Pressed && track.ID != e.timeline.curves.track {
		e.timeline.curves.choose(track.ID)
		e.timeline.selection.keys = nil
	}
	if t.Pressed && imgui.IsMouseDoubleClicked(widget.LeftButton) {
		e.model.Canvas.Select(track.nodes[:min(len(track.nodes), 1)]...)
	}
	if track.ID == e.timeline.curves.track {
		p.Fill(row, theme.Selection, theme.Rounding)
	} else if t.Hovered {
		p.Fill(row, theme.Field, theme.Rounding)
	}
	mark, label := row.CutLeft(20)
	if track.Index(e.model.Clock.Frame) >= 0 {
		paintDiamond(p, mark.Center().Round(), 4.5, colorKey)
	} else {
		paintHollowDiamond(p, mark.Center().Round(), 4, colorKey)
	}
	label.Max.X -= 6
	label.Min.X += p.Text(label, widget.AlignLeft, theme.Text, track.title) + 8
	p.Text(label, widget.AlignRight, theme.TextSoft, track.owner)
}
