package timelinepanel

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect/edit/layers"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/timeaxis"
	"mote/internal/ui/widget"
)

// layerBars selects and drags the bars of the layers. A bar is selected when its emitter is, in the graph.
type layerBars struct {
	*timeScale
	list *layerList

	drawn []DrawnBar
	barGesture
}

// DrawnBar is where a bar was in the last frame, without its tail.
type DrawnBar struct {
	Name string
	Area geom.Rect
}

// barGesture is what the pointer has done since it was pressed.
type barGesture struct {
	pressedAt    geom.Point
	pressedFrame float64
	pressedY     float32 // below the first lane
	before       []string
	adding       bool

	held    *layers.Bar // nil beside the bars
	grip    layers.Grip
	drag    *layers.Drag
	refusal error
	reached int // the frame that the drag last made an edit for

	dragged, panning, cancelled bool
}

func (b *layerBars) show(area geom.Rect, axis timeaxis.Axis) {
	p := b.ui.Paint()
	p.Fill(geom.Sized(area.Min, area.Width(), 1), theme.Line, 0)
	if len(b.list.lanes) == 0 {
		b.ui.EmptyPage(area, "No layers. Each system that you add gets a row here.")
		return
	}
	t := widget.SenseButtons("layer bars", area, widget.AnyButton)
	hovered, grip := b.at(area, axis)
	if !t.Hovered || t.Held && !t.Pressed {
		hovered = nil
	}
	b.input(t, area, axis, hovered, grip)
	painter := barPainter{Painter: p, timeScale: b.timeScale, axis: axis}
	p.Clipped(area, func() {
		first, end := b.list.inView(area)
		for i := first; i < end; i++ {
			lane, place := b.list.lanes[i], b.list.place(area, i)
			if lane.odd {
				p.Fill(place, theme.White.Alpha(0.025), 0)
			}
			if lane.bar == nil {
				p.Text(place.Inset(trackMargin+8, 0), widget.AlignLeft, theme.TextFaint.Alpha(0.7), "No emitter")
				continue
			}
			shape := b.shapeOf(lane.bar, axis)
			painter.bar(lane, shape, place, b.list.sheet.Locked(lane.bar, layers.Whole) != nil)
			if lane.bar == hovered && b.list.sheet.Locked(hovered, grip) == nil {
				painter.handle(barShape{shape.start, shape.stop, b.tailGrip(hovered, shape, axis)}, grip, place)
			}
			body := geom.Between(geom.Pt(shape.start, place.Min.Y), geom.Pt(shape.stop, place.Max.Y))
			b.drawn = append(b.drawn, DrawnBar{lane.bar.Name, body})
		}
		if t.Held && b.boxing() {
			p.Fill(b.box(area, axis), theme.Accent.Alpha(0.14), 0)
			p.Outline(b.box(area, axis), theme.Accent.Alpha(0.7), 0, 1)
		}
	})
}

// barShape is where the ends of a bar lie along the axis. A single burst stops where it starts.
// What lies in the prewarm is at the timeline's start.
type barShape struct{ start, stop, end float32 }

func (b *layerBars) shapeOf(bar *layers.Bar, axis timeaxis.Axis) barShape {
	doc := b.model.Session.Document()
	x := func(seconds float64) float32 { return pixel(axis, max(seconds, 0)*doc.FPS) }
	switch {
	case bar.Idle() && bar.Parent != "":
		return barShape{x(0), x(0), x(0)}
	case bar.Idle() && !bar.Lasts():
		return barShape{x(bar.Start), x(bar.Start), x(bar.Start)}
	case !bar.Lasts():
		return barShape{x(bar.Start), x(bar.Last), x(bar.End())}
	}
	stop := x(max(min(bar.Stop, doc.Duration), bar.Start))
	if bar.Idle() {
		return barShape{x(bar.Start), stop, stop}
	}
	return barShape{x(bar.Start), stop, x(bar.End())}
}

// tailGrip returns where a tail is gripped: at its end, or on the arrow of one that runs off the timeline.
func (b *layerBars) tailGrip(bar *layers.Bar, s barShape, axis timeaxis.Axis) float32 {
	if b.list.sheet.TailIsCut(bar) {
		doc := b.model.Session.Document()
		return min(s.end, pixel(axis, doc.Duration*doc.FPS)+trackMargin/2)
	}
	return s.end
}

