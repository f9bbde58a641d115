package ui

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
)

const (
	sidebarWidth   = 200
	trackRowHeight = 22
)

// sidebarAreas is where the parts of the column beside the curves lie.
type sidebarAreas struct{ interpolation, components, fit, list geom.Rect }

func divideSidebar(area geom.Rect) (a sidebarAreas) {
	col := column{area}
	a.interpolation = col.take(fieldHeight)
	col.take(4)
	a.fit, a.components = col.take(fieldHeight).CutRight(48)
	a.components.Max.X -= 4
	col.take(6)
	a.list = col.rest
	return a
}

// curveSidebar lists the tracks, under the controls of the one that is shown.
func (e *editor) curveSidebar(area geom.Rect) {
	a, c := divideSidebar(area), &e.timeline.curves
	track, ok := e.curveTrack()
	if !ok {
		paint().fill(area, colorWell, rounding)
		paint().text(area, alignCenter, colorTextFaint, "No tracks")
		return
	}
	for i, cell := range cells(a.interpolation, len(effect.Interpolations), 2) {
		name, fill := effect.Interpolations[i], colorField
		if name == track.Interpolation {
			fill = colorSelection
		}
		if button(graph.Label(name), cell, fill) {
			track.Interpolation = name
			e.editTrack("Set interpolation", track.Track)
		}
	}
	e.componentSwitches(a.components, track)
	if hovering(a.fit) {
		e.tooltip("Fit the value range to the keys")
	}
	if button("Fit", a.fit, colorField) {
		c.fit(track.Track)
	}
	paint().fill(a.list, colorWell, rounding)
	scrolling("tracks", a.list.Inset(2, 2), func(col *column) {
		for i, t := range e.tracks() {
			imgui.PushIDInt(i)
			e.trackRow(col.take(trackRowHeight), t)
			imgui.PopID()
		}
	})
}

// componentSwitches show and hide the curves of a vector or a colour. One always stays.
func (e *editor) componentSwitches(area geom.Rect, track listedTrack) {
	c, p := &e.timeline.curves, paint()
	names := map[int]string{3: "XYZ", 4: "RGBA"}[track.Width()]
	if names == "" {
		p.text(area.Inset(4, 0), alignLeft, colorTextSoft, summary(track.ValueOn(e.clock.Frame), track.limits.unit))
		return
	}
	for i, cell := range cells(area, len(names), 2) {
		t, fill, ink := sense("component "+names[i:i+1], cell), axisColors[i].mix(colorPanel, 0.75), axisColors[i].mix(colorWhite, 0.3)
		if c.hidden[i] {
			fill, ink = colorWell, colorTextFaint
		}
		p.fill(cell, t.shade(fill), rounding)
		p.text(cell, alignCenter, ink, names[i:i+1])
		if t.hovered {
			e.tooltip("Show or hide this curve")
		}
		if t.clicked && (c.hidden[i] || len(c.components(track.Track)) > 1) {
			c.hidden[i] = !c.hidden[i]
			c.fit(track.Track)
		}
	}
}

// trackRow shows a track in the plot on a click, and its node in the inspector on a double click.
func (e *editor) trackRow(row geom.Rect, track listedTrack) {
	t, p := sense("track", row), paint()
	if t.pressed && track.ID != e.timeline.curves.track {
		e.timeline.curves.choose(track.ID)
		e.timeline.selection.keys = nil
	}
	if t.pressed && imgui.IsMouseDoubleClicked(leftButton) {
		e.canvas.Select(track.nodes[:min(len(track.nodes), 1)]...)
	}
	if track.ID == e.timeline.curves.track {
		p.fill(row, colorSelection, rounding)
	} else if t.hovered {
		p.fill(row, colorField, rounding)
	}
	mark, label := row.CutLeft(20)
	if track.Index(e.clock.Frame) >= 0 {
		p.diamond(mark.Center().Round(), 4.5, colorKey)
	} else {
		p.hollowDiamond(mark.Center().Round(), 4, colorKey)
	}
	label.Max.X -= 6
	label.Min.X += p.text(label, alignLeft, colorText, track.title) + 8
	p.text(label, alignRight, colorTextSoft, track.owner)
}
