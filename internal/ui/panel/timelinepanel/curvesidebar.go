package timelinepanel

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Sizes, in units of layout.
const (
	sidebarWidth   = 200
	trackRowHeight = 22
)

// sidebarAreas is where the parts of the column beside the curves lie.
type sidebarAreas struct{ Interpolation, Components, Fit, List geom.Rect }

// divideSidebar lays out the curve editor's sidebar.
func divideSidebar(area geom.Rect) (a sidebarAreas) {
	col := widget.Column{Rest: area}
	a.Interpolation = col.Take(theme.FieldHeight)
	col.Take(4)
	a.Fit, a.Components = col.Take(theme.FieldHeight).CutRight(48)
	a.Components.Max.X -= 4
	col.Take(6)
	a.List = col.Rest
	return a
}

// sidebar lists the tracks, under the controls of the one that is shown.
func (ce *curveEditor) sidebar(area geom.Rect) {
	a, c := divideSidebar(area), &ce.tracks.chosen
	track, ok := ce.tracks.shown()
	if !ok {
		ce.ui.Paint().Fill(area, theme.Well, theme.Rounding)
		ce.ui.Paint().Text(area, widget.AlignCenter, theme.TextFaint, "No tracks")
		return
	}
	for i, cell := range widget.Cells(a.Interpolation, len(effect.Interpolations), 2) {
		name, fill := effect.Interpolations[i], theme.Field
		if name == track.Interpolation {
			fill = theme.Selection
		}
		if ce.ui.Button(graph.Label(name), cell, fill) {
			track.Interpolation = name
			ce.tracks.Edit("Set interpolation", track.Track)
		}
	}
	ce.componentSwitches(a.Components, track)
	if widget.Hovering(a.Fit) {
		ce.ui.Tooltip("Fit the value range to the keys")
	}
	if ce.ui.Button("Fit", a.Fit, theme.Field) {
		c.fit(track.Track)
	}
	ce.ui.Paint().Fill(a.List, theme.Well, theme.Rounding)
	widget.Scrolling("tracks", a.List.Inset(2, 2), func(col *widget.Column) {
		for i, t := range ce.tracks.all() {
			imgui.PushIDInt(i)
			ce.trackRow(col.Take(trackRowHeight), t)
			imgui.PopID()
		}
	})
}

// componentSwitches show and hide the curves of a vector or a colour. One always stays.
func (ce *curveEditor) componentSwitches(area geom.Rect, track ListedTrack) {
	c, p := &ce.tracks.chosen, ce.ui.Paint()
	names := map[int]string{3: "XYZ", 4: "RGBA"}[track.Width()]
	if names == "" {
		p.Text(
			area.Inset(4, 0),
			widget.AlignLeft,
			theme.TextSoft,
			format.Summary(track.ValueOn(ce.model.Clock.Frame), track.Limits.Unit),
		)
		return
	}
	for i, cell := range widget.Cells(area, len(names), 2) {
		t := widget.Sense("component "+names[i:i+1], cell)
		fill, ink := theme.AxisColors[i].Mix(theme.Panel, 0.75), theme.AxisColors[i].Mix(theme.White, 0.3)
		if c.hidden[i] {
			fill, ink = theme.Well, theme.TextFaint
		}
		p.Fill(cell, t.Shade(fill), theme.Rounding)
		p.Text(cell, widget.AlignCenter, ink, names[i:i+1])
		if t.Hovered {
			ce.ui.Tooltip("Show or hide this curve")
		}
		if t.Clicked && (c.hidden[i] || len(c.components(track.Track)) > 1) {
			c.hidden[i] = !c.hidden[i]
			c.fit(track.Track)
		}
	}
}

// trackRow shows a track in the plot on a click, and its node in the inspector on a double click.
func (ce *curveEditor) trackRow(row geom.Rect, track ListedTrack) {
	t, p := widget.Sense("track", row), ce.ui.Paint()
	if t.Pressed && track.ID != ce.tracks.chosen.track {
		ce.tracks.chosen.choose(track.ID)
		ce.editor.keys = nil
	}
	if t.Pressed && imgui.IsMouseDoubleClicked(widget.LeftButton) {
		ce.model.Canvas.Select(track.nodes[:min(len(track.nodes), 1)]...)
	}
	if track.ID == ce.tracks.chosen.track {
		p.Fill(row, theme.Selection, theme.Rounding)
	} else if t.Hovered {
		p.Fill(row, theme.Field, theme.Rounding)
	}
	mark, label := row.CutLeft(20)
	if track.Index(ce.model.Clock.Frame) >= 0 {
		p.Diamond(mark.Center().Round(), 4.5, theme.Key)
	} else {
		p.HollowDiamond(mark.Center().Round(), 4, theme.Key)
	}
	label.Max.X -= 6
	label.Min.X += p.Text(label, widget.AlignLeft, theme.Text, track.title) + 8
	p.Text(label, widget.AlignRight, theme.TextSoft, track.owner)
}
