package ui

import (
	"maps"
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect/edit/keys"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/timeaxis"
	"mote/internal/ui/widget"
)

const keyLaneHeight = 20

// keyLane shows a diamond for each frame with keys. Those of the selected nodes are bright, and are the ones
// that a gesture takes where others share their frame.
func (e *editor) keyLane(area geom.Rect, axis timeaxis.Axis) {
	p := e.ui.Paint()
	p.Fill(area.Inset(0, 1), theme.Panel.Alpha(0.6), 0)
	if len(e.tracks()) == 0 {
		p.Text(area.Inset(trackMargin+8, 0), widget.AlignLeft, theme.TextFaint.Alpha(0.7), "No keys. Click the diamond beside an input to animate it.")
		return
	}
	e.keyLaneInput(area, axis)
	marks, focused := e.laneMarks(area, axis)
	var hovered *keyMark
	if widget.Hovering(area) {
		hovered = nearestMark(marks, geom.Pt(widget.Pointer().X, area.Center().Y))
	}
	e.paintKeys(marks, hovered, func(i int) theme.Color {
		if i < len(marks)-focused {
			return colorKey.Mix(theme.Well, 0.6)
		}
		return colorKey
	})
}

// laneMarks returns the marks in view, and how many at the end are of the focused tracks.
func (e *editor) laneMarks(area geom.Rect, axis timeaxis.Axis) (marks []keyMark, focused int) {
	byFrame := func(tracks []listedTrack) map[int][]keys.Ref {
		refs := map[int][]keys.Ref{}
		for _, t := range tracks {
			for _, key := range t.Keys {
				frame := t.Frame(key)
				if x := axis.X(float64(frame)); x >= area.Min.X && x <= area.Max.X {
					refs[frame] = append(refs[frame], keys.Ref{Track: t.ID, Frame: frame})
				}
			}
		}
		return refs
	}
	front, back := byFrame(e.focusedTracks()), byFrame(e.tracks())
	maps.DeleteFunc(back, func(frame int, _ []keys.Ref) bool { return front[frame] != nil })
	for _, refs := range []map[int][]keys.Ref{back, front} {
		for _, frame := range slices.Sorted(maps.Keys(refs)) {
			marks = append(marks, keyMark{at: geom.Pt(pixel(axis, float64(frame)), area.Center().Y), refs: refs[frame]})
		}
	}
	return marks, len(front)
}

func (e *editor) keyLaneInput(area geom.Rect, axis timeaxis.Axis) {
	s := &e.timeline.selection
	t, _ := e.senseKeys("key lane", area, axis)
	marks, _ := e.laneMarks(area, axis)
	mark := nearestMark(marks, geom.Pt(widget.Pointer().X, area.Center().Y))
	switch {
	case t.Pressed:
		if e.pressKeys(mark); mark != nil && imgui.IsMouseDoubleClicked(widget.LeftButton) {
			e.model.Clock.Step(mark.refs[0].Frame - e.model.Clock.Frame)
		}
	case t.Held && s.dragging() && len(s.held) > 0:
		by := e.draggedBy(axis)
		e.dragKeys(by, func(t listedTrack, _ []int) keys.Track { return t.Track })
		e.ui.Hint(e.model.TimeText(float64(s.held[0].Frame+by)), theme.Text)
	case t.Held && s.dragged:
		e.boxKeys(geom.Between(geom.Pt(s.pressedAt.X, area.Min.Y), geom.Pt(widget.Pointer().X, area.Max.Y)), marks)
	case t.Clicked:
		e.clickKeys(axis)
	case t.Hovered && mark != nil:
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		e.ui.Tooltip(e.describeKeys(mark.refs))
	case t.Hovered:
		e.ui.Tooltip("Drag to select keys")
	}
}

func (e *editor) describeKeys(refs []keys.Ref) string {
	lines := []string{e.model.TimeText(float64(refs[0].Frame))}
	for _, ref := range refs {
		if t, ok := e.listedTrack(ref.Track); ok {
			lines = append(lines, t.name()+": "+format.Summary(t.ValueOn(ref.Frame), t.limits.Unit))
		}
	}
	return strings.Join(lines, "\n")
}

func iconPreviousKey(p widget.Painter, at geom.Point, c theme.Color) {
	paintDiamond(p, at.Shift(4, 0), 4.5, c)
	p.Path(c, 1.5, at.Shift(-3, -4), at.Shift(-7, 0), at.Shift(-3, 4))
}

func iconNextKey(p widget.Painter, at geom.Point, c theme.Color) {
	paintDiamond(p, at.Shift(-4, 0), 4.5, c)
	p.Path(c, 1.5, at.Shift(3, -4), at.Shift(7, 0), at.Shift(3, 4))
}

// keyButtons go to the keys either side of the playhead, and open the curve editor.
func (e *editor) keyButtons(row geom.Rect) {
	jump := func(help string, symbol widget.Icon, direction int) {
		var cell geom.Rect
		ink := theme.TextFaint.Alpha(0.5)
		if _, found := e.neighborKey(direction); found {
			ink = colorKey
		}
		if cell, row = row.CutLeft(28); e.ui.IconButton(help, cell, symbol, ink) {
			e.jumpToKey(direction)
		}
	}
	jump("Previous key (,)", iconPreviousKey, -1)
	jump("Next key (.)", iconNextKey, 1)
	fill := theme.Field
	if e.layout.curves {
		fill = theme.Selection
	}
	if widget.Hovering(row) {
		e.ui.Tooltip("Curve editor (Shift+C)")
	}
	if e.ui.Button("Curves", row.Inset(4, 2), fill) {
		e.layout.curves = !e.layout.curves
	}
}
