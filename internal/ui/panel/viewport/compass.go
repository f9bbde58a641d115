package viewport

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// axisView is the view from one end of an axis.
type axisView struct {
	name string
	axis int
	sign float64
	keys []widget.Chord
}

func digit(n glfw.Key, with func(glfw.Key) widget.Chord) []widget.Chord {
	return []widget.Chord{with(glfw.Key0 + n), with(glfw.KeyKP0 + n)}
}

var axisViews = [...]axisView{
	{"Front", 2, 1, digit(1, widget.Plain)}, {"Right", 0, 1, digit(3, widget.Plain)}, {"Top", 1, 1, digit(7, widget.Plain)},
	{"Back", 2, -1, digit(1, widget.Ctrl)}, {"Left", 0, -1, digit(3, widget.Ctrl)}, {"Bottom", 1, -1, digit(7, widget.Ctrl)},
}

func (a axisView) toCamera() mgl64.Vec3 { return gizmo.World[a.axis].Mul(a.sign) }

// compass is the axes in the viewport's corner, and the camera's buttons beside them.
type compass struct {
	*stage

	area    geom.Rect // empty if there is no room
	touch   widget.Touch
	ends    []compassEnd // from back to front
	hot     int
	buttons [3]viewTool
}

type compassEnd struct {
	axisView
	at    geom.Point
	depth float64 // 1 for one that points at the camera
}

const compassSide, compassArm, compassEndRadius = 78, 29, 8

// compassArea returns where the compass lies.
func compassArea(viewport geom.Rect) geom.Rect {
	area := geom.Sized(viewport.Max.Shift(-compassSide-10, -compassSide-32), compassSide, compassSide)
	if area.Min.Y < viewToolArea(viewport, viewToolCount-1).Max.Y+4 {
		area.Min.X, area.Max.X = area.Min.X-viewToolSide-6, area.Max.X-viewToolSide-6
	}
	coversMiddle := area.Inset(-viewToolSide-6, 0).Contains(viewport.Center().Shift(0, viewToolSide))
	if coversMiddle || area.Min.Y < backendSwitchArea(viewport).Max.Y {
		return geom.Rect{}
	}
	return area
}

// sense reads the pointer. Call it before the picture behind reads it, since the first to do so takes the click.
func (c *compass) sense(viewport geom.Rect) {
	*c = compass{stage: c.stage, area: compassArea(viewport), hot: -1}
	if c.area == (geom.Rect{}) {
		return
	}
	for i, run := range []func(){c.camera.toggleOrtho, c.LookThroughCamera, c.KeepViewAsCamera} {
		cell := geom.Sized(c.area.Min.Shift(-viewToolSide-6, float32(i*viewToolSide)), viewToolSide, viewToolSide)
		c.buttons[i] = viewTool{cell, widget.Sense("camera "+strconv.Itoa(i), cell)}
		if c.buttons[i].touch.Clicked {
			run()
		}
	}
	c.touch = widget.Sense("compass", c.area)
	for _, a := range axisViews {
		seen := c.camera.View().Mat3().Mul3x1(a.toCamera())
		at := c.area.Center().Shift(float32(seen[0]*compassArm), float32(-seen[1]*compassArm))
		c.ends = append(c.ends, compassEnd{a, at, seen[2]})
	}
	slices.SortStableFunc(c.ends, func(a, b compassEnd) int { return cmp.Compare(a.depth, b.depth) })
	for i, end := range c.ends {
		if c.touch.Hovered && widget.Pointer().Distance(end.at) <= compassEndRadius+2 {
			c.hot = i
		}
	}
	if c.touch.Clicked && c.hot >= 0 {
		end := c.ends[c.hot]
		if end.depth > 0.9999 { // it is the view already, and hides its other end
			end.sign = -end.sign
		}
		c.camera.lookAlong(end.axisView)
	}
}

func (c *compass) paint() {
	if c.area == (geom.Rect{}) {
		return
	}
	p, camera := c.ui.Paint(), c.camera.Camera
	p.Fill(c.area, c.touch.Shade(theme.Panel).Alpha(0.6), compassSide/2)
	for i, end := range c.ends {
		ink := theme.AxisColors[end.axis].Mix(theme.Panel, float32(1-end.depth)/5)
		if i == c.hot {
			ink = ink.Mix(theme.White, 0.5)
			c.ui.Tooltip(end.name + " view (" + end.keys[0].String() + ")")
		}
		if end.sign < 0 {
			p.Disc(end.at, compassEndRadius-2, ink)
			p.Disc(end.at, compassEndRadius-3.5, ink.Mix(theme.Panel, 0.75))
			continue
		}
		p.Path(ink, 2, c.area.Center(), end.at)
		p.Disc(end.at, compassEndRadius, ink)
		c.ui.WithMedium(theme.SmallText, func() {
			p.Text(geom.Sized(end.at.Shift(-10, -10), 20, 20), widget.AlignCenter, theme.Shadow, "XYZ"[end.axis:end.axis+1])
		})
	}
	p.Fill(c.buttons[0].area.Union(c.buttons[2].area), theme.Panel, theme.Rounding+1)
	c.paintViewTool(c.buttons[0], "Orthographic (5)", iconOrtho, camera.Ortho > 0)
	c.paintViewTool(c.buttons[1], "Look through the effect's camera (C)", iconCamera, c.lookingThrough())
	keep := "Use this view as the effect's camera"
	if c.model.Session.Document().Camera.IsKeyed() {
		keep = "Key the effect's camera to this view, at the playhead"
	}
	c.paintViewTool(c.buttons[2], keep, iconKeepView, false)
}

func iconOrtho(p widget.Painter, at geom.Point, c theme.Color) {
	p.Outline(geom.Sized(at.Shift(-7, -3), 10, 10), c, 0, 1.2)
	p.Path(c, 1.2, at.Shift(-7, -3), at.Shift(-3, -7), at.Shift(7, -7), at.Shift(7, 3), at.Shift(3, 7))
	p.Path(c, 1.2, at.Shift(3, -3), at.Shift(7, -7))
}

func iconCamera(p widget.Painter, at geom.Point, c theme.Color) {
	p.Fill(geom.Sized(at.Shift(-8, -4), 10, 9), c, 2)
	p.Triangle(at.Shift(1, 0.5), at.Shift(8, -4), at.Shift(8, 5), c)
}

func iconKeepView(p widget.Painter, at geom.Point, c theme.Color) {
	for _, s := range []geom.Point{{X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
		p.Path(c, 1.4, at.Shift(3*s.X, 6*s.Y), at.Shift(7*s.X, 6*s.Y), at.Shift(7*s.X, 2*s.Y))
	}
	p.Disc(at, 2.5, c)
}
