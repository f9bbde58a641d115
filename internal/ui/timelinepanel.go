package ui

import (
	"math"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/timeaxis"
	"mote/internal/ui/widget"
)

const (
	transportHeight = 38
	rulerHeight     = 22
	scrollerHeight  = 12
	// trackMargin leaves room for the playhead and the loop's handles at both ends.
	trackMargin = 14
	wheelZoom   = 1.3 // for each notch
)

// timelinePanel is the state of the timeline, apart from the clock's.
type timelinePanel struct {
	view      timeaxis.View
	profile   timeaxis.Profile
	scrubbing bool
	followed  float64   // the playhead's time when it was last drawn
	slidAt    time.Time // when a drag was last checked for being past an edge
	grip      float32   // from the key or the loop's handle that is held to the pointer
	panning   bool      // the press on the keys was one that pans

	list        trackList
	selection   keySelection
	curves      curveEditor
	firstKeyRow int // of the keys that the inspector lists
}

// lane is a strip under the ruler, on the same axis. What it senses comes before the loop's handles and scrubbing.
type lane struct {
	height float32
	show   func(e *editor, area geom.Rect, axis timeaxis.Axis)
}

// lanes are listed from the top. The panel is as tall as they need.
var lanes = []lane{{5, (*editor).cacheLane}, {keyLaneHeight, (*editor).keyLane}, {34, (*editor).countLane}}

func lanesHeight() (height float32) {
	for _, l := range lanes {
		height += l.height
	}
	return height
}

// timelineHeight returns the panel's height in a window of some size.
func (l layout) timelineHeight(window geom.Point) float32 {
	height := transportHeight + rulerHeight + scrollerHeight + lanesHeight()
	if l.curves {
		height += float32(int(window.Y * l.curvesShare))
	}
	return height
}

// timelineAreas is where the parts of the panel lie. The track is the ruler, the lanes and the curves.
type timelineAreas struct{ transport, track, ruler, lanes, curves, sidebar, scroller geom.Rect }

// divideTimeline gives any height that the lanes leave to the curve editor.
func divideTimeline(area geom.Rect) (a timelineAreas) {
	a.transport, area = area.Inset(8, 0).CutTop(transportHeight)
	a.transport = a.transport.Inset(0, 5)
	if area.Height() > rulerHeight+lanesHeight()+scrollerHeight+1 {
		a.sidebar, area = area.CutLeft(min(sidebarWidth, float32(int(area.Width()*0.4))))
		a.sidebar.Max = a.sidebar.Max.Shift(-8, -scrollerHeight)
	}
	a.scroller, a.track = area.CutBottom(scrollerHeight)
	a.ruler, area = a.track.CutTop(rulerHeight)
	a.lanes, a.curves = area.CutTop(lanesHeight())
	return a
}

func (t *timelinePanel) axis(track geom.Rect) timeaxis.Axis {
	return t.view.Across(track.Min.X+trackMargin, track.Max.X-trackMargin)
}

func (e *editor) timelinePanel(area geom.Rect) {
	t, p, a := &e.timeline, e.ui.Paint(), divideTimeline(area)
	p.Fill(area, theme.Panel, 0)
	t.view.SetLast(e.model.Clock.Last())
	e.followPlayhead()
	e.followGraph()
	e.wheelTimeline(a.track)
	e.timelineScroller(a.scroller)
	axis := t.axis(a.track)
	t.profile.Update(e.model.Status.Cached, axis.Widened(trackMargin))
	p.Fill(a.track, theme.Well, theme.Rounding)
	e.ui.WithRegular(theme.SmallText, func() {
		p.Clipped(a.track, func() {
			e.ruler(a, axis)
			col := widget.Column{Rest: a.lanes}
			for _, l := range lanes {
				l.show(e, col.Take(l.height), axis)
			}
			if a.curves.Height() > 1 {
				e.curveEditor(a.curves, axis)
			}
			e.loopRange(a, axis)
			e.dragTrack(a, axis)
			e.playhead(a, axis)
		})
		if a.curves.Height() > 1 {
			e.curveSidebar(a.sidebar)
		}
	})
	e.transportRow(a.transport)
	e.unshown = e.unshown || t.axis(a.track) != axis
}

// followPlayhead keeps the playhead in view, unless it is playing where the user has chosen not to look.
func (e *editor) followPlayhead() {
	t, now := &e.timeline, e.model.Clock.Position()
	if now != t.followed && !t.scrubbing && (!e.running() || t.view.Shows(t.followed)) {
		t.view.Reveal(now)
	}
	t.followed = now
}

func (e *editor) wheelTimeline(track geom.Rect) {
	const panStep = 60
	sideways, wheel := imgui.CurrentIO().MouseWheel()
	if !widget.Hovering(track) || e.layout.curves && e.ui.Input.Holding(glfw.ModControl) { // that zooms the curves' values
		return
	}
	if e.ui.Input.Holding(glfw.ModShift) {
		sideways, wheel = sideways+wheel, 0
	}
	view, axis := &e.timeline.view, e.timeline.axis(track)
	if view.Pan(-float64(sideways) * panStep * axis.PerPixel()); wheel != 0 {
		view.Zoom(axis.At(widget.Pointer().X), math.Pow(wheelZoom, float64(wheel)))
	}
}