// at returns the bar under the pointer, and the part of it.
func (b *layerBars) at(area geom.Rect, axis timeaxis.Axis) (*layers.Bar, layers.Grip) {
	const reach = 5
	at := widget.Pointer()
	if !area.Contains(at) {
		return nil, layers.Whole
	}
	first, end := b.list.between(area, at.Y, at.Y)
	if first == end || b.list.lanes[first].bar == nil {
		return nil, layers.Whole
	}
	bar := b.list.lanes[first].bar
	s := b.shapeOf(bar, axis)
	// The middle of even a short bar shifts it.
	inward, trims := min((s.stop-s.start)/4, reach), bar.Lasts() && bar.Parent == ""
	tail := b.tailGrip(bar, s, axis)
	switch {
	case at.X < s.start-reach || at.X > max(s.stop, s.end)+reach:
		return nil, layers.Whole
	case trims && at.X < s.start+inward:
		return bar, layers.Start
	case trims && at.X > s.stop-inward && at.X <= s.stop+inward+1:
		return bar, layers.Stop
	case !bar.Idle() && at.X > max(tail-reach, s.start+2) && at.X <= tail+reach:
		return bar, layers.Tail
	}
	return bar, layers.Whole
}

func (b *layerBars) input(t widget.Touch, area geom.Rect, axis timeaxis.Axis, hovered *layers.Bar, grip layers.Grip) {
	switch {
	case t.Pressed:
		b.press(area, axis, hovered, grip)
	case t.Held && b.panning:
		b.view.Pan(-float64(widget.PointerDelta().X) * axis.PerPixel())
		b.list.scrollBy(-widget.PointerDelta().Y, area)
	case t.Held && !b.cancelled && b.ui.Input.Take(glfw.KeyEscape):
		b.cancelled = true
		b.model.Session.History.CancelGesture()
		if b.held == nil || b.adding {
			b.model.Canvas.Select(b.before...)
		}
	case t.Held && !b.cancelled:
		b.hold(area, axis)
	case t.Clicked && !b.dragged && !b.panning && !b.cancelled:
		b.click(axis)
	case t.Held:
	case hovered != nil:
		b.explain(hovered, grip)
	case t.Hovered:
		b.ui.Tooltip("Drag to select bars  ·  Scroll to zoom\nRight-drag to pan")
	}
}

func (b *layerBars) press(area geom.Rect, axis timeaxis.Axis, bar *layers.Bar, grip layers.Grip) {
	at := widget.Pointer()
	b.barGesture = barGesture{
		pressedAt: at, pressedFrame: axis.At(at.X), pressedY: at.Y - b.list.top(area), before: b.selection(),
		adding: b.ui.Input.Holding(glfw.ModShift | glfw.ModControl), held: bar, grip: grip, reached: math.MinInt,
		panning: !imgui.IsMouseDown(widget.LeftButton) || b.ui.Input.Holding(glfw.ModAlt),
	}
	if bar == nil || b.panning || b.adding {
		return
	}
	if bar.Node != "" && !b.model.Canvas.IsSelected(bar.Node) {
		b.model.Canvas.Select(bar.Node)
	}
	// A group node stands for all its bars, but when it alone is selected they can still be dragged one by one.
	var others []*layers.Bar
	if bar.Node != "" && len(b.selection()) > 1 {
		others = slices.DeleteFunc(b.list.sheet.Bars(), func(other *layers.Bar) bool { return !b.model.Canvas.IsSelected(other.Node) })
	}
	b.drag, b.refusal = b.list.sheet.Begin(bar, grip, others)
}

func (b *layerBars) boxing() bool {
	return b.dragged && !b.panning && !b.cancelled && (b.held == nil || b.adding)
}

func (b *layerBars) box(area geom.Rect, axis timeaxis.Axis) geom.Rect {
	return geom.Between(geom.Pt(axis.X(b.pressedFrame), b.list.top(area)+b.pressedY), widget.Pointer())
}

func (b *layerBars) hold(area geom.Rect, axis timeaxis.Axis) {
	b.dragged = b.dragged || widget.Pointer().Distance(b.pressedAt) > 3
	switch {
	case !b.dragged:
	case b.boxing():
		b.selectBox(area, axis)
	case b.refusal != nil:
		b.ui.Hint(format.Sentence(b.refusal.Error())+".", theme.Warning)
	default:
		b.move(axis)
	}
}

