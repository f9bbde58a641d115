// Package timelinepanel is the timeline: the transport, the ruler, the lanes of the cache and of keys, and the curve editor.
package timelinepanel

import (
	"math"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/timeaxis"
	"mote/internal/ui/widget"
)

// Sizes in units of layout, and the pace of zooming.
const (
	transportHeight = 38
	CacheLaneHeight = 5
	rulerHeight     = 22
	scrollerHeight  = 12
	// trackMargin leaves room for the playhead and the loop's handles at both ends.
	trackMargin = 14
	wheelZoom   = 1.3 // for each notch
)

// Panel is the state of the timeline, apart from the clock's.
type Panel struct {
	ui    *widget.Context
	model *model.Model

	View      timeaxis.View
	Profile   timeaxis.Profile
	Scrubbing bool
	followed  float64   // the playhead's time when it was last drawn
	slidAt    time.Time // when a drag was last checked for being past an edge
	grip      float32   // from the key or the loop's handle that is held to the pointer
	panning   bool      // the press on the keys was one that pans

	list       trackList
	selection  keySelection
	curves     curveEditor
	curvesOpen *bool
	picture    Picture
}

// lane is a strip under the ruler, on the same axis. What it senses comes before the loop's handles and scrubbing.
type lane struct {
	height float32
	show   func(tl *Panel, area geom.Rect, axis timeaxis.Axis)
}

// lanes are listed from the top. The panel is as tall as they need.
var lanes = []lane{{CacheLaneHeight, (*Panel).cacheLane}, {KeyLaneHeight, (*Panel).keyLane}, {34, (*Panel).countLane}}

func lanesHeight() (height float32) {
	for _, l := range lanes {
		height += l.height
	}
	return height
}

// Height returns the panel's height without the curve editor.
func Height() float32 { return transportHeight + rulerHeight + scrollerHeight + lanesHeight() }

// Areas is where the parts of the panel lie. The track is the ruler, the lanes and the curves.
type Areas struct{ Transport, Track, Ruler, Lanes, Curves, Sidebar, Scroller geom.Rect }

// Divide gives any height that the lanes leave to the curve editor.
func Divide(area geom.Rect) (a Areas) {
	a.Transport, area = area.Inset(8, 0).CutTop(transportHeight)
	a.Transport = a.Transport.Inset(0, 5)
	if area.Height() > rulerHeight+lanesHeight()+scrollerHeight+1 {
		a.Sidebar, area = area.CutLeft(min(sidebarWidth, float32(int(area.Width()*0.4))))
		a.Sidebar.Max = a.Sidebar.Max.Shift(-8, -scrollerHeight)
	}
	a.Scroller, a.Track = area.CutBottom(scrollerHeight)
	a.Ruler, area = a.Track.CutTop(rulerHeight)
	a.Lanes, a.Curves = area.CutTop(lanesHeight())
	return a
}

// Axis returns where the frames in view lie along a track.
func (tl *Panel) Axis(track geom.Rect) timeaxis.Axis {
	return tl.View.Across(track.Min.X+trackMargin, track.Max.X-trackMargin)
}

// New returns a timeline. curvesOpen says whether the curve editor is open, which the window's layout also needs to know.
func New(ui *widget.Context, m *model.Model, curvesOpen *bool) *Panel {
	return &Panel{ui: ui, model: m, curvesOpen: curvesOpen}
}

// Reset forgets the view and the selected keys, for another document.
func (tl *Panel) Reset() { *tl = *New(tl.ui, tl.model, tl.curvesOpen) }

// Picture says how the viewport's picture falls short of the document at the playhead.
type Picture struct {
	Marked   bool // in any way
	Outdated bool // it is from before an edit
}