// timelineScroller shows which part of the effect is in view, once that is not all of it.
func (e *editor) timelineScroller(area geom.Rect) {
	const leastWidth = 24
	view, last := &e.timeline.view, float64(e.model.Clock.Last())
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
	e.ui.Paint().Fill(geom.Sized(area.Min.Shift(float32(from/perPixel), 4), width, 4), ink, 2)
}

// dragTrack scrubs with the left button, and pans with the others or with Alt.
func (e *editor) dragTrack(a timelineAreas, axis timeaxis.Axis) {
	t := &e.timeline
	touch := widget.SenseButtons("track", a.track, widget.AnyButton)
	t.scrubbing = touch.Held && imgui.IsMouseDown(widget.LeftButton) && !e.ui.Input.Holding(glfw.ModAlt)
	switch {
	case t.scrubbing:
		e.model.Clock.Seek(e.draggedFrame(axis, widget.Pointer().X))
	case touch.Held:
		t.view.Pan(-float64(widget.PointerDelta().X) * axis.PerPixel())
	case touch.Hovered && a.lanes.Contains(widget.Pointer()):
		e.countReading(a.lanes, axis)
	case touch.Hovered:
		e.ui.Tooltip("Drag to scrub  ·  Scroll to zoom\nRight-drag to pan")
	}
}

// draggedFrame returns the frame in view that is nearest to a place. Past an edge, the view slides that way.
func (e *editor) draggedFrame(axis timeaxis.Axis, x float32) int {
	const pace, longestWait = 8, 50 * time.Millisecond // the overshoot is covered this many times a second
	t, inside := &e.timeline, min(max(x, axis.Left), axis.Right)
	before := t.view
	t.view.Pan(float64(x-inside) * axis.PerPixel() * pace * min(e.ui.Now.Sub(t.slidAt), longestWait).Seconds())
	if t.slidAt = e.ui.Now; x != inside && (t.view != before || t.view.Zoomed() && !t.view.Shows(float64(e.nearestFrame(axis.At(x))))) {
		e.ui.RedrawBy(e.ui.Now.Add(time.Second / 60))
	}
	return e.nearestFrame(axis.At(inside))
}

func (e *editor) nearestFrame(time float64) int {
	return min(max(int(math.Round(time)), 0), e.model.Clock.Last())
}

// pixel returns the left of the column of pixels that a time falls in.
func pixel(axis timeaxis.Axis, frame float64) float32 {
	return float32(math.Round(float64(axis.X(frame))))
}

func (e *editor) ruler(a timelineAreas, axis timeaxis.Axis) {
	const labelRoom = 64
	p, marks := e.ui.Paint(), axis.SecondMarks(labelRoom, e.model.Session.Document().FPS)
	if e.model.InFrames {
		marks = axis.FrameMarks(labelRoom)
	}
	tag := e.playheadTag(a, axis)
	p.FillTop(a.ruler, theme.Node, theme.Rounding)
	for _, mark := range marks {
		x := pixel(axis, mark.Frame)
		if mark.Label == "" {
			p.Fill(geom.Sized(geom.Pt(x, a.ruler.Max.Y-4), 1, 4), theme.TextFaint.Alpha(0.4), 0)
			continue
		}
		p.Fill(geom.Sized(geom.Pt(x, a.ruler.Min.Y+6), 1, rulerHeight-6), theme.TextFaint.Alpha(0.55), 0)
		p.Fill(geom.Sized(geom.Pt(x, a.lanes.Min.Y), 1, a.track.Max.Y-a.lanes.Min.Y), theme.Line.Alpha(0.4), 0)
		label := geom.Sized(geom.Pt(x+5, a.ruler.Min.Y+2), e.ui.TextWidth(mark.Label), 16)
		if label.Min.X > a.ruler.Min.X && label.Max.X < a.ruler.Max.X && !label.Overlaps(tag) {
			p.Text(label, widget.AlignLeft, theme.TextSoft, mark.Label)
		}
	}
}

// playheadTag is empty when the playhead is out of view.
func (e *editor) playheadTag(a timelineAreas, axis timeaxis.Axis) geom.Rect {
	x := pixel(axis, e.model.Clock.Position())
	if x < a.track.Min.X || x > a.track.Max.X {
		return geom.Rect{}
	}
	width := max(float32(int(e.ui.TextWidth(e.model.TimeText(e.model.Clock.Position()))/2))*2+12, 22)
	return geom.Sized(geom.Pt(min(max(x-width/2, a.track.Min.X), a.track.Max.X-width), a.ruler.Min.Y+2), width, rulerHeight-5)
}

// playhead carries its time, and is amber and hollow while the picture is not of that time.
func (e *editor) playhead(a timelineAreas, axis timeaxis.Axis) {
	p, x, tag := e.ui.Paint(), pixel(axis, e.model.Clock.Position()), e.playheadTag(a, axis)
	if tag == (geom.Rect{}) {
		return
	}
	ink, face, letters := theme.Accent, theme.Accent, theme.Shadow
	if e.freshness.mark != current {
		ink, face, letters = theme.Warning, theme.Well, theme.Warning
	}
	p.Fill(geom.Rect{Min: geom.Pt(x-1, tag.Max.Y), Max: geom.Pt(x+1, a.track.Max.Y)}, ink, 0)
	p.Fill(tag, face, theme.Rounding)
	p.Outline(tag, ink, theme.Rounding, 1)
	e.ui.WithMedium(theme.SmallText, func() { p.Text(tag, widget.AlignCenter, letters, e.model.TimeText(e.model.Clock.Position())) })
}
