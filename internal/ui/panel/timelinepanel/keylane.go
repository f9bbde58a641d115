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

// lane shows a diamond for each frame with keys. Those of the selected nodes are bright, and are the ones
// that a gesture takes where others share their frame.
func (s *KeyEditor) lane(area geom.Rect, axis timeaxis.Axis) {
	p := s.ui.Paint()
	p.Fill(area.Inset(0, 1), theme.Panel.Alpha(0.6), 0)
	if len(s.tracks.all()) == 0 {
		p.Text(
			area.Inset(trackMargin+8, 0),
			widget.AlignLeft,
			theme.TextFaint.Alpha(0.7),
			"No keys. Click the diamond beside an input to animate it.",
		)
		return
	}
	s.laneInput(area, axis)
	marks, focused := s.laneMarks(area, axis)
	var hovered *keyMark
	if widget.Hovering(area) {
		hovered = nearestMark(marks, geom.Pt(widget.Pointer().X, area.Center().Y))
	}
	s.paint(marks, hovered, func(i int) theme.Color {
		if i < len(marks)-focused {
			return theme.Key.Mix(theme.Well, 0.6)
		}
		return theme.Key
	})
}

// laneMarks returns the marks in view, and how many at the end are of the focused tracks.
func (s *KeyEditor) laneMarks(area geom.Rect, axis timeaxis.Axis) (marks []keyMark, focused int) {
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
	front, back := byFrame(s.tracks.focused()), byFrame(s.tracks.all())
	maps.DeleteFunc(back, func(frame int, _ []keys.Ref) bool { return front[frame] != nil })
	for _, refs := range []map[int][]keys.Ref{back, front} {
		for _, frame := range slices.Sorted(maps.Keys(refs)) {
			marks = append(marks, keyMark{at: geom.Pt(pixel(axis, float64(frame)), area.Center().Y), refs: refs[frame]})
		}
	}
	return marks, len(front)
}

func (s *KeyEditor) laneInput(area geom.Rect, axis timeaxis.Axis) {
	t, _ := s.sense("key lane", area, axis)
	marks, _ := s.laneMarks(area, axis)
	mark := nearestMark(marks, geom.Pt(widget.Pointer().X, area.Center().Y))
	switch {
	case t.Pressed:
		s.press(mark)
		if mark != nil && imgui.IsMouseDoubleClicked(widget.LeftButton) {
			s.model.Clock.Step(mark.refs[0].Frame - s.model.Clock.Frame)
		}
	case t.Held && s.dragging() && len(s.held) > 0:
		by := s.draggedBy(axis)
		s.drag(by, func(t ListedTrack, _ []int) keys.Track { return t.Track })
		s.ui.Hint(s.model.TimeText(float64(s.held[0].Frame+by)), theme.Text)
	case t.Held && s.dragged:
		s.box(geom.Between(geom.Pt(s.pressedAt.X, area.Min.Y), geom.Pt(widget.Pointer().X, area.Max.Y)), marks)
	case t.Clicked:
		s.click(axis)
	case t.Hovered && mark != nil:
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		s.ui.Tooltip(s.describe(mark.refs))
	case t.Hovered:
		s.ui.Tooltip("Drag to select keys")
	}
}

func (s *KeyEditor) describe(refs []keys.Ref) string {
	lines := []string{s.model.TimeText(float64(refs[0].Frame))}
	for _, ref := range refs {
		if t, ok := s.tracks.Find(ref.Track); ok {
			lines = append(lines, t.name()+": "+format.Summary(t.ValueOn(ref.Frame), t.Limits.Unit))
		}
	}
	return strings.Join(lines, "\n")
}
