package timelinepanel

import (
	"fmt"
	"maps"
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect/edit/keys"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// selectedFrames returns the first and the last frame with a selected key, and whether they differ.
func (ce *curveEditor) selectedFrames() (ends [2]int, apart bool) {
	ends = [2]int{math.MaxInt, math.MinInt}
	for _, t := range ce.tracks.all() {
		if len(ce.editor.keys) == 0 {
			break
		}
		if frames := ce.editor.keys.Frames(t.Track); len(frames) > 0 {
			ends = [2]int{min(ends[0], frames[0]), max(ends[1], frames[len(frames)-1])}
		}
	}
	return ends, ends[0] < ends[1]
}

// grip returns the handle at the first end of a selection (0) or at the last (1). It lies outside the selection.
func (p curvePlot) grip(ends [2]int, end int) geom.Rect {
	const width, height = 8, 16
	return geom.Sized(geom.Pt(pixel(p.Axis, float64(ends[end]))+float32(end-1)*(width-1), p.Area.Min.Y+3), width, height)
}

// stretchInput scales the selection in time by the grips at its ends, and reports whether the pointer is theirs.
func (ce *curveEditor) stretchInput(t widget.Touch, plot curvePlot, mark *keyMark) bool {
	s := ce.editor
	if ce.stretch != nil {
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		if s.dragging() {
			ce.stretchTo(ce.draggedFrame(plot.Axis, widget.Pointer().X-s.grip))
		}
		return true
	}
	if mark != nil || !t.Hovered || t.Held && !t.Pressed {
		return false
	}
	ends, apart := ce.selectedFrames()
	for end, frame := range ends {
		if !apart || !plot.grip(ends, end).Inset(-3, -3).Contains(widget.Pointer()) {
			continue
		}
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		ce.ui.Tooltip("Drag to scale the selected keys in time")
		if t.Pressed {
			s.pressedAt, s.pressedTracks, s.before, s.dragged = widget.Pointer(), ce.tracks.all(), maps.Clone(s.keys), false
			s.grip = widget.Pointer().X - pixel(plot.Axis, float64(frame))
			ce.stretch = &keys.Stretch{Pivot: ends[1-end], From: frame}
		}
		return true
	}
	return false
}

// stretchTo takes the held end of the selection to a frame, but not as far as the other end.
func (ce *curveEditor) stretchTo(frame int) {
	s, by := ce.editor, *ce.stretch
	by.To = min(frame, by.Pivot-1)
	if by.From > by.Pivot {
		by.To = max(frame, by.Pivot+1)
	}
	stretch := func(t ListedTrack, frames []int) keys.Track { return t.Stretched(frames, by) }
	ce.model.Edit(s.change("Scale keys", s.pressedTracks, s.before, stretch))
	s.keys = s.before.Stretched(by)
	length := math.Abs(float64(by.To - by.Pivot))
	ce.ui.Hint(fmt.Sprintf("%s  ·  %.0f%%", ce.model.TimeText(length), 100*length/math.Abs(float64(by.From-by.Pivot))), theme.Text)
}

// paintStretch marks the time that the selection covers, with a grip at each end.
func (ce *curveEditor) paintStretch(plot curvePlot) {
	ends, apart := ce.selectedFrames()
	if !apart {
		return
	}
	p, first, last := ce.ui.Paint(), plot.grip(ends, 0), plot.grip(ends, 1)
	from, to := max(first.Max.X-1, plot.Area.Min.X-1), min(last.Min.X+1, plot.Area.Max.X+1)
	if from < to {
		p.Fill(geom.Between(geom.Pt(from, plot.Area.Min.Y), geom.Pt(to, plot.Area.Max.Y)), theme.Accent.Alpha(0.06), 0)
		p.Fill(geom.Sized(geom.Pt(from, first.Min.Y), to-from, 2), theme.Accent.Alpha(0.6), 0)
	}
	for _, grip := range []geom.Rect{first, last} {
		ink := theme.Accent
		if widget.Hovering(grip.Inset(-3, -3)) {
			ink = ink.Mix(theme.White, 0.4)
		}
		p.Fill(grip, ink, 2)
		p.Fill(grip.Inset(3, 4), theme.Well.Alpha(0.6), 0)
	}
}
