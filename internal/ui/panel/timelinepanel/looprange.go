package timelinepanel

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/timeaxis"
	"mote/internal/ui/widget"
)

// loopHandleWidth is what is drawn; the pointer has more.
const loopHandleWidth = 7

// loopRange shades what the loop leaves out. Its handles are below the ruler, so that the ruler always scrubs.
func (r *ruler) loopRange(a Areas, axis timeaxis.Axis) {
	p, clock := r.ui.Paint(), &r.model.Clock
	in, out := clock.LoopRange()
	start, end := pixel(axis, float64(in)), pixel(axis, float64(out))
	ink := theme.TextFaint.Alpha(0.55)
	if clock.Loop && (in > 0 || out < clock.Last()) {
		ink = theme.TextSoft
		p.Fill(geom.Rect{Min: a.Track.Min, Max: geom.Pt(start, a.Track.Max.Y)}, theme.Panel.Alpha(0.55), 0)
		p.Fill(geom.Rect{Min: geom.Pt(end, a.Track.Min.Y), Max: a.Track.Max}, theme.Panel.Alpha(0.55), 0)
		p.Fill(geom.Sized(geom.Pt(start-1, a.Track.Min.Y), 1, a.Track.Height()), ink, 0)
		p.Fill(geom.Sized(geom.Pt(end, a.Track.Min.Y), 1, a.Track.Height()), ink, 0)
	}
	handle := func(left float32) geom.Rect {
		return geom.Sized(geom.Pt(left, a.Lanes.Max.Y-28), loopHandleWidth, 22)
	}
	if frame, ok := r.loopHandle("Loop start ([)", handle(start-loopHandleWidth), a.Track, axis, in, ink); ok {
		clock.SetIn(min(frame, out-1))
	}
	if frame, ok := r.loopHandle("Loop end (])", handle(end), a.Track, axis, out, ink); ok {
		clock.SetOut(max(frame, in+1))
	}
}

// loopHandle returns the frame that it is being dragged to, if it is.
func (r *ruler) loopHandle(help string, area, track geom.Rect, axis timeaxis.Axis, frame int, ink theme.Color) (int, bool) {
	t, p := widget.Sense(help, area.Inset(-3, -4)), r.ui.Paint()
	if t.Pressed {
		r.grip = widget.Pointer().X - axis.X(float64(frame))
	}
	if t.Held || t.Hovered && track.Contains(widget.Pointer()) {
		ink = theme.Text
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		r.ui.Tooltip(help + "\nShift+L loops the whole effect")
	}
	p.Fill(area, ink, 2.5)
	p.Fill(area.Inset(3, 6), theme.Well, 0)
	if !t.Held || !imgui.IsMouseDragging(widget.LeftButton, 1) {
		return 0, false
	}
	r.ui.Hint(r.model.TimeText(float64(frame)), theme.Text)
	return r.draggedFrame(axis, widget.Pointer().X-r.grip), true
}
