package ui

import (
	"math"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect/edit/keys"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/timeaxis"
	"mote/internal/ui/widget"
)

// curveEditor is the state of the plot under the lanes, which shows one track.
type curveEditor struct {
	track     keys.ID
	hidden    [4]bool // by component
	span      keys.Span
	steered   bool // the user has zoomed or panned the values, so the span no longer follows the keys
	component int  // the one last pressed, which is drawn in front
}

func (c *curveEditor) choose(id keys.ID) {
	if id != c.track {
		*c = curveEditor{track: id}
	}
}

// components returns those that are shown, from back to front.
func (c *curveEditor) components(t keys.Track) (shown []int) {
	for i := range t.Width() {
		if component := (c.component + 1 + i) % t.Width(); !c.hidden[component] || t.Width() == 1 {
			shown = append(shown, component)
		}
	}
	return shown
}

func (c *curveEditor) fit(t keys.Track) { c.span, c.steered = t.Fit(c.components(t)), false }

// curveTrack returns the track that the curve editor shows, or reports that the effect has none.
func (e *editor) curveTrack() (listedTrack, bool) {
	c := &e.timeline.curves
	if _, ok := e.listedTrack(c.track); !ok && len(e.tracks()) > 0 {
		c.choose(e.focusedTracks()[0].ID)
	}
	return e.listedTrack(c.track)
}

func componentColor(t keys.Track, component int) theme.Color {
	if t.Width() == 1 {
		return colorKey
	}
	return theme.AxisColors[component]
}

// curvePlot turns frames and values into places, and back.
type curvePlot struct {
	area geom.Rect
	axis timeaxis.Axis
	span keys.Span
}

func (p curvePlot) perPixel() float64 {
	return (p.span.High - p.span.Low) / float64(max(p.area.Height(), 1))
}

func (p curvePlot) y(value float64) float32 {
	const farthest = 1 << 15
	return p.area.Max.Y - float32(min(max((value-p.span.Low)/p.perPixel(), -farthest), farthest))
}

func (p curvePlot) valueAt(y float32) float64 {
	return p.span.Low + float64(p.area.Max.Y-y)*p.perPixel()
}

func (p curvePlot) marks(t keys.Track, components []int) (marks []keyMark) {
	for _, component := range components {
		for _, key := range t.Keys {
			if at := geom.Pt(pixel(p.axis, key.Time*t.FPS), p.y(key.Value[component])).Round(); p.area.Inset(-keyReach, -keyReach).Contains(at) {
				marks = append(marks, keyMark{at, []keys.Ref{{Track: t.ID, Frame: t.Frame(key)}}, component})
			}
		}
	}
	return marks
}

func (e *editor) curveEditor(area geom.Rect, axis timeaxis.Axis) {
	c, p := &e.timeline.curves, e.ui.Paint()
	p.Fill(geom.Sized(area.Min, area.Width(), 1), theme.Line, 0)
	track, ok := e.curveTrack()
	if !ok {
		p.Text(area, widget.AlignCenter, theme.TextFaint, "The curves of keyed inputs and parameters show here.")
		return
	}
	t, panning := e.senseKeys("curves", area, axis)
	if c.span == (keys.Span{}) || !t.Held && !c.steered && !c.span.Holds(track.Track, c.components(track.Track)) {
		c.fit(track.Track)
	}
	e.steerValues(curvePlot{area, axis, c.span}, panning)
	plot := curvePlot{area, axis, c.span}
	p.Clipped(area, func() {
		plot.paintGrid(e.ui)
		e.curveInput(t, plot, track)
		if track, ok = e.curveTrack(); ok {
			e.paintCurves(plot, track.Track)
		}
	})
}

// steerValues pans the values along with the time, and zooms them with Ctrl and the wheel.
func (e *editor) steerValues(plot curvePlot, panning bool) {
	c := &e.timeline.curves
	if by := float64(widget.PointerDelta().Y) * plot.perPixel(); panning && by != 0 {
		c.span, c.steered = keys.Span{Low: c.span.Low + by, High: c.span.High + by}, true
	}
	if _, wheel := imgui.CurrentIO().MouseWheel(); wheel != 0 && widget.Hovering(plot.area) && e.ui.Input.Holding(glfw.ModControl) {
		c.span, c.steered = c.span.Zoomed(plot.valueAt(widget.Pointer().Y), math.Pow(wheelZoom, float64(wheel))), true
	}
}

