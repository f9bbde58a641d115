package ui

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/session"
)

const colorObserver color = 0xffd76aff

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
	return e.session.ReadsObserver && e.viewport.options.grid && !e.follow.on
}

// senseObserver must come before the viewport is sensed, so that a drag on a handle does not orbit.
func (e *editor) senseObserver(area geom.Rect) {
	m, view := &e.viewport.observer, e.viewport.gizmoView(area)
	if !e.observerShown() {
		*m = mover{}
		return
	}
	if !m.held {
		if m.hot = gizmo.Pick(m.handles, pointer()); m.hot < 0 || !area.Contains(pointer()) {
			m.hot = -1
			return
		}
	}
	switch t := sense("observer", area); {
	case t.pressed:
		if m.drag, m.held = m.handles[m.hot].Grab(view.Ray(pointer())); e.session.Document().Parameters[session.Observer].IsKeyed() {
			e.clock.Step(0) // or the drag would leave a key on every frame
		}
	case !t.held:
		if m.held = false; !t.hovered {
			m.hot = -1
		}
	case e.input.take(glfw.KeyEscape):
		e.session.History.CancelGesture()
		m.held = false
	case m.held && pointerDelta() != (geom.Point{}):
		if offset, ok := m.drag.Offset(view.Ray(pointer())); ok {
			e.setParameter(session.Observer, e.session.ObserverValue(gizmo.MovedBy(m.drag.Origin, offset, view.PixelSize(m.drag.Origin), e.input.holding(glfw.ModControl))))
		}
	}
}

func (e *editor) paintObserver(area geom.Rect) {
	if !e.observerShown() {
		return
	}
	m, view, p, at := &e.viewport.observer, e.viewport.gizmoView(area), paint(), e.session.ObserverAt(e.clock.Seconds())
	m.handles = gizmo.Mover(view, at, gizmo.World)
	p.clipped(area, func() {
		keys := e.session.ObserverKeys()
		for i, key := range keys {
			if point, visible := view.Project(key); visible {
				p.disc(point, 2.5, colorObserver.alpha(0.8))
			}
			if i > 0 {
				p.segment(view, keys[i-1], key, colorObserver.alpha(0.35))
			}
		}
		// A plumb line tells how high and how far away it is.
		ground := mgl64.Vec3{at[0], 0, at[2]}
		p.segment(view, at, ground, colorObserver.alpha(0.45))
		for _, axis := range []mgl64.Vec3{gizmo.World[0], gizmo.World[2]} {
			arm := axis.Mul(7 * view.PixelSize(ground))
			p.segment(view, ground.Sub(arm), ground.Add(arm), colorObserver.alpha(0.45))
		}
		for i, h := range slices.Backward(m.handles) {
			hot := i == m.hot
			if m.held {
				hot = h.Shape == m.drag.Shape && h.Axis == m.drag.Axis
			}
			p.handle(h, colorObserver, hot)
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
	withFont(e.fonts.medium[smallText], func() {
		width := textWidth(text) + 12
		plate := geom.Sized(dot.Shift(-width-12, -26).Round(), width, 18)
		paint().fill(plate, colorShadow.alpha(0.75), rounding)
		paint().text(plate, alignCenter, colorObserver, text)
	})
}
