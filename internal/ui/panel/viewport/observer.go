package viewport

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// observerHandles shows the observer and its path, and drags it.
type observerHandles struct {
	*stage
	follow *Follow

	list []gizmo.Handle
	hot  int // the one pointed at or held, or -1
	drag gizmo.Drag
	held bool
}

func (o *observerHandles) reset() { *o = observerHandles{stage: o.stage, follow: o.follow} }

func (o *observerHandles) shown() bool {
	return o.model.Session.ReadsObserver && o.options.grid && !o.follow.on
}

// sense reads the pointer. Call it before the picture behind reads it, or a drag on a handle would orbit the camera.
func (o *observerHandles) sense(area geom.Rect) {
	view := o.camera.view(area)
	if !o.shown() {
		o.reset()
		return
	}
	if !o.held {
		o.hot = gizmo.Pick(o.list, widget.Pointer())
		if o.hot < 0 || !area.Contains(widget.Pointer()) {
			o.hot = -1
			return
		}
	}
	switch t := widget.Sense("observer", area); {
	case t.Pressed:
		o.drag, o.held = o.list[o.hot].Grab(view.Ray(widget.Pointer()))
		if o.model.PlayTest == nil && o.model.Session.Document().Parameters[session.Observer].IsKeyed() {
			o.model.Clock.Step(0) // or the drag would leave a key on every frame
		}
	case !t.Held:
		o.held = false
		if !t.Hovered {
			o.hot = -1
		}
	case o.ui.Input.Take(glfw.KeyEscape):
		o.cancel()
		o.held = false
	case o.held && widget.PointerDelta() != (geom.Point{}):
		if offset, ok := o.drag.Offset(view.Ray(widget.Pointer())); ok {
			to := gizmo.MovedBy(o.drag.Origin, offset, view.PixelSize(o.drag.Origin), o.ui.Input.Holding(glfw.ModControl))
			o.moveTo(to)
		}
	}
}

// moveTo edits the document, unless there is a play-test, which has an observer of its own.
func (o *observerHandles) moveTo(to mgl64.Vec3) {
	if test := o.model.PlayTest; test != nil {
		test.Observer = to
	} else {
		o.host.SetParameter(session.Observer, o.model.Session.ObserverValue(to))
	}
}

func (o *observerHandles) cancel() {
	if o.model.PlayTest == nil {
		o.model.Session.History.CancelGesture()
	} else if o.held {
		o.moveTo(o.drag.Origin)
	}
}

// place returns where the observer is, and the keys that it passes through.
func (o *observerHandles) place() (at mgl64.Vec3, keys []mgl64.Vec3) {
	if test := o.model.PlayTest; test != nil {
		return test.Observer, nil
	}
	return o.model.Session.ObserverAt(o.model.Clock.Seconds()), o.model.Session.ObserverKeys()
}

func (o *observerHandles) paint(area geom.Rect) {
	if !o.shown() {
		return
	}
	view, p := o.camera.view(area), o.ui.Paint()
	at, keys := o.place()
	o.list = gizmo.Mover(view, at, gizmo.World)
	p.Clipped(area, func() {
		for i, key := range keys {
			if point, visible := view.Project(key); visible {
				p.Disc(point, 2.5, theme.Observer.Alpha(0.8))
			}
			if i > 0 {
				paintSegment(p, view, keys[i-1], key, theme.Observer.Alpha(0.35))
			}
		}
		// A plumb line tells how high and how far away it is.
		ground := mgl64.Vec3{at[0], 0, at[2]}
		paintSegment(p, view, at, ground, theme.Observer.Alpha(0.45))
		for _, axis := range []mgl64.Vec3{gizmo.World[0], gizmo.World[2]} {
			arm := axis.Mul(7 * view.PixelSize(ground))
			paintSegment(p, view, ground.Sub(arm), ground.Add(arm), theme.Observer.Alpha(0.45))
		}
		for i, h := range slices.Backward(o.list) {
			hot := i == o.hot
			if o.held {
				hot = h.Shape == o.drag.Shape && h.Axis == o.drag.Axis
			}
			paintHandle(p, h, theme.Observer, hot)
		}
		if len(o.list) > 0 {
			o.label(o.list[0].Outline[0])
		}
	})
	if o.hot >= 0 && len(o.list) > 0 {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
}

func (o *observerHandles) label(dot geom.Point) {
	const text = "Observer"
	o.ui.WithMedium(theme.SmallText, func() {
		width := o.ui.TextWidth(text) + 12
		plate := geom.Sized(dot.Shift(-width-12, -26).Round(), width, 18)
		o.ui.Paint().Fill(plate, theme.Shadow.Alpha(0.75), theme.Rounding)
		o.ui.Paint().Text(plate, widget.AlignCenter, theme.Observer, text)
	})
}