func (e *editor) curveInput(t widget.Touch, plot curvePlot, track listedTrack) {
	c, s := &e.timeline.curves, &e.timeline.selection
	marks := plot.marks(track.Track, c.components(track.Track))
	mark := nearestMark(marks, widget.Pointer())
	switch {
	case t.Pressed && mark == nil && imgui.IsMouseDoubleClicked(widget.LeftButton):
		e.addKeyAtPointer(plot, track)
	case t.Pressed:
		if e.pressKeys(mark); mark != nil {
			c.component = mark.component
		}
	case t.Held && s.dragging() && len(s.held) > 0:
		e.dragCurveKeys(plot, track)
	case t.Held && s.dragged:
		e.boxKeys(geom.Between(s.pressedAt, widget.Pointer()), marks)
	case t.Clicked:
		e.clickKeys(plot.axis)
	case t.Hovered && mark != nil:
		imgui.SetMouseCursor(imgui.MouseCursorHand)
		e.ui.Tooltip(e.describeKeys(mark.refs) + "\nHold Shift in a drag to keep to one axis")
	case t.Hovered:
		e.ui.Tooltip("Double-click to add a key\nCtrl+scroll to zoom the values")
	}
}

// addKeyAtPointer puts a key through the pointer on the nearest curve, and holds it for a drag.
func (e *editor) addKeyAtPointer(plot curvePlot, track listedTrack) {
	c, frame := &e.timeline.curves, e.nearestFrame(plot.axis.At(widget.Pointer().X))
	added, wanted := track.With(frame, track.ValueOn(frame)), plot.valueAt(widget.Pointer().Y)
	value, least := added.Keys[added.Index(frame)].Value, math.Inf(1)
	for _, component := range c.components(added) {
		if distance := math.Abs(value[component] - wanted); distance <= least {
			c.component, least = component, distance
		}
	}
	if least > keyReach*plot.perPixel() { // a click on the curve leaves it where it is
		added = added.Changed([]int{frame}, c.component, func(float64) float64 { return track.limits.Clamp(ramp.Round(wanted, plot.perPixel())) })
	}
	e.editTrack("Add key", added)
	e.timeline.selection.keys = nil
	e.pressKeys(&keyMark{at: widget.Pointer(), refs: []keys.Ref{{Track: track.ID, Frame: frame}}})
}

func (e *editor) dragCurveKeys(plot curvePlot, track listedTrack) {
	c, s := &e.timeline.curves, &e.timeline.selection
	by, moved := e.draggedBy(plot.axis), widget.Pointer().Sub(s.pressedAt)
	if e.ui.Input.Holding(glfw.ModShift) {
		if moved.X*moved.X > moved.Y*moved.Y {
			moved.Y = 0
		} else {
			by = 0
		}
	}
	e.dragKeys(by, func(t listedTrack, frames []int) keys.Track {
		if t.ID != track.ID || moved.Y == 0 {
			return t.Track
		}
		return t.Changed(frames, c.component, func(n float64) float64 {
			return t.limits.Clamp(ramp.Round(n-float64(moved.Y)*plot.perPixel(), plot.perPixel()))
		})
	})
	e.ui.Hint(e.describeKeys([]keys.Ref{{Track: track.ID, Frame: s.held[0].Frame + by}}), theme.Text)
}

func (p curvePlot) paintGrid(ui *widget.Context) {
	const markRoom = 28
	for _, value := range p.span.Marks(int(p.area.Height() / markRoom)) {
		y, ink := float32(math.Round(float64(p.y(value)))), theme.Line.Alpha(0.4)
		if value == 0 {
			ink = theme.Line
		}
		ui.Paint().Fill(geom.Sized(geom.Pt(p.area.Min.X, y), p.area.Width(), 1), ink, 0)
		if y-15 >= p.area.Min.Y {
			ui.Paint().Text(geom.Sized(geom.Pt(p.area.Min.X+trackMargin+8, y-15), 90, 14), widget.AlignLeft, theme.TextFaint, format.Number(value))
		}
	}
}

func (e *editor) paintCurves(plot curvePlot, track keys.Track) {
	const pace = 2 // pixels between samples
	var times []float64
	for x := plot.area.Min.X; x < plot.area.Max.X+pace; x += pace {
		times = append(times, plot.axis.At(x)/track.FPS)
	}
	from, to, gap := times[0], times[len(times)-1], pace*plot.axis.PerPixel()/track.FPS
	for _, key := range track.Keys { // so that corners are sharp and steps upright
		if key.Time > from && key.Time < to {
			times, from = append(times, key.Time-gap/100, key.Time), key.Time+gap
		}
	}
	slices.Sort(times)
	curve, values := track.Curve(), make([][]float64, len(times))
	for i, time := range times {
		values[i] = curve(time)
	}
	components, points := e.timeline.curves.components(track), make([]geom.Point, len(times))
	for _, component := range components {
		for i, time := range times {
			points[i] = geom.Pt(plot.axis.X(time*track.FPS), plot.y(values[i][component]))
		}
		e.ui.Paint().Path(componentColor(track, component), 1.6, points...)
	}
	marks := plot.marks(track, components)
	var hovered *keyMark
	if widget.Hovering(plot.area) {
		hovered = nearestMark(marks, widget.Pointer())
	}
	e.paintKeys(marks, hovered, func(i int) theme.Color { return componentColor(track, marks[i].component) })
}
