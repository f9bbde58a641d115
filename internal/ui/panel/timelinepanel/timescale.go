package timelinepanel

import (
	"math"
	"time"

	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/timeaxis"
	"mote/internal/ui/widget"
)

// timeScale is the stretch of the effect that is in view. The ruler, the lanes and the curves all share it.
type timeScale struct {
	ui    *widget.Context
	model *model.Model

	view   timeaxis.View
	slidAt time.Time // when a drag was last checked for being past an edge
}

// axis returns where the frames in view lie along a track.
func (ts *timeScale) axis(track geom.Rect) timeaxis.Axis {
	return ts.view.Across(track.Min.X+trackMargin, track.Max.X-trackMargin)
}

// scroller shows which part of the effect is in view, once that is not all of it.
func (ts *timeScale) scroller(area geom.Rect) {
	const leastWidth = 24
	view, last := &ts.view, float64(ts.model.Clock.Last())
	if !view.Zoomed() {
		return
	}
	from, to := view.Range()
	width := max(area.Width()*float32((to-from)/last), leastWidth)
	perPixel := (last - (to - from)) / float64(max(area.Width()-width, 1))
	t, ink := widget.Sense("timeline scroller", area), theme.FieldHot
	if along := widget.Pointer().X - area.Min.X - float32(from/perPixel); t.Pressed && (along < 0 || along > width) {
		view.Pan(float64(along-width/2) * perPixel)
	} else if t.Held {
		view.Pan(float64(widget.PointerDelta().X) * perPixel)
	}
	if t.Hovered || t.Held {
		ink = theme.TextFaint
	}
	from, _ = view.Range()
	ts.ui.Paint().Fill(geom.Sized(area.Min.Shift(float32(from/perPixel), 4), width, 4), ink, 2)
}

// draggedFrame returns the frame in view that is nearest to a place. Past an edge, the view slides that way.
func (ts *timeScale) draggedFrame(axis timeaxis.Axis, x float32) int {
	const pace, longestWait = 8, 50 * time.Millisecond // the overshoot is covered this many times a second
	inside := min(max(x, axis.Left), axis.Right)
	before := ts.view
	ts.view.Pan(float64(x-inside) * axis.PerPixel() * pace * min(ts.ui.Now.Sub(ts.slidAt), longestWait).Seconds())
	ts.slidAt = ts.ui.Now
	if x != inside && (ts.view != before || ts.view.Zoomed() && !ts.view.Shows(float64(ts.nearestFrame(axis.At(x))))) {
		ts.ui.RedrawBy(ts.ui.Now.Add(time.Second / 60))
	}
	return ts.nearestFrame(axis.At(inside))
}

func (ts *timeScale) nearestFrame(time float64) int {
	return min(max(int(math.Round(time)), 0), ts.model.Clock.Last())
}

// pixel returns the left of the column of pixels that a time falls in.
func pixel(axis timeaxis.Axis, frame float64) float32 {
	return float32(math.Round(float64(axis.X(frame))))
}
