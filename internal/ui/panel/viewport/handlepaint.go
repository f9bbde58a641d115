package viewport

import (
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// paintSegment draws the part of a line of the world that is in front of the camera.
func paintSegment(p widget.Painter, view gizmo.View, from, to mgl64.Vec3, c theme.Color) {
	if a, b, visible := view.Projector().Segment(from, to); visible {
		p.Path(c, 1.5, a, b)
	}
}

// paintArrow draws a line with an open head, which shrinks with a short one.
func paintArrow(p widget.Painter, tail, tip geom.Point, head, thickness float32, c theme.Color) {
	length := tail.Distance(tip)
	if length < 2 {
		p.Fill(geom.Sized(tip.Shift(-1, -1), 2, 2), c, 0)
		return
	}
	back := tail.Sub(tip).Scale(min(head/length, 0.45))
	across := geom.Pt(-back.Y, back.X).Scale(0.5)
	p.Path(c, thickness, tail, tip, tip.Add(back).Add(across))
	p.Path(c, thickness, tip, tip.Add(back).Sub(across))
}

// paintHandle draws one in its axis's colour, or in ink if it has no axis.
func paintHandle(p widget.Painter, h gizmo.Handle, ink theme.Color, hot bool) {
	o, shadow := h.Outline, theme.Shadow.Alpha(0.5)
	if h.Shape == gizmo.Arrow || h.Shape == gizmo.Ring || h.Shape == gizmo.Knob {
		ink = theme.AxisColors[h.Axis]
	}
	if hot {
		ink = ink.Mix(theme.White, 0.6)
	}
	switch h.Shape {
	case gizmo.Dot:
		p.Disc(o[0], gizmo.DotRadius+1.5, theme.Shadow.Alpha(0.8))
		p.Disc(o[0], gizmo.DotRadius, ink)
		p.Disc(o[0], 3.5, theme.Shadow)
	case gizmo.Arrow:
		along := o[1].Sub(o[0]).Scale(1 / max(o[1].Distance(o[0]), 1))
		neck, across := o[1].Sub(along.Scale(12)), geom.Pt(-along.Y, along.X).Scale(5.5)
		p.Path(shadow, 4.5, o[0], neck)
		p.Path(ink, 2.5, o[0], neck)
		p.Triangle(o[1], neck.Add(across), neck.Sub(across), ink)
	case gizmo.Square:
		p.Triangle(o[0], o[1], o[2], ink.Alpha(0.25))
		p.Triangle(o[0], o[2], o[3], ink.Alpha(0.25))
		p.Path(ink, 1.5, o[0], o[1], o[2], o[3], o[0])
	case gizmo.Ring:
		p.Path(shadow, 4.5, o...)
		p.Path(ink, 2.5, o...)
	case gizmo.Knob:
		box := geom.Rect{Min: o[0], Max: o[0]}.Inset(-gizmo.KnobRadius, -gizmo.KnobRadius)
		p.Path(ink.Alpha(0.6), 1.5, o...)
		p.Fill(box.Inset(-1.5, -1.5), shadow, 3)
		p.Fill(box, ink, 2)
	case gizmo.Bead:
		p.Disc(o[0], gizmo.KnobRadius+1.5, theme.Shadow.Alpha(0.8))
		p.Disc(o[0], gizmo.KnobRadius, ink)
		if h.Axis%3 != 0 { // only anchors are solid
			p.Disc(o[0], gizmo.KnobRadius-2, theme.Shadow)
		}
	}
}
