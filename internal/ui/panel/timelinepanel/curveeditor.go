package timelinepanel

import (
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect/edit/keys"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/timeaxis"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/curveview"
)

// curveEditor is the plot under the lanes, which shows some tracks, and the sidebar that lists them all.
type curveEditor struct {
	*timeScale
	tracks *Tracks
	editor *KeyEditor

	// What a drag holds, if it is not keys.
	turn      *curveview.Turn // a tangent of the track in front
	stretch   *keys.Stretch   // an end of the selection
	reshaping bool            // the last press was on either, so its release is no click on the plot

	handles []trackHandle // as they were last drawn
}

// curvePlot turns frames and values into places, and back.
type curvePlot struct {
	Area geom.Rect
	Axis timeaxis.Axis
	Span keys.Span
}

func (p curvePlot) perPixel() float64 {
	return (p.Span.High - p.Span.Low) / float64(max(p.Area.Height(), 1))
}

// Y returns where a value lies on the screen.
func (p curvePlot) Y(value float64) float32 {
	const farthest = 1 << 15
	return p.Area.Max.Y - float32(min(max((value-p.Span.Low)/p.perPixel(), -farthest), farthest))
}

func (p curvePlot) valueAt(y float32) float64 {
	return p.Span.Low + float64(p.Area.Max.Y-y)*p.perPixel()
}

// view returns the plot as one over seconds.
func (p curvePlot) view(fps float64) curveview.View {
	return curveview.View{
		Area: p.Area, Low: p.Span.Low, High: p.Span.High,
		Left: p.Axis.At(p.Area.Min.X) / fps, Right: p.Axis.At(p.Area.Max.X) / fps,
	}
}

// of returns the plot with a track's values.
func (p curvePlot) of(t shownTrack) curvePlot { return curvePlot{p.Area, p.Axis, t.span} }

func (p curvePlot) marks(tracks ...shownTrack) (marks []keyMark) {
	for _, t := range tracks {
		for _, component := range t.components() {
			for _, key := range t.Keys {
				at := geom.Pt(pixel(p.Axis, key.Time*t.FPS), p.of(t).Y(key.Value[component])).Round()
				if p.Area.Inset(-keyReach, -keyReach).Contains(at) {
					marks = append(marks, keyMark{at, []keys.Ref{{Track: t.ID, Frame: t.Frame(key)}}, component})
				}
			}
		}
	}
	return marks
}

func (ce *curveEditor) show(area geom.Rect, axis timeaxis.Axis) {
	p, shown := ce.ui.Paint(), ce.tracks.shown()
	p.Fill(geom.Sized(area.Min, area.Width(), 1), theme.Line, 0)
	ce.handles = nil
	if len(shown) == 0 {
		p.Text(area, widget.AlignCenter, theme.TextFaint, "The curves of keyed inputs and parameters show here.")
		return
	}
	t, panning := ce.editor.sense("curves", area, axis)
	if !t.Held {
		ce.turn, ce.stretch = nil, nil
	}
	if c := &ce.tracks.chosen; !t.Held || c.stale {
		c.fit(shown)
	}
	plot := curvePlot{Area: area, Axis: axis}
	ce.steerValues(plot, shown, panning)
	p.Clipped(area, func() {
		ce.input(t, plot, shown)
		ce.paint(plot, ce.tracks.shown())
	})
}

// steerValues pans the values along with the time, and zooms them with Ctrl and the wheel.
func (ce *curveEditor) steerValues(plot curvePlot, shown []shownTrack, panning bool) {
	c := &ce.tracks.chosen
	_, wheel := imgui.CurrentIO().MouseWheel()
	for _, t := range shown {
		if by := float64(widget.PointerDelta().Y) * plot.of(t).perPixel(); panning && by != 0 {
			t.span, c.steered = keys.Span{Low: t.span.Low + by, High: t.span.High + by}, true
		}
		if wheel != 0 && widget.Hovering(plot.Area) && ce.ui.Input.Holding(glfw.ModControl) {
			t.span, c.steered = t.span.Zoomed(plot.of(t).valueAt(widget.Pointer().Y), math.Pow(wheelZoom, float64(wheel))), true
		}
	}
}

