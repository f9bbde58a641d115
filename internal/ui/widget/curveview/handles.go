package curveview

import (
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect/edit/tangent"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// HandleHelp is the tooltip of a handle.
const HandleHelp = "Drag to set the slope\nCtrl+drag to turn this side alone\nDouble-click to make it automatic"

// Handle is the knob by which a tangent is turned.
type Handle struct {
	tangent.Tangent
	Root, Knob        geom.Point // the key, and the end that is dragged
	broken, automatic bool
}

// Handles returns those of one component of a key. They are short enough to stay within a room.
func (v View) Handles(c tangent.Curve, key, component int, room geom.Rect) (handles []Handle) {
	const shortest, longest = 14, 46
	place := func(i int) geom.Point { return v.Point(c.Keys[i].X, c.Keys[i].Value[component]) }
	across, up := v.perPixel()
	for _, side := range []tangent.Side{tangent.In, tangent.Out} {
		t := tangent.Tangent{Key: key, Side: side, Component: component}
		slope, exists := c.Slope(t)
		if !exists || !room.Inset(-1, -1).Contains(place(key)) {
			continue
		}
		sin, cos := math.Sincos(math.Atan(slope * across / up))
		root, way := place(key), geom.Pt(float32(cos), -float32(sin)).Scale(float32(side))
		length := min(max(root.Distance(place(key+int(side)))*0.4, shortest), longest)
		for length > shortest && !room.Inset(4, 4).Contains(root.Add(way.Scale(length))) {
			length--
		}
		handles = append(handles, Handle{t, root, root.Add(way.Scale(length)), c.IsBroken(t), c.IsAutomatic(key)})
	}
	return handles
}

// Reach returns how far the pointer is from the knob, and whether that is near enough to take it.
func (h Handle) Reach() (distance float32, near bool) {
	distance = h.Knob.Distance(widget.Pointer())
	return distance, distance <= 7 && distance < h.Root.Distance(widget.Pointer())
}

// Paint draws a handle. Its knob is square if it is broken, and hollow while it is automatic.
func (h Handle) Paint(p widget.Painter, hot bool) {
	radius, ink := float32(3.5), theme.TextSoft
	if hot {
		radius, ink = 4.5, theme.White
	}
	p.Path(ink.Alpha(0.75), 1, h.Root, h.Knob)
	if h.broken {
		p.Fill(geom.Rect{Min: h.Knob, Max: h.Knob}.Inset(-radius, -radius), ink, 0)
		return
	}
	p.Disc(h.Knob, radius, ink)
	if h.automatic {
		p.Disc(h.Knob, radius-1.3, theme.Well)
	}
}

// Turn is the drag of a handle. It works from the curve as it was at the press.
type Turn struct {
	Handle
	curve   tangent.Curve
	view    View
	pressed geom.Point
	moved   bool
}

// Take starts a drag.
func (v View) Take(c tangent.Curve, h Handle) *Turn {
	return &Turn{Handle: h, curve: c, view: v, pressed: widget.Pointer()}
}

// Follow returns the curve with the handle pointing at the pointer, and shows its slope. It reports false until the
// pointer has moved.
func (t *Turn) Follow(ui *widget.Context) (tangent.Curve, bool) {
	const level = 2 // pixels within which it snaps
	t.moved = t.moved || widget.Pointer().Distance(t.pressed) > 2
	if !t.moved {
		return t.curve, false
	}
	way := widget.Pointer().Sub(t.Root).Scale(float32(t.Side))
	if way.Y > -level && way.Y < level {
		way.Y = 0
	}
	across, up := t.view.perPixel()
	turned := t.curve.WithSlope(t.Tangent, -float64(way.Y)*up/(float64(max(way.X, 1))*across), ui.Input.Holding(glfw.ModControl))
	slope, _ := turned.Slope(t.Tangent)
	ui.Hint("Slope "+format.Number(slope), theme.Text)
	return turned, true
}