// Show draws the panel, and reports whether the user has moved its view since, so that it needs drawing again.
// running says whether time is passing.
func (tl *Panel) Show(area geom.Rect, picture Picture, running bool) (moved bool) {
	tl.picture = picture
	p, a := tl.ui.Paint(), Divide(area)
	p.Fill(area, theme.Panel, 0)
	tl.View.SetLast(tl.model.Clock.Last())
	tl.followPlayhead(running)
	tl.followGraph()
	tl.wheelTimeline(a.Track)
	tl.timelineScroller(a.Scroller)
	axis := tl.Axis(a.Track)
	tl.Profile.Update(tl.model.Status.Cached, axis.Widened(trackMargin))
	p.Fill(a.Track, theme.Well, theme.Rounding)
	tl.ui.WithRegular(theme.SmallText, func() {
		p.Clipped(a.Track, func() {
			tl.ruler(a, axis)
			col := widget.Column{Rest: a.Lanes}
			for _, l := range lanes {
				l.show(tl, col.Take(l.height), axis)
			}
			if a.Curves.Height() > 1 {
				tl.showCurves(a.Curves, axis)
			}
			tl.loopRange(a, axis)
			tl.dragTrack(a, axis)
			tl.playhead(a, axis)
		})
		if a.Curves.Height() > 1 {
			tl.curveSidebar(a.Sidebar)
		}
	})
	tl.transportRow(a.Transport)
	return tl.Axis(a.Track) != axis
}

// followPlayhead keeps the playhead in view, unless it is playing where the user has chosen not to look.
func (tl *Panel) followPlayhead(running bool) {
	now := tl.model.Clock.Position()
	if now != tl.followed && !tl.Scrubbing && (!running || tl.View.Shows(tl.followed)) {
		tl.View.Reveal(now)
	}
	tl.followed = now
}

func (tl *Panel) wheelTimeline(track geom.Rect) {
	const panStep = 60
	sideways, wheel := imgui.CurrentIO().MouseWheel()
	if !widget.Hovering(track) || *tl.curvesOpen && tl.ui.Input.Holding(glfw.ModControl) { // that zooms the curves' values
		return
	}
	if tl.ui.Input.Holding(glfw.ModShift) {
		sideways, wheel = sideways+wheel, 0
	}
	view, axis := &tl.View, tl.Axis(track)
	view.Pan(-float64(sideways) * panStep * axis.PerPixel())
	if wheel != 0 {
		view.Zoom(axis.At(widget.Pointer().X), math.Pow(wheelZoom, float64(wheel)))
	}
}

// timelineScroller shows which part of the effect is in view, once that is not all of it.
func (tl *Panel) timelineScroller(area geom.Rect) {
	const leastWidth = 24
	view, last := &tl.View, float64(tl.model.Clock.Last())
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
	tl.ui.Paint().Fill(geom.Sized(area.Min.Shift(float32(from/perPixel), 4), width, 4), ink, 2)
}

// dragTrack scrubs with the left button, and pans with the others or with Alt.
func (tl *Panel) dragTrack(a Areas, axis timeaxis.Axis) {
	touch := widget.SenseButtons("track", a.Track, widget.AnyButton)
	tl.Scrubbing = touch.Held && imgui.IsMouseDown(widget.LeftButton) && !tl.ui.Input.Holding(glfw.ModAlt)
	switch {
	case tl.Scrubbing:
		tl.model.Clock.Seek(tl.draggedFrame(axis, widget.Pointer().X))
	case touch.Held:
		tl.View.Pan(-float64(widget.PointerDelta().X) * axis.PerPixel())
	case touch.Hovered && a.Lanes.Contains(widget.Pointer()):
		tl.countReading(a.Lanes, axis)
	case touch.Hovered:
		tl.ui.Tooltip("Drag to scrub  ·  Scroll to zoom\nRight-drag to pan")
	}
}

