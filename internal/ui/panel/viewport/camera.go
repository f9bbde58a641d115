package viewport

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/render"
	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/widget"
)

// camera is where the user looks from. It is not in the document.
type camera struct {
	render.Camera
	size      geom.Point // of the viewport
	autoOrtho bool       // a view along an axis made it orthographic, and orbiting undoes that

	pictured *pictureKey // of the picture on show, if that may lag behind the camera
}

func (c *camera) lens() render.Camera { return Lens(c.Camera, c.size) }

// view returns how the world maps onto an area, in the picture that is on show.
func (c *camera) view(area geom.Rect) gizmo.View {
	if c.pictured != nil {
		return gizmo.View{Camera: Lens(c.pictured.camera, c.size), Area: area}
	}
	return gizmo.View{Camera: c.lens(), Area: area}
}

// steer orbits, pans and zooms with the pointer.
func (c *camera) steer(t widget.Touch, area geom.Rect, shift bool) {
	if by := widget.PointerDelta().Scale(1 / max(min(area.Width(), area.Height()), 1)); t.Held && by != (geom.Point{}) {
		if imgui.IsMouseDown(widget.LeftButton) && !shift {
			c.orbit(by)
		} else {
			c.Pan(float64(by.X), float64(by.Y))
		}
	}
	if _, wheel := imgui.CurrentIO().MouseWheel(); t.Hovered && wheel != 0 {
		c.Zoom(float64(wheel))
	}
}

func (c *camera) lookAlong(a axisView) {
	if c.Ortho == 0 {
		c.toggleOrtho()
		c.autoOrtho = true
	}
	c.Position = c.Target.Add(a.toCamera().Mul(c.Position.Sub(c.Target).Len()))
}

// toggleOrtho keeps the size of what is at the camera's target.
func (c *camera) toggleOrtho() {
	back := c.Position.Sub(c.Target)
	height := 2 * back.Len() * math.Tan(mgl64.DegToRad(c.FOV)/2)
	c.autoOrtho = false
	if c.Ortho == 0 {
		c.Ortho = height
	} else {
		c.Position, c.Ortho = c.Target.Add(back.Mul(c.Ortho/height)), 0
	}
}

func (c *camera) orbit(by geom.Point) {
	if c.autoOrtho && c.Ortho > 0 {
		c.toggleOrtho()
	}
	c.Orbit(float64(by.X), float64(by.Y))
}

// effectCamera returns the view with numbers short enough to read in a file.
func (c *camera) effectCamera() *effect.Camera {
	short := &effect.Camera{Position: c.Position, Target: c.Target, FOV: c.FOV, Ortho: c.Ortho}
	step := c.Position.Sub(c.Target).Len() / 1000
	for i := range 3 {
		short.Position[i], short.Target[i] = ramp.Round(short.Position[i], step), ramp.Round(short.Target[i], step)
	}
	return short
}

// Lens returns the camera to draw with. In a view taller than it is wide, the field of view spans the
// width instead of the height, so that the sides of an effect are not cut off.
func Lens(camera render.Camera, size geom.Point) render.Camera {
	if tallness := float64(size.Y / max(size.X, 1)); tallness > 1 {
		camera.Ortho *= tallness
		camera.FOV = mgl64.RadToDeg(2 * math.Atan(tallness*math.Tan(mgl64.DegToRad(camera.FOV)/2)))
	}
	return camera
}
