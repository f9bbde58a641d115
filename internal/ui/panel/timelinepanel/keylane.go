package timelinepanel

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

// KeyLaneHeight is the height of the lane of keys.
const KeyLaneHeight = 20

// keyLane shows a diamond for each frame with keys. Those of the selected nodes are bright, and are the ones
// that a gesture takes where others share their frame.
func (tl *Panel) keyLane(area geom.Rect, axis timeaxis.Axis) {
	p := tl.ui.Paint()
	p.Fill(area.Inset(0, 1), theme.Panel.Alpha(0.6), 0)
	if len(tl.tracks()) == 0 {
		p.Text(
			area.Inset(trackMargin+8, 0),
			widget.AlignLeft,
			theme.TextFaint.Alpha(0.7),
			"No keys. Click the diamond beside an input to animate it.",
		)
		return
	}
	tl.keyLaneInput(area, axis)
	marks, focused := tl.laneMarks(area, axis)
	var hovered *keyMark
	if widget.Hovering(area) {
		hovered = nearestMark(marks, geom.Pt(widget.Pointer().X, area.Center().Y))
	}
	tl.paintKeys(marks, hovered, func(i int) theme.Color {
		if i < len(marks)-focused {
			return theme.Key.Mix(theme.Well, 0.6)
		}
		return theme.Key
	})
}

// laneMarks returns the marks in view, and how many at the end are of the focused tracks.
func (tl *Panel) laneMarks(area geom.Rect, axis timeaxis.Axis) (marks []keyMark, focused int) {
	byFrame := func(tracks []ListedTrack) map[int][]keys.Ref {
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
	front, back := byFrame(tl.focusedTracks()), byFrame(tl.tracks())
	maps.DeleteFunc(back, func(frame int, _ []keys.Ref) bool { return front[frame] != nil })
	for _, refs := range []map[int][]keys.Ref{back, front} {
		for _, frame := range slices.Sorted(maps.Keys(refs)) {
			marks = append(marks, keyMark{at: geom.Pt(Pixel(axis, float64(frame)), area.Center().Y), refs: refs[frame]})
		}
	}
	return marks, len(front)
}

func (tl *Panel) keyLaneInput(area geom.Rect, axis timeaxis.Axis) {
	s := &tl.selection
	t, _ := tl.senseKeys("key lane", area, axis)
	marks, _ := tl.laneMarks(area, axis)
	mark := nearestMark(marks, geom.Pt(widget.Pointer().X, area.Center().Y))
	switch {
	case t.Pressed:
		tl.pressKeys(mark)
		if mark != nil && imgui.IsMouseDoubleClicked(widget.LeftButton) {
			tl.model.Clock.Step(mark.refs[0].Frame - tl.model.Clock.Frame)
		}
	case t.Held && s.dragging() && len(s.held) > 0:
		by := tl.draggedBy(axis)
		tl.dragKeys(by, func(t ListedTrack, _ []int) keys.Track { return t.Track })
		tl.ui.Hint(tl.model.TimeText(float64(s.held[0].Frame+by)), theme.Text)
	case t.Held && s.dragged:
		tl.boxKeys(geom.Between(geom.Pt(s.pressedAt.X, area.Min.Y), geom.Pt(widget.Pointer().X, area.Max.Y)), marks)
	case t.Clicked:
		tl.clickKeys(axis)
	case t.Hovered && mark != nil:
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		tl.ui.Tooltip(tl.describeKeys(mark.refs))
	case t.Hovered:
		tl.ui.Tooltip("Drag to select keys")
	}
}

func (tl *Panel) describeKeys(refs []keys.Ref) string {
	lines := []string{tl.model.TimeText(float64(refs[0].Frame))}
	for _, ref := range refs {
		if t, ok := tl.Track(ref.Track); ok {
			lines = append(lines, t.name()+": "+format.Summary(t.ValueOn(ref.Frame), t.Limits.Unit))
		}
	}
	return strings.Join(lines, "\n")
}

func iconPreviousKey(p widget.Painter, at geom.Point, c theme.Color) {
	p.Diamond(at.Shift(4, 0), 4.5, c)
	p.Path(c, 1.5, at.Shift(-3, -4), at.Shift(-7, 0), at.Shift(-3, 4))
}

func iconNextKey(p widget.Painter, at geom.Point, c theme.Color) {
	p.Diamond(at.Shift(-4, 0), 4.5, c)
	p.Path(c, 1.5, at.Shift(3, -4), at.Shift(7, 0), at.Shift(3, 4))
}

// keyButtons go to the keys either side of the playhead, and open the curve editor.
func (tl *Panel) keyButtons(row geom.Rect) {
	jump := func(help string, symbol widget.Icon, direction int) {
		var cell geom.Rect
		ink := theme.TextFaint.Alpha(0.5)
		if _, found := tl.neighborKey(direction); found {
			ink = theme.Key
		}
		cell, row = row.CutLeft(28)
		if tl.ui.IconButton(help, cell, symbol, ink) {
			tl.JumpToKey(direction)
		}
	}
	jump("Previous key (,)", iconPreviousKey, -1)
	jump("Next key (.)", iconNextKey, 1)
	fill := theme.Field
	if *tl.curvesOpen {
		fill = theme.Selection
	}
	if widget.Hovering(row) {
		tl.ui.Tooltip("Curve editor (Shift+C)")
	}
	if tl.ui.Button("Curves", row.Inset(4, 2), fill) {
		*tl.curvesOpen = !*tl.curvesOpen
	}
}
