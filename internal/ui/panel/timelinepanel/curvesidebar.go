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
	TrackRowHeight = 22
)

// SidebarAreas is where the parts of the column beside the curves lie.
type SidebarAreas struct{ Interpolation, Components, Fit, List geom.Rect }

// DivideSidebar lays out the curve editor's sidebar.
func DivideSidebar(area geom.Rect) (a SidebarAreas) {
	col := widget.Column{Rest: area}
	a.Interpolation = col.Take(theme.FieldHeight)
	col.Take(4)
	a.Fit, a.Components = col.Take(theme.FieldHeight).CutRight(48)
	a.Components.Max.X -= 4
	col.Take(6)
	a.List = col.Rest
	return a
}

// curveSidebar lists the tracks, under the controls of the one that is shown.
func (tl *Panel) curveSidebar(area geom.Rect) {
	a, c := DivideSidebar(area), &tl.curves
	track, ok := tl.curveTrack()
	if !ok {
		tl.ui.Paint().Fill(area, theme.Well, theme.Rounding)
		tl.ui.Paint().Text(area, widget.AlignCenter, theme.TextFaint, "No tracks")
		return
	}
	for i, cell := range widget.Cells(a.Interpolation, len(effect.Interpolations), 2) {
		name, fill := effect.Interpolations[i], theme.Field
		if name == track.Interpolation {
			fill = theme.Selection
		}
		if tl.ui.Button(graph.Label(name), cell, fill) {
			track.Interpolation = name
			tl.EditTrack("Set interpolation", track.Track)
		}
	}
	tl.componentSwitches(a.Components, track)
	if widget.Hovering(a.Fit) {
		tl.ui.Tooltip("Fit the value range to the keys")
	}
	if tl.ui.Button("Fit", a.Fit, theme.Field) {
		c.fit(track.Track)
	}
	tl.ui.Paint().Fill(a.List, theme.Well, theme.Rounding)
	widget.Scrolling("tracks", a.List.Inset(2, 2), func(col *widget.Column) {
		for i, t := range tl.tracks() {
			imgui.PushIDInt(i)
			tl.trackRow(col.Take(TrackRowHeight), t)
			imgui.PopID()
		}
	})
}

// componentSwitches show and hide the curves of a vector or a colour. One always stays.
func (tl *Panel) componentSwitches(area geom.Rect, track ListedTrack) {
	c, p := &tl.curves, tl.ui.Paint()
	names := map[int]string{3: "XYZ", 4: "RGBA"}[track.Width()]
	if names == "" {
		p.Text(
			area.Inset(4, 0),
			widget.AlignLeft,
			theme.TextSoft,
			format.Summary(track.ValueOn(tl.model.Clock.Frame), track.Limits.Unit),
		)
		return
	}
	for i, cell := range widget.Cells(area, len(names), 2) {
		t, fill, ink := widget.Sense(
			"component "+names[i:i+1],
			cell,
		), theme.AxisColors[i].Mix(
			theme.Panel,
			0.75,
		), theme.AxisColors[i].Mix(
			theme.White,
			0.3,
		)
		if c.hidden[i] {
			fill, ink = theme.Well, theme.TextFaint
		}
		p.Fill(cell, t.Shade(fill), theme.Rounding)
		p.Text(cell, widget.AlignCenter, ink, names[i:i+1])
		if t.Hovered {
			tl.ui.Tooltip("Show or hide this curve")
		}
		if t.Clicked && (c.hidden[i] || len(c.components(track.Track)) > 1) {
			c.hidden[i] = !c.hidden[i]
			c.fit(track.Track)
		}
	}
}

// trackRow shows a track in the plot on a click, and its node in the inspector on a double click.
func (tl *Panel) trackRow(row geom.Rect, track ListedTrack) {
	t, p := widget.Sense("track", row), tl.ui.Paint()
	if t.Pressed && track.ID != tl.curves.track {
		tl.curves.choose(track.ID)
		tl.selection.keys = nil
	}
	if t.Pressed && imgui.IsMouseDoubleClicked(widget.LeftButton) {
		tl.model.Canvas.Select(track.nodes[:min(len(track.nodes), 1)]...)
	}
	if track.ID == tl.curves.track {
		p.Fill(row, theme.Selection, theme.Rounding)
	} else if t.Hovered {
		p.Fill(row, theme.Field, theme.Rounding)
	}
	mark, label := row.CutLeft(20)
	if track.Index(tl.model.Clock.Frame) >= 0 {
		p.Diamond(mark.Center().Round(), 4.5, theme.Key)
	} else {
		p.HollowDiamond(mark.Center().Round(), 4, theme.Key)
	}
	label.Max.X -= 6
	label.Min.X += p.Text(label, widget.AlignLeft, theme.Text, track.title) + 8
	p.Text(label, widget.AlignRight, theme.TextSoft, track.owner)
}