func (ce *curveEditor) input(t widget.Touch, plot curvePlot, shown []shownTrack) {
	s, marks := ce.editor, plot.marks(shown...)
	mark := nearestMark(marks, widget.Pointer())
	taken := ce.tangentInput(t, plot, shown, mark) || ce.stretchInput(t, plot, mark)
	if t.Pressed {
		ce.reshaping = taken
	}
	if taken || ce.reshaping && (t.Held || t.Released) {
		return
	}
	switch {
	case t.Pressed && mark == nil && imgui.IsMouseDoubleClicked(widget.LeftButton):
		ce.addKeyAtPointer(plot, shown)
	case t.Pressed:
		s.press(mark)
		if mark != nil {
			ce.tracks.chosen.views[mark.refs[0].Track].component = mark.component
		}
	case t.Held && s.dragging() && len(s.held) > 0:
		ce.drag(plot, shown[len(shown)-1])
	case t.Held && s.dragged:
		s.box(geom.Between(s.pressedAt, widget.Pointer()), marks)
	case t.Clicked:
		s.click(plot.Axis)
	case t.Hovered && mark != nil:
		imgui.SetMouseCursor(imgui.MouseCursorHand)
		ce.ui.Tooltip(s.describe(mark.refs) + "\nHold Shift in a drag to keep to one axis")
	case t.Hovered:
		ce.ui.Tooltip("Double-click to add a key\nCtrl+scroll to zoom the values")
	}
}

// addKeyAtPointer puts a key on the curve under the pointer, or else takes the nearest curve of the track in front
// through it. It holds the key for a drag.
func (ce *curveEditor) addKeyAtPointer(plot curvePlot, shown []shownTrack) {
	frame, y := ce.nearestFrame(plot.Axis.At(widget.Pointer().X)), widget.Pointer().Y
	track, nearest, least := shown[0], 0, math.Inf(1)
	for _, t := range shown {
		value := t.Tangents().At(float64(frame) / t.FPS)
		for _, component := range t.components() {
			distance := math.Abs(float64(plot.of(t).Y(value[component]) - y))
			if distance <= least && (distance <= keyReach || t.ID == ce.tracks.chosen.track) {
				track, nearest, least = t, component, distance
			}
		}
	}
	plot, track.component = plot.of(track), nearest
	added := track.Split(frame)
	if least > keyReach { // a click on the curve leaves it where it is
		wanted := track.Limits.Clamp(ramp.Round(plot.valueAt(y), plot.perPixel()))
		added = track.With(frame, track.ValueOn(frame)).Changed([]int{frame}, nearest, func(float64) float64 { return wanted })
	}
	ce.tracks.Edit("Add key", added)
	ce.editor.keys = nil
	ce.editor.press(&keyMark{at: widget.Pointer(), refs: []keys.Ref{{Track: track.ID, Frame: frame}}})
}

// drag moves the selected keys. Their values all go the same way on the screen, whatever their ranges.
func (ce *curveEditor) drag(plot curvePlot, front shownTrack) {
	s := ce.editor
	by, moved := s.draggedBy(plot.Axis), widget.Pointer().Sub(s.pressedAt)
	if ce.ui.Input.Holding(glfw.ModShift) {
		if moved.X*moved.X > moved.Y*moved.Y {
			moved.Y = 0
		} else {
			by = 0
		}
	}
	s.drag(by, func(t ListedTrack, frames []int) keys.Track {
		view, component := ce.tracks.chosen.views[t.ID], min(front.component, t.Width()-1)
		if view == nil || moved.Y == 0 || t.Width() > 1 && (front.Width() == 1 || view.hidden[component]) {
			return t.Track
		}
		perPixel := curvePlot{Area: plot.Area, Span: view.span}.perPixel()
		return t.Changed(frames, component, func(n float64) float64 {
			return t.Limits.Clamp(ramp.Round(n-float64(moved.Y)*perPixel, perPixel))
		})
	})
	ce.ui.Hint(s.describe([]keys.Ref{{Track: front.ID, Frame: s.held[0].Frame + by}}), theme.Text)
}
