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

// mover is the handles that drag a point in the viewport.
type mover struct {
	Handles []gizmo.Handle
	hot     int // the one pointed at or held, or -1
	drag    gizmo.Drag
	held    bool
}

// GizmoView returns how the world maps onto an area.
func (v *Panel) GizmoView(area geom.Rect) gizmo.View {
	return gizmo.View{Camera: Lens(v.Camera, v.size), Area: area}
}

func (v *Panel) observerShown() bool {
	return v.model.Session.ReadsObserver && v.Options.Grid && !v.Follow.On
}

// senseObserver must come before the viewport is sensed, so that a drag on a handle does not orbit.
func (v *Panel) senseObserver(area geom.Rect) {
	m, view := &v.Observer, v.GizmoView(area)
	if !v.observerShown() {
		*m = mover{}
		return
	}
	if !m.held {
		m.hot = gizmo.Pick(m.Handles, widget.Pointer())
		if m.hot < 0 || !area.Contains(widget.Pointer()) {
			m.hot = -1
			return
		}
	}
	switch t := widget.Sense("observer", area); {
	case t.Pressed:
		m.drag, m.held = m.Handles[m.hot].Grab(view.Ray(widget.Pointer()))
		if v.model.Session.Document().Parameters[session.Observer].IsKeyed() {
			v.model.Clock.Step(0) // or the drag would leave a key on every frame
		}
	case !t.Held:
		m.held = false
		if !t.Hovered {
			m.hot = -1
		}
	case v.ui.Input.Take(glfw.KeyEscape):
		v.model.Session.History.CancelGesture()
		m.held = false
	case m.held && widget.PointerDelta() != (geom.Point{}):
		if offset, ok := m.drag.Offset(view.Ray(widget.Pointer())); ok {
			v.host.SetParameter(
				session.Observer,
				v.model.Session.ObserverValue(
					gizmo.MovedBy(m.drag.Origin, offset, view.PixelSize(m.drag.Origin), v.ui.Input.Holding(glfw.ModControl)),
				),
			)
		}
	}
}

func (v *Panel) paintObserver(area geom.Rect) {
	if !v.observerShown() {
		return
	}
	m, view, p, at := &v.Observer, v.GizmoView(area), v.ui.Paint(), v.model.Session.ObserverAt(v.model.Clock.Seconds())
	m.Handles = gizmo.Mover(view, at, gizmo.World)
	p.Clipped(area, func() {
		keys := v.model.Session.ObserverKeys()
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
		for i, h := range slices.Backward(m.Handles) {
			hot := i == m.hot
			if m.held {
				hot = h.Shape == m.drag.Shape && h.Axis == m.drag.Axis
			}
			paintHandle(p, h, theme.Observer, hot)
		}
		if len(m.Handles) > 0 {
			v.observerLabel(m.Handles[0].Outline[0])
		}
	})
	if m.hot >= 0 && len(m.Handles) > 0 {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
}

func (v *Panel) observerLabel(dot geom.Point) {
	const text = "Observer"
	v.ui.WithMedium(theme.SmallText, func() {
		width := v.ui.TextWidth(text) + 12
		plate := geom.Sized(dot.Shift(-width-12, -26).Round(), width, 18)
		v.ui.Paint().Fill(plate, theme.Shadow.Alpha(0.75), theme.Rounding)
		v.ui.Paint().Text(plate, widget.AlignCenter, theme.Observer, text)
	})
}
