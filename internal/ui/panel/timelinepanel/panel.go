// Package timelinepanel is the timeline: the transport, the ruler, the lanes of the cache and of keys,
// the layers and the curve editor.
package timelinepanel

import (
	"math"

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
	cacheLaneHeight = 5
	keyLaneHeight   = 20
	countLaneHeight = 34
	lanesHeight     = cacheLaneHeight + keyLaneHeight + countLaneHeight
	rulerHeight     = 22
	scrollerHeight  = 12
	// trackMargin leaves room for the playhead and the loop's handles at both ends.
	trackMargin = 14
	wheelZoom   = 1.3 // for each notch
)

// Panel is the timeline. It has the transport, and parts that each own their state and share a timeScale.
type Panel struct {
	timeScale

	Tracks Tracks
	Keys   KeyEditor
	ruler  ruler
	cache  cacheLanes
	curves curveEditor

	layers layerList
	names  layerNames
	bars   layerBars

	host      Host
	scrubbing bool
}

// Host is what the timeline asks of the window around it.
type Host struct {
	CurvesOpen, LayersOpen *bool // the layout's settings; the curves take the layers' place
	FrameSelection         func()
	Rename                 func(node string)
}

// Height returns the panel's height without the layers or the curve editor.
func Height() float32 { return transportHeight + rulerHeight + scrollerHeight + lanesHeight }

// Areas is where the parts of the panel lie. The track is the ruler, the lanes, and the curves or the layers.
type Areas struct {
	Transport, Track, Ruler, Lanes, Curves, Sidebar, Scroller geom.Rect
	Layers, Names                                             geom.Rect // in the place of the curves, and beside that
}

// Divide gives any height that the lanes leave to the layers or the curve editor.
func Divide(area geom.Rect) (a Areas) {
	a.Transport, area = area.Inset(8, 0).CutTop(transportHeight)
	a.Transport = a.Transport.Inset(0, 5)
	if area.Height() > rulerHeight+lanesHeight+scrollerHeight+1 {
		a.Sidebar, area = area.CutLeft(min(sidebarWidth, float32(int(area.Width()*0.4))))
		a.Sidebar.Max = a.Sidebar.Max.Shift(-8, -scrollerHeight)
	}
	a.Scroller, a.Track = area.CutBottom(scrollerHeight)
	a.Ruler, area = a.Track.CutTop(rulerHeight)
	a.Lanes, a.Curves = area.CutTop(lanesHeight)
	a.Layers, a.Names = a.Curves, across(a.Curves, a.Sidebar.Min.X, a.Sidebar.Max.X)
	return a
}

// New returns a timeline.
func New(ui *widget.Context, m *model.Model, host Host) *Panel {
	tl := &Panel{timeScale: timeScale{ui: ui, model: m}, host: host}
	tl.Reset()
	return tl
}

// Reset forgets the view and the selected keys, for another document.
func (tl *Panel) Reset() {
	scale := &tl.timeScale
	*tl = Panel{
		timeScale: timeScale{ui: tl.ui, model: tl.model},
		Tracks:    Tracks{model: tl.model},
		Keys:      KeyEditor{timeScale: scale, tracks: &tl.Tracks},
		ruler:     ruler{timeScale: scale},
		cache:     cacheLanes{timeScale: scale},
		curves:    curveEditor{timeScale: scale, tracks: &tl.Tracks, editor: &tl.Keys},
		layers:    layerList{model: tl.model},
		names:     layerNames{timeScale: scale, list: &tl.layers, host: tl.host},
		bars:      layerBars{timeScale: scale, list: &tl.layers},
		host:      tl.host,
	}
}

// Scrubbing reports whether the user is dragging the playhead.
func (tl *Panel) Scrubbing() bool { return tl.scrubbing }

// Bars returns the bars of the layers that are in view.
func (tl *Panel) Bars() []DrawnBar { return tl.bars.drawn }

// ToggleLayers shows the layers, in the place of the curve editor if that is open, or hides them.
func (tl *Panel) ToggleLayers() { *tl.host.LayersOpen, *tl.host.CurvesOpen = !tl.ShowsLayers(), false }

