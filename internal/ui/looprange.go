package ui

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/timeaxis"
)

// loopHandleWidth is what is drawn; the pointer has more.
const loopHandleWidth = 7

// loopRange shades what the loop leaves out. Its handles are below the ruler, so that the ruler always scrubs.
func (e *editor) loopRange(a timelineAreas, axis timeaxis.Axis) {
	p, clock := paint(), &e.clock
	in, out := clock.LoopRange()
	start, end := pixel(axis, float64(in)), pixel(axis, float64(out))
	ink := colorTextFaint.alpha(0.55)
	if clock.Loop && (in > 0 || out < clock.Last()) {
		ink = colorTextSoft
		p.fill(geom.Rect{Min: a.track.Min, Max: geom.Pt(start, a.track.Max.Y)}, colorPanel.alpha(0.55), 0)
		p.fill(geom.Rect{Min: geom.Pt(end, a.track.Min.Y), Max: a.track.Max}, colorPanel.alpha(0.55), 0)
		p.fill(geom.Sized(geom.Pt(start-1, a.track.Min.Y), 1, a.track.Height()), ink, 0)
		p.fill(geom.Sized(geom.Pt(end, a.track.Min.Y), 1, a.track.Height()), ink, 0)
	}
	handle := func(left float32) geom.Rect {
		return geom.Sized(geom.Pt(left, a.lanes.Max.Y-28), loopHandleWidth, 22)
	}
	if frame, ok := e.loopHandle("Loop start ([)", handle(start-loopHandleWidth), a.track, axis, in, ink); ok {
		clock.SetIn(min(frame, out-1))
	}
	if frame, ok := e.loopHandle("Loop end (])", handle(end), a.track, axis, out, ink); ok {
		clock.SetOut(max(frame, in+1))
	}
}

// loopHandle returns the frame that it is being dragged to, if it is.
func (e *editor) loopHandle(help string, area, track geom.Rect, axis timeaxis.Axis, frame int, ink color) (int, bool) {
	t, p := sense(help, area.Inset(-3, -4)), paint()
	if t.pressed {
		e.timeline.grip = pointer().X - axis.X(float64(frame))
	}
	if t.held || t.hovered && track.Contains(pointer()) {
		ink = colorText
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		e.tooltip(help + "\nShift+L loops the whole effect")
	}
	p.fill(area, ink, 2.5)
	p.fill(area.Inset(3, 6), colorWell, 0)
	if !t.held || !imgui.IsMouseDragging(leftButton, 1) {
		return 0, false
	}
	e.hint(e.timeText(float64(frame)), colorText)
	return e.draggedFrame(axis, pointer().X-e.timeline.grip), true
}
