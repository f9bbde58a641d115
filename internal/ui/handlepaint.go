package ui

import (
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
)

// segment draws the part of a line of the world that is in front of the camera.
func (p painter) segment(view gizmo.View, from, to mgl64.Vec3, c color) {
	if a, b, visible := view.Projector().Segment(from, to); visible {
		p.path(c, 1.5, a, b)
	}
}

// arrow draws a line with an open head, which shrinks with a short one.
func (p painter) arrow(tail, tip geom.Point, head, thickness float32, c color) {
	length := tail.Distance(tip)
	if length < 2 {
		p.fill(geom.Sized(tip.Shift(-1, -1), 2, 2), c, 0)
		return
	}
	back := tail.Sub(tip).Scale(min(head/length, 0.45))
	across := geom.Pt(-back.Y, back.X).Scale(0.5)
	p.path(c, thickness, tail, tip, tip.Add(back).Add(across))
	p.path(c, thickness, tip, tip.Add(back).Sub(across))
}

// handle draws one in its axis's colour, or in ink if it has no axis.
func (p painter) handle(h gizmo.Handle, ink color, hot bool) {
	o, shadow := h.Outline, colorShadow.alpha(0.5)
	if h.Shape == gizmo.Arrow || h.Shape == gizmo.Ring || h.Shape == gizmo.Knob {
		ink = axisColors[h.Axis]
	}
	if hot {
		ink = ink.mix(colorWhite, 0.6)
	}
	switch h.Shape {
	case gizmo.Dot:
		p.disc(o[0], gizmo.DotRadius+1.5, colorShadow.alpha(0.8))
		p.disc(o[0], gizmo.DotRadius, ink)
		p.disc(o[0], 3.5, colorShadow)
	case gizmo.Arrow:
		along := o[1].Sub(o[0]).Scale(1 / max(o[1].Distance(o[0]), 1))
		neck, across := o[1].Sub(along.Scale(12)), geom.Pt(-along.Y, along.X).Scale(5.5)
		p.path(shadow, 4.5, o[0], neck)
		p.path(ink, 2.5, o[0], neck)
		p.triangle(o[1], neck.Add(across), neck.Sub(across), ink)
	case gizmo.Square:
		p.triangle(o[0], o[1], o[2], ink.alpha(0.25))
		p.triangle(o[0], o[2], o[3], ink.alpha(0.25))
		p.path(ink, 1.5, o[0], o[1], o[2], o[3], o[0])
	case gizmo.Ring:
		p.path(shadow, 4.5, o...)
		p.path(ink, 2.5, o...)
	case gizmo.Knob:
		box := geom.Rect{Min: o[0], Max: o[0]}.Inset(-gizmo.KnobRadius, -gizmo.KnobRadius)
		p.path(ink.alpha(0.6), 1.5, o...)
		p.fill(box.Inset(-1.5, -1.5), shadow, 3)
		p.fill(box, ink, 2)
	case gizmo.Bead:
		p.disc(o[0], gizmo.KnobRadius+1.5, colorShadow.alpha(0.8))
		if p.disc(o[0], gizmo.KnobRadius, ink); h.Axis%3 != 0 { // only anchors are solid
			p.disc(o[0], gizmo.KnobRadius-2, colorShadow)
		}
	}
}
