package ui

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

const colorObserver theme.Color = 0xffd76aff

// mover is the handles that drag a point in the viewport.
type mover struct {
	handles []gizmo.Handle
	hot     int // the one pointed at or held, or -1
	drag    gizmo.Drag
	held    bool
}

func (v *viewport) gizmoView(area geom.Rect) gizmo.View {
	return gizmo.View{Camera: lens(v.camera, v.size), Area: area}
}

func (e *editor) observerShown() bool {
	return e.model.Session.ReadsObserver && e.viewport.options.grid && !e.follow.on
}

// senseObserver must come before the viewport is sensed, so that a drag on a handle does not orbit.
func (e *editor) senseObserver(area geom.Rect) {
	m, view := &e.viewport.observer, e.viewport.gizmoView(area)
	if !e.observerShown() {
		*m = mover{}
		return
	}
	if !m.held {
		if m.hot = gizmo.Pick(m.handles, widget.Pointer()); m.hot < 0 || !area.Contains(widget.Pointer()) {
			m.hot = -1
			return
		}
	}
	switch t := widget.Sense("observer", area); {
	case t.Pressed:
		if m.drag, m.held = m.handles[m.hot].Grab(view.Ray(widget.Pointer())); e.model.Session.Document().Parameters[session.Observer].IsKeyed() {
			e.model.Clock.Step(0) // or the drag would leave a key on every frame
		}
	case !t.Held:
		if m.held = false; !t.Hovered {
			m.hot = -1
		}
	case e.ui.Input.Take(glfw.KeyEscape):
		e.model.Session.History.CancelGesture()
		m.held = false
	case m.held && widget.PointerDelta() != (geom.Point{}):
		if offset, ok := m.drag.Offset(view.Ray(widget.Pointer())); ok {
			e.setParameter(session.Observer, e.model.Session.ObserverValue(gizmo.MovedBy(m.drag.Origin, offset, view.PixelSize(m.drag.Origin), e.ui.Input.Holding(glfw.ModControl))))
		}
	}
}

func (e *editor) paintObserver(area geom.Rect) {
	if !e.observerShown() {
		return
	}
	m, view, p, at := &e.viewport.observer, e.viewport.gizmoView(area), e.ui.Paint(), e.model.Session.ObserverAt(e.model.Clock.Seconds())
	m.handles = gizmo.Mover(view, at, gizmo.World)
	p.Clipped(area, func() {
		keys := e.model.Session.ObserverKeys()
		for i, key := range keys {
			if point, visible := view.Project(key); visible {
				p.Disc(point, 2.5, colorObserver.Alpha(0.8))
			}
			if i > 0 {
				paintSegment(p, view, keys[i-1], key, colorObserver.Alpha(0.35))
			}
		}
		// A plumb line tells how high and how far away it is.
		ground := mgl64.Vec3{at[0], 0, at[2]}
		paintSegment(p, view, at, ground, colorObserver.Alpha(0.45))
		for _, axis := range []mgl64.Vec3{gizmo.World[0], gizmo.World[2]} {
			arm := axis.Mul(7 * view.PixelSize(ground))
			paintSegment(p, view, ground.Sub(arm), ground.Add(arm), colorObserver.Alpha(0.45))
		}
		for i, h := range slices.Backward(m.handles) {
			hot := i == m.hot
			if m.held {
				hot = h.Shape == m.drag.Shape && h.Axis == m.drag.Axis
			}
			paintHandle(p, h, colorObserver, hot)
		}
		if len(m.handles) > 0 {
			e.observerLabel(m.handles[0].Outline[0])
		}
	})
	if m.hot >= 0 && len(m.handles) > 0 {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
}

func (e *editor) observerLabel(dot geom.Point) {
	const text = "Observer"
	e.ui.WithMedium(theme.SmallText, func() {
		width := e.ui.TextWidth(text) + 12
		plate := geom.Sized(dot.Shift(-width-12, -26).Round(), width, 18)
		e.ui.Paint().Fill(plate, theme.Shadow.Alpha(0.75), theme.Rounding)
		e.ui.Paint().Text(plate, widget.AlignCenter, colorObserver, text)
	})
}
