package timelinepanel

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

// curveEditor is the plot under the lanes, which shows one track, and the sidebar that lists them all.
type curveEditor struct {
	*timeScale
	tracks *Tracks
	editor *KeyEditor
}

// chosenCurve is the track that the curve editor shows, and how.
type chosenCurve struct {
	track     keys.ID
	hidden    [4]bool // by component
	span      keys.Span
	steered   bool // the user has zoomed or panned the values, so the span no longer follows the keys
	component int  // the one last pressed, which is drawn in front
}

func (c *chosenCurve) choose(id keys.ID) {
	if id != c.track {
		*c = chosenCurve{track: id}
	}
}

// components returns those that are shown, from back to front.
func (c *chosenCurve) components(t keys.Track) (shown []int) {
	for i := range t.Width() {
		if component := (c.component + 1 + i) % t.Width(); !c.hidden[component] || t.Width() == 1 {
			shown = append(shown, component)
		}
	}
	return shown
}

func (c *chosenCurve) fit(t keys.Track) { c.span, c.steered = t.Fit(c.components(t)), false }

func componentColor(t keys.Track, component int) theme.Color {
	if t.Width() == 1 {
		return theme.Key
	}
	return theme.AxisColors[component]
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

func (p curvePlot) marks(t keys.Track, components []int) (marks []keyMark) {
	for _, component := range components {
		for _, key := range t.Keys {
			at := geom.Pt(pixel(p.Axis, key.Time*t.FPS), p.Y(key.Value[component])).Round()
			if p.Area.Inset(-keyReach, -keyReach).Contains(at) {
				marks = append(marks, keyMark{at, []keys.Ref{{Track: t.ID, Frame: t.Frame(key)}}, component})
			}
		}
	}
	return marks
}

func (ce *curveEditor) show(area geom.Rect, axis timeaxis.Axis) {
	c, p := &ce.tracks.chosen, ce.ui.Paint()
	p.Fill(geom.Sized(area.Min, area.Width(), 1), theme.Line, 0)
	track, ok := ce.tracks.shown()
	if !ok {
		p.Text(area, widget.AlignCenter, theme.TextFaint, "The curves of keyed inputs and parameters show here.")
		return
	}
	t, panning := ce.editor.sense("curves", area, axis)
	if c.span == (keys.Span{}) || !t.Held && !c.steered && !c.span.Holds(track.Track, c.components(track.Track)) {
		c.fit(track.Track)
	}
	ce.steerValues(curvePlot{area, axis, c.span}, panning)
	plot := curvePlot{area, axis, c.span}
	p.Clipped(area, func() {
		plot.paintGrid(ce.ui)
		ce.input(t, plot, track)
		track, ok = ce.tracks.shown()
		if ok {
			ce.paint(plot, track.Track)
		}
	})
}

// steerValues pans the values along with the time, and zooms them with Ctrl and the wheel.
func (ce *curveEditor) steerValues(plot curvePlot, panning bool) {
	c := &ce.tracks.chosen
	if by := float64(widget.PointerDelta().Y) * plot.perPixel(); panning && by != 0 {
		c.span, c.steered = keys.Span{Low: c.span.Low + by, High: c.span.High + by}, true
	}
	if _, wheel := imgui.CurrentIO().MouseWheel(); wheel != 0 && widget.Hovering(plot.Area) && ce.ui.Input.Holding(glfw.ModControl) {
		c.span, c.steered = c.span.Zoomed(plot.valueAt(widget.Pointer().Y), math.Pow(wheelZoom, float64(wheel))), true
	}
}

func (ce *curveEditor) input(t widget.Touch, plot curvePlot, track ListedTrack) {
	c, s := &ce.tracks.chosen, ce.editor
	marks := plot.marks(track.Track, c.components(track.Track))
	mark := nearestMark(marks, widget.Pointer())
	switch {
	case t.Pressed && mark == nil && imgui.IsMouseDoubleClicked(widget.LeftButton):
		ce.addKeyAtPointer(plot, track)
	case t.Pressed:
		ce.editor.press(mark)
		if mark != nil {
			c.component = mark.component
		}
	case t.Held && s.dragging() && len(s.held) > 0:
		ce.drag(plot, track)
	case t.Held && s.dragged:
		ce.editor.box(geom.Between(s.pressedAt, widget.Pointer()), marks)
	case t.Clicked:
		ce.editor.click(plot.Axis)
	case t.Hovered && mark != nil:
		imgui.SetMouseCursor(imgui.MouseCursorHand)
		ce.ui.Tooltip(ce.editor.describe(mark.refs) + "\nHold Shift in a drag to keep to one axis")
	case t.Hovered:
		ce.ui.Tooltip("Double-click to add a key\nCtrl+scroll to zoom the values")
	}
}

// addKeyAtPointer puts a key through the pointer on the nearest curve, and holds it for a drag.
func (ce *curveEditor) addKeyAtPointer(plot curvePlot, track ListedTrack) {
	c, frame := &ce.tracks.chosen, ce.nearestFrame(plot.Axis.At(widget.Pointer().X))
	added, wanted := track.With(frame, track.ValueOn(frame)), plot.valueAt(widget.Pointer().Y)
	value, least := added.Keys[added.Index(frame)].Value, math.Inf(1)
	for _, component := range c.components(added) {
		if distance := math.Abs(value[component] - wanted); distance <= least {
			c.component, least = component, distance
		}
	}
	if least > keyReach*plot.perPixel() { // a click on the curve leaves it where it is
		added = added.Changed(
			[]int{frame},
			c.component,
			func(float64) float64 { return track.Limits.Clamp(ramp.Round(wanted, plot.perPixel())) },
		)
	}
	ce.tracks.Edit("Add key", added)
	ce.editor.keys = nil
	ce.editor.press(&keyMark{at: widget.Pointer(), refs: []keys.Ref{{Track: track.ID, Frame: frame}}})
}

func (ce *curveEditor) drag(plot curvePlot, track ListedTrack) {
	c, s := &ce.tracks.chosen, ce.editor
	by, moved := ce.editor.draggedBy(plot.Axis), widget.Pointer().Sub(s.pressedAt)
	if ce.ui.Input.Holding(glfw.ModShift) {
		if moved.X*moved.X > moved.Y*moved.Y {
			moved.Y = 0
		} else {
			by = 0
		}
	}
	ce.editor.drag(by, func(t ListedTrack, frames []int) keys.Track {
		if t.ID != track.ID || moved.Y == 0 {
			return t.Track
		}
		return t.Changed(frames, c.component, func(n float64) float64 {
			return t.Limits.Clamp(ramp.Round(n-float64(moved.Y)*plot.perPixel(), plot.perPixel()))
		})
	})
	ce.ui.Hint(ce.editor.describe([]keys.Ref{{Track: track.ID, Frame: s.held[0].Frame + by}}), theme.Text)
}

func (p curvePlot) paintGrid(ui *widget.Context) {
	const markRoom = 28
	for _, value := range p.Span.Marks(int(p.Area.Height() / markRoom)) {
		y, ink := float32(math.Round(float64(p.Y(value)))), theme.Line.Alpha(0.4)
		if value == 0 {
			ink = theme.Line
		}
		ui.Paint().Fill(geom.Sized(geom.Pt(p.Area.Min.X, y), p.Area.Width(), 1), ink, 0)
		if y-15 >= p.Area.Min.Y {
			ui.Paint().Text(
				geom.Sized(geom.Pt(p.Area.Min.X+trackMargin+8, y-15), 90, 14),
				widget.AlignLeft,
				theme.TextFaint,
				format.Number(value),
			)
		}
	}
}

func (ce *curveEditor) paint(plot curvePlot, track keys.Track) {
	const pace = 2 // pixels between samples
	var times []float64
	for x := plot.Area.Min.X; x < plot.Area.Max.X+pace; x += pace {
		times = append(times, plot.Axis.At(x)/track.FPS)
	}
	from, to, gap := times[0], times[len(times)-1], pace*plot.Axis.PerPixel()/track.FPS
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
	components, points := ce.tracks.chosen.components(track), make([]geom.Point, len(times))
	for _, component := range components {
		for i, time := range times {
			points[i] = geom.Pt(plot.Axis.X(time*track.FPS), plot.Y(values[i][component]))
		}
		ce.ui.Paint().Path(componentColor(track, component), 1.6, points...)
	}
	marks := plot.marks(track, components)
	var hovered *keyMark
	if widget.Hovering(plot.Area) {
		hovered = nearestMark(marks, widget.Pointer())
	}
	ce.editor.paint(marks, hovered, func(i int) theme.Color { return componentColor(track, marks[i].component) })
}