// draggedFrame returns the frame in view that is nearest to a place. Past an edge, the view slides that way.
func (tl *Panel) draggedFrame(axis timeaxis.Axis, x float32) int {
	const pace, longestWait = 8, 50 * time.Millisecond // the overshoot is covered this many times a second
	inside := min(max(x, axis.Left), axis.Right)
	before := tl.View
	tl.View.Pan(float64(x-inside) * axis.PerPixel() * pace * min(tl.ui.Now.Sub(tl.slidAt), longestWait).Seconds())
	tl.slidAt = tl.ui.Now
	if x != inside && (tl.View != before || tl.View.Zoomed() && !tl.View.Shows(float64(tl.nearestFrame(axis.At(x))))) {
		tl.ui.RedrawBy(tl.ui.Now.Add(time.Second / 60))
	}
	return tl.nearestFrame(axis.At(inside))
}

func (tl *Panel) nearestFrame(time float64) int {
	return min(max(int(math.Round(time)), 0), tl.model.Clock.Last())
}

// Pixel returns the left of the column of pixels that a time falls in.
func Pixel(axis timeaxis.Axis, frame float64) float32 {
	return float32(math.Round(float64(axis.X(frame))))
}

func (tl *Panel) ruler(a Areas, axis timeaxis.Axis) {
	const labelRoom = 64
	p, marks := tl.ui.Paint(), axis.SecondMarks(labelRoom, tl.model.Session.Document().FPS)
	if tl.model.InFrames {
		marks = axis.FrameMarks(labelRoom)
	}
	tag := tl.playheadTag(a, axis)
	p.FillTop(a.Ruler, theme.Node, theme.Rounding)
	for _, mark := range marks {
		x := Pixel(axis, mark.Frame)
		if mark.Label == "" {
			p.Fill(geom.Sized(geom.Pt(x, a.Ruler.Max.Y-4), 1, 4), theme.TextFaint.Alpha(0.4), 0)
			continue
		}
		p.Fill(geom.Sized(geom.Pt(x, a.Ruler.Min.Y+6), 1, rulerHeight-6), theme.TextFaint.Alpha(0.55), 0)
		p.Fill(geom.Sized(geom.Pt(x, a.Lanes.Min.Y), 1, a.Track.Max.Y-a.Lanes.Min.Y), theme.Line.Alpha(0.4), 0)
		label := geom.Sized(geom.Pt(x+5, a.Ruler.Min.Y+2), tl.ui.TextWidth(mark.Label), 16)
		if label.Min.X > a.Ruler.Min.X && label.Max.X < a.Ruler.Max.X && !label.Overlaps(tag) {
			p.Text(label, widget.AlignLeft, theme.TextSoft, mark.Label)
		}
	}
}

// playheadTag is empty when the playhead is out of view.
func (tl *Panel) playheadTag(a Areas, axis timeaxis.Axis) geom.Rect {
	x := Pixel(axis, tl.model.Clock.Position())
	if x < a.Track.Min.X || x > a.Track.Max.X {
		return geom.Rect{}
	}
	width := max(float32(int(tl.ui.TextWidth(tl.model.TimeText(tl.model.Clock.Position()))/2))*2+12, 22)
	return geom.Sized(geom.Pt(min(max(x-width/2, a.Track.Min.X), a.Track.Max.X-width), a.Ruler.Min.Y+2), width, rulerHeight-5)
}

// playhead carries its time, and is amber and hollow while the picture is not of that time.
func (tl *Panel) playhead(a Areas, axis timeaxis.Axis) {
	p, x, tag := tl.ui.Paint(), Pixel(axis, tl.model.Clock.Position()), tl.playheadTag(a, axis)
	if tag == (geom.Rect{}) {
		return
	}
	ink, face, letters := theme.Accent, theme.Accent, theme.Shadow
	if tl.picture.Marked {
		ink, face, letters = theme.Warning, theme.Well, theme.Warning
	}
	p.Fill(geom.Rect{Min: geom.Pt(x-1, tag.Max.Y), Max: geom.Pt(x+1, a.Track.Max.Y)}, ink, 0)
	p.Fill(tag, face, theme.Rounding)
	p.Outline(tag, ink, theme.Rounding, 1)
	tl.ui.WithMedium(
		theme.SmallText,
		func() { p.Text(tag, widget.AlignCenter, letters, tl.model.TimeText(tl.model.Clock.Position())) },
	)
}