// ShowsLayers reports whether the layers are in view.
func (tl *Panel) ShowsLayers() bool { return *tl.host.LayersOpen && !*tl.host.CurvesOpen }

// ShowAll zooms out to the whole effect.
func (tl *Panel) ShowAll() { tl.view.ShowAll() }

// Picture says how the viewport's picture falls short of the document at the playhead.
type Picture struct {
	Marked   bool // in any way
	Outdated bool // it is from before an edit
}

// Show draws the panel, and reports whether the user has moved its view since, so that it needs drawing again.
// running says whether time is passing.
func (tl *Panel) Show(area geom.Rect, picture Picture, running bool) (moved bool) {
	tl.cache.outdated = picture.Outdated
	p, a := tl.ui.Paint(), Divide(area)
	p.Fill(area, theme.Panel, 0)
	tl.view.SetLast(tl.model.Clock.Last())
	tl.ruler.followPlayhead(running, tl.scrubbing)
	tl.Keys.followGraph()
	tl.wheelTimeline(a.Track)
	tl.scroller(a.Scroller)
	axis := tl.axis(a.Track)
	tl.cache.profile.Update(tl.model.Status.Cached, axis.Widened(trackMargin))
	p.Fill(a.Track, theme.Well, theme.Rounding)
	roomy := a.Curves.Height() > 1
	curves, layers := roomy && *tl.host.CurvesOpen, roomy && tl.ShowsLayers()
	tl.bars.drawn = tl.bars.drawn[:0]
	tl.ui.WithRegular(theme.SmallText, func() {
		if layers {
			tl.layers.follow()
			tl.names.show(a)
		}
		p.Clipped(a.Track, func() {
			tl.ruler.show(a, axis)
			// The lanes are sensed first, so they take the pointer before the loop's handles and scrubbing do.
			col := widget.Column{Rest: a.Lanes}
			tl.cache.cachedLane(col.Take(cacheLaneHeight), axis)
			tl.Keys.lane(col.Take(keyLaneHeight), axis)
			tl.cache.countLane(col.Take(countLaneHeight))
			if curves {
				tl.curves.show(a.Curves, axis)
			}
			if layers {
				tl.bars.show(a.Layers, axis)
			}
			tl.ruler.loopRange(a, axis)
			tl.dragTrack(a, axis)
			tl.ruler.playhead(a, axis, picture.Marked)
		})
		if curves {
			tl.curves.sidebar(a.Sidebar)
		}
	})
	tl.transportRow(a.Transport)
	return tl.axis(a.Track) != axis
}

func (tl *Panel) wheelTimeline(track geom.Rect) {
	const panStep = 60
	sideways, wheel := imgui.CurrentIO().MouseWheel()
	if !widget.Hovering(track) || *tl.host.CurvesOpen && tl.ui.Input.Holding(glfw.ModControl) { // that zooms the curves' values
		return
	}
	if tl.ui.Input.Holding(glfw.ModShift) {
		sideways, wheel = sideways+wheel, 0
	}
	view, axis := &tl.view, tl.axis(track)
	view.Pan(-float64(sideways) * panStep * axis.PerPixel())
	if wheel != 0 {
		view.Zoom(axis.At(widget.Pointer().X), math.Pow(wheelZoom, float64(wheel)))
	}
}

// dragTrack scrubs with the left button, and pans with the others or with Alt.
func (tl *Panel) dragTrack(a Areas, axis timeaxis.Axis) {
	touch := widget.SenseButtons("track", a.Track, widget.AnyButton)
	tl.scrubbing = touch.Held && imgui.IsMouseDown(widget.LeftButton) && !tl.ui.Input.Holding(glfw.ModAlt)
	switch {
	case tl.scrubbing:
		tl.model.Clock.Seek(tl.draggedFrame(axis, widget.Pointer().X))
	case touch.Held:
		tl.view.Pan(-float64(widget.PointerDelta().X) * axis.PerPixel())
	case touch.Hovered && a.Lanes.Contains(widget.Pointer()):
		tl.cache.countReading(a.Lanes, axis)
	case touch.Hovered && a.Ruler.Contains(widget.Pointer()):
		tl.ui.Tooltip("Drag to scrub  ·  Scroll to zoom\nRight-drag to pan")
	}
}