func (b *layerBars) selectBox(area geom.Rect, axis timeaxis.Axis) {
	const pace = 0.25 // of the distance past the edge, in each frame
	y, scroll := widget.Pointer().Y, b.list.scroll
	b.list.scrollBy((y-min(max(y, area.Min.Y), area.Max.Y))*pace, area)
	if b.list.scroll != scroll {
		b.ui.RedrawBy(b.ui.Now.Add(time.Second / 60))
	}
	var ids []string
	if b.adding {
		ids = slices.Clone(b.before)
	}
	box := b.box(area, axis)
	first, end := b.list.between(area, box.Min.Y, box.Max.Y)
	for _, lane := range b.list.lanes[first:end] {
		if lane.bar == nil || lane.bar.Node == "" {
			continue
		}
		if s := b.shapeOf(lane.bar, axis); s.start <= box.Max.X && max(s.stop, s.end) >= box.Min.X {
			ids = append(ids, lane.bar.Node)
		}
	}
	b.model.Canvas.Select(ids...)
}

// move takes the grip as far as the pointer has gone. Each edit starts again from the document as it was at the press.
func (b *layerBars) move(axis timeaxis.Axis) {
	x, fps, last := widget.Pointer().X, b.model.Session.Document().FPS, b.model.Clock.Last()
	b.draggedFrame(axis, x) // slides the view
	if b.view.Zoomed() {
		x = min(max(x, axis.Left-trackMargin), axis.Right+trackMargin)
	}
	from := b.drag.From() * fps
	frame := max(int(math.Round(from+axis.At(x)-b.pressedFrame)), -b.model.Session.Document().PrewarmSteps())
	if b.grip == layers.Whole || b.grip == layers.Start {
		frame = min(frame, max(last, int(from)))
	}
	if frame != b.reached {
		b.reached = frame
		b.model.Session.History.CancelGesture()
		b.model.Edit(b.drag.To(frame))
		b.list.follow()
	}
	if b.grip != layers.Whole {
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	}
	bars := b.list.sheet.Bars()
	same := func(bar *layers.Bar) bool { return bar.Name == b.held.Name && bar.Parent == b.held.Parent }
	if i := slices.IndexFunc(bars, same); i >= 0 {
		b.ui.Hint(b.reading(bars[i], b.grip), theme.Text)
	}
}

// click ends a gesture that was no drag. On a bar it selects that alone; beside them it moves the playhead.
func (b *layerBars) click(axis timeaxis.Axis) {
	switch canvas := b.model.Canvas; {
	case b.held == nil && !b.adding:
		canvas.Select()
		b.model.Clock.Seek(b.nearestFrame(axis.At(widget.Pointer().X)))
	case b.held == nil || b.held.Node == "":
	case !b.adding:
		canvas.Select(b.held.Node)
	case canvas.IsSelected(b.held.Node):
		canvas.Select(slices.DeleteFunc(b.before, func(id string) bool { return id == b.held.Node })...)
	default:
		canvas.Select(append(b.before, b.held.Node)...)
	}
}

func (b *layerBars) explain(bar *layers.Bar, grip layers.Grip) {
	advice := [...]string{
		layers.Whole: "Drag to shift it, with its keys", layers.Start: "Drag to set its start",
		layers.Stop: "Drag to set its stop, or past the end for none", layers.Tail: "Drag to set the lifetime",
	}[grip]
	if err := b.list.sheet.Locked(bar, grip); err != nil {
		advice = format.Sentence(err.Error()) + "."
	} else if grip != layers.Whole {
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	}
	b.ui.Tooltip(strings.Join([]string{bar.Name, b.reading(bar, layers.Whole), b.reading(bar, layers.Tail), advice}, "\n"))
}

// reading words the times that a grip sets.
func (b *layerBars) reading(bar *layers.Bar, grip layers.Grip) string {
	text := func(seconds float64) string {
		const rounding = 1e-6
		return b.model.TimeText(seconds*b.model.Session.Document().FPS + rounding)
	}
	switch {
	case grip == layers.Tail && bar.Vague:
		return "Its lifetime cannot be told from the graph"
	case grip == layers.Tail && math.IsInf(bar.Life.High, 1):
		return "Lives for ever"
	case grip == layers.Tail && bar.Life.Low < bar.Life.High:
		return "Lives " + text(bar.Life.Low) + " to " + text(bar.Life.High)
	case grip == layers.Tail:
		return "Lives " + text(bar.Life.High)
	case bar.Idle():
		return "Emits nothing by itself"
	case !bar.Lasts() || bar.Stop == bar.Start:
		return "Bursts at " + text(bar.Start)
	case math.IsInf(bar.Stop, 1):
		return "Emits from " + text(bar.Start) + ", and never stops"
	}
	return "Emits from " + text(bar.Start) + " to " + text(bar.Stop)
}
