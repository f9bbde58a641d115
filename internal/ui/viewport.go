package ui

import (
	"fmt"
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/render"
	"mote/internal/timeline"
	"mote/internal/ui/geom"
	"mote/internal/ui/ramp"
)

// viewportBackground is in linear light.
var viewportBackground = [4]float32{0.004, 0.0046, 0.0066, 1}

// viewport is the 3D view.
type viewport struct {
	camera  render.Camera
	grid    bool
	size    geom.Point
	frame   *timeline.Frame // nil until the player has one
	shown   picture
	failure error
}

// picture is all that the viewport's texture depends on, so that it is drawn again only when that changes.
type picture struct {
	camera        render.Camera
	width, height int
	grid, empty   bool
	serial        uint64
}

func (e *editor) viewportPanel(area geom.Rect) {
	v, p := &e.viewport, paint()
	v.size, v.frame = area.Size(), e.player.Frame()
	t := senseButtons("viewport", area, anyButton)
	if by := pointerDelta().Scale(1 / max(min(area.Width(), area.Height()), 1)); t.held && by != (geom.Point{}) {
		if imgui.IsMouseDown(leftButton) && !e.input.holding(glfw.ModShift) {
			v.camera.Orbit(float64(by.X), float64(by.Y))
		} else {
			v.camera.Pan(float64(by.X), float64(by.Y))
		}
	}
	if _, wheel := imgui.CurrentIO().MouseWheel(); t.hovered && wheel != 0 {
		v.camera.Zoom(float64(wheel))
	}
	p.list.AddImageV(imgui.TextureID(e.renderer.Texture()), imgui.Vec2(area.Min), imgui.Vec2(area.Max),
		imgui.Vec2{Y: 1}, imgui.Vec2{X: 1}, colorWhite.packed())
	e.viewportCaptions(area.Inset(padding, 10), t.hovered && !t.held)
}

func (e *editor) viewportCaptions(area geom.Rect, hovered bool) {
	v, p, col := &e.viewport, paint(), column{area}
	particles := 0
	if v.frame != nil {
		particles = v.frame.Particles
	}
	withFont(e.fonts.medium[bodyText], func() { p.text(col.take(20), alignLeft, colorText, counted(particles, "particle")) })
	withFont(e.fonts.regular[smallText], func() {
		if particles > 0 {
			p.text(col.take(18), alignLeft, colorTextFaint, fmt.Sprintf("%.2f ms a step", e.status.StepTime.Seconds()*1000))
		}
		switch {
		case v.failure != nil:
			p.text(col.take(18), alignLeft, colorError, sentence(v.failure.Error()))
		case e.session.Problems.Fatal() && particles > 0:
			p.text(col.take(18), alignLeft, colorWarning, "Showing the last version that worked")
		case e.status.Pending && !e.running() && e.session.Effect != nil:
			p.text(col.take(18), alignLeft, colorTextSoft, "Simulating…")
		case particles > 0 && len(v.frame.Sprites) == 0:
			p.text(col.take(18), alignLeft, colorTextSoft, "Nothing is drawn. Does the system have a renderer?")
		}
		if bottom, _ := area.CutBottom(16); hovered {
			p.text(bottom, alignRight, colorTextFaint, "Drag to orbit  ·  Right-drag to pan  ·  Scroll to zoom")
		}
	})
}

// render brings the texture up to date. scale is the framebuffer's pixels to one of the interface.
func (v *viewport) render(renderer *render.Renderer, scale float32) {
	wanted := picture{
		camera: v.camera, grid: v.grid, empty: v.frame == nil,
		width: max(int(v.size.X*scale), 1), height: max(int(v.size.Y*scale), 1),
	}
	scene := render.Scene{Camera: v.lens(), Width: wanted.width, Height: wanted.height, Grid: v.grid, Background: viewportBackground}
	if v.frame != nil {
		wanted.serial, scene.Sprites = v.frame.Serial, v.frame.Sprites
		if v.grid {
			scene.Lines = v.frame.Guides
		}
	}
	if wanted != v.shown {
		v.shown, v.failure = wanted, renderer.Draw(scene)
	}
}

// lens returns the camera to draw with. In a panel taller than it is wide, the field of view spans the
// width instead of the height, so that the sides of an effect are not cut off.
func (v *viewport) lens() render.Camera {
	camera := v.camera
	if tallness := float64(v.size.Y / max(v.size.X, 1)); tallness > 1 {
		camera.Ortho *= tallness
		camera.FOV = mgl64.RadToDeg(2 * math.Atan(tallness*math.Tan(mgl64.DegToRad(camera.FOV)/2)))
	}
	return camera
}

// effectCamera returns the view with numbers short enough to read in a file.
func (v *viewport) effectCamera() *effect.Camera {
	camera := v.camera.Effect()
	step := v.camera.Position.Sub(v.camera.Target).Len() / 1000
	for i := range 3 {
		camera.Position[i], camera.Target[i] = ramp.Round(camera.Position[i], step), ramp.Round(camera.Target[i], step)
	}
	return camera
}
